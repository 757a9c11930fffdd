/** What the game waits for. It stands by the board, not in a tab, because on a phone that is below the screen. */

import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { openingOf } from '../../game/named-openings.js';
import { namedThreats } from '../../game/threats.js';
import { describeThreat } from '../../game/verdict.js';
import type { LiveGame } from '../../play/live-game.js';
import { choiceLabel, describeHint } from '../../play/words.js';
import { lastDeeds, statusOf } from '../state/status.js';
import { type AppProps, Button, compact, into, named, Row, Select } from './controls.js';

type LiveProps = AppProps & { readonly live: LiveGame };

/** More counts than this are picked from a list. */
const COUNT_BUTTONS = 8;

export function Status({ app }: AppProps): JSX.Element {
  return (
    <p class="status" role="status">
      {statusOf(app)}
    </p>
  );
}

export function Remarks({ app }: AppProps): JSX.Element {
  const { state, play, mode } = app;
  const { game } = mode.tree.here;
  const { threats, coords } = state.preferences.value;
  const live = state.tab.value === 'play' && !play.isLookingBack ? state.live : undefined;
  const takesStone = live ? live.task.kind === 'place' || live.task.kind === 'move' : !game.result;
  const opening = game.rule.renjuBans ? openingOf(game) : undefined;
  const remarks = [
    ...(opening ? [`Opening: ${opening.name} (${opening.code})`] : []),
    ...(live ? lastDeeds(live, coords) : []),
    ...(live && play.hint ? describeHint(live, play.hint, coords) : []),
    ...(takesStone ? (live?.round ?? game).restrictions() : []).map((text) => `Opening rule: ${text}`),
    ...(threats && !mode.hidesThreats ? namedThreats(game) : []).map((threat) =>
      describeThreat(game, threat, coords),
    ),
  ];
  return (
    <p class="remarks" aria-live="polite">
      {[...new Set(remarks)].join(' · ')}
    </p>
  );
}

/** What stands in the way, for as long as it does. */
export function Troubles({ app }: AppProps): JSX.Element {
  const { state, recent } = app;
  const failure = state.thinker.failure.value;
  const fault = recent.fault.value;
  const databaseFault = app.explore.fault.value;
  const isWaiting = state.isElsewhere.value && state.tab.value === 'play' && state.live?.toAct != null;
  return (
    <>
      {failure && (
        <Trouble text={`The engine stopped: ${failure.cause}`} label="Try again" onClick={failure.retry} />
      )}
      {fault && (
        <Trouble
          text={`The browser is not keeping your games (${fault}).`}
          label="Save a file"
          onClick={() => app.openDialog('save')}
        />
      )}
      {databaseFault && (
        <Trouble
          text={`The database stopped: ${databaseFault}`}
          label="Try again"
          onClick={() => app.explore.retry()}
        />
      )}
      {isWaiting && (
        <Trouble
          text="This game was taken up in another window."
          label="Go on here"
          onClick={() => into(state.isElsewhere)(false)}
        />
      )}
    </>
  );
}

function Trouble({ text, ...button }: { text: string; label: string; onClick: () => void }): JSX.Element {
  return (
    <div class="trouble verdict blunder" role="alert">
      <p>{text}</p>
      <Button {...button} />
    </div>
  );
}

export function Choices({ app, live }: LiveProps): JSX.Element | null {
  const { task, round } = live;
  if (live.isEnginesTurn) return <Progress app={app} />;
  if (task.kind === 'declare') return <Counts app={app} most={task.most} />;
  if (task.kind !== 'choose') return null;
  return (
    <Row>
      {task.choices.map((choice) => (
        <Button
          key={choice}
          label={choiceLabel(round, choice)}
          look="primary"
          onClick={() => app.attempt(() => app.play.act(choice))}
        />
      ))}
    </Row>
  );
}

function Counts({ app, most }: AppProps & { readonly most: number }): JSX.Element {
  const picked = useSignal(2);
  const counts = Array.from({ length: most }, (_, index) => index + 1);
  const declare = (count: number) => (): void => void app.attempt(() => app.play.act(count));
  return most > COUNT_BUTTONS ? (
    <div class="row toolbar">
      <Select label="Fifth stones" options={named(counts)} value={picked.value} onChange={into(picked)} />
      <Button label="Declare" look="primary" onClick={declare(picked.value)} />
    </div>
  ) : (
    <fieldset class="row" aria-label="Fifth stones">
      {counts.map((count) => (
        <Button key={count} label={String(count)} look="primary" onClick={declare(count)} />
      ))}
    </fieldset>
  );
}

/** The style sheet holds it back for a moment, so that a quick reply does not make the page jump. */
function Progress({ app }: AppProps): JSX.Element | null {
  const thinking = app.play.thinking.value;
  if (!thinking) return null;
  const { analysis } = thinking;
  return (
    <div class="row thinking">
      <p class="note">{analysis && `Depth ${analysis.depth} · ${compact(analysis.nodes)} nodes`}</p>
      <Button label="Move now" onClick={thinking.moveNow} />
    </div>
  );
}
