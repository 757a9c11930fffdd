/** Who plays, what they have taken and scored, their clocks, and what the game waits for. */

import type { JSX } from 'preact';
import { allowedMs, formatClock, gameLeftMs } from '../../game/clocks.js';
import type { Game } from '../../game/game.js';
import type { Player } from '../../game/players.js';
import { roundPoints } from '../../game/scoring.js';
import { colourName, SIDES } from '../../game/sides.js';
import { namedThreats } from '../../game/threats.js';
import type { Side } from '../../game/types.js';
import { describeStatus, describeThreat } from '../../game/verdict.js';
import { type Match, OPPONENT, YOU } from '../state/match.js';
import { type AppProps, Button, Disc, Row } from './controls.js';

const SHORT_OF_TIME_MS = 10_000;

export function Scoreboard({ app }: AppProps): JSX.Element {
  const { desk } = app;
  const { here, record } = app.mode.study;
  const { game } = here;
  const match = desk.tab.value === 'play' && !app.play.isLookingBack ? desk.match : undefined;
  const { threats, coords } = desk.preferences.value;
  const remarks = [
    ...(game.result ? [] : game.restrictions()).map((text) => `Opening rule: ${text}`),
    ...(threats ? namedThreats(game) : []).map((threat) => describeThreat(game, threat, coords)),
  ];
  return (
    <section class="card scoreboard">
      <div class="seats">
        {match
          ? [YOU, OPPONENT].map((player) => <PlayerSeat key={player} match={match} player={player} />)
          : SIDES.map((side) => (
              <Seat
                key={side}
                game={game}
                side={side}
                name={record.info.players?.[side] || colourName(game.rule, side)}
                isActive={!game.result && side === game.toMove}
              />
            ))}
      </div>
      <div role="status">
        <p class="status">{match ? describeMatch(match) : describeStatus(game)}</p>
        <p class="remarks">{remarks.join(' · ')}</p>
      </div>
      {match && <Choices app={app} match={match} />}
    </section>
  );
}

/** These stand here, not in the Play tab, because on a phone that is below the screen. */
function Choices({ app, match }: AppProps & { readonly match: Match }): JSX.Element | null {
  const { task, game } = match.round.value;
  if (task.kind !== 'choose' || match.toAct === null || match.isEnginesTurn) return null;
  return (
    <Row>
      {task.choices.map((choice) => (
        <Button
          key={choice}
          label={
            choice === 'add' || choice === 'offer'
              ? 'Add two stones'
              : `Take ${colourName(game.rule, choice)}`
          }
          look="primary"
          onClick={() => app.attempt(() => match.choose(choice))}
        />
      ))}
    </Row>
  );
}

function PlayerSeat({ match, player }: { readonly match: Match; readonly player: Player }): JSX.Element {
  const round = match.round.value;
  return (
    <Seat
      game={round.game}
      side={round.sideOf(player)}
      name={match.nameOf(player)}
      isActive={match.toAct === player}
      total={(match.toAct === null ? match.standingAfter : match.standing).totals[player]}
      clock={match.isTimed ? <Clock match={match} player={player} /> : undefined}
    />
  );
}

interface SeatProps {
  readonly game: Game;
  readonly side: Side | null;
  readonly name: string;
  readonly isActive: boolean;
  /** Points of the finished rounds. */
  readonly total?: number;
  readonly clock?: JSX.Element;
}

function Seat({ game, side, name, isActive, total, clock }: SeatProps): JSX.Element {
  const { captures, colours, points } = game.rule;
  const taken = side ? game.captured[side] : 0;
  return (
    <div class={`seat ${isActive ? 'active' : ''}`}>
      <p>
        <Disc colour={side ? colours[side] : undefined} />
        <b>{name}</b>
        {clock}
      </p>
      {captures && (
        <p class="tally">
          <progress value={taken} max={captures.goal} aria-hidden="true" />
          {`Taken ${taken}/${captures.goal}`}
        </p>
      )}
      {points && (
        <p class="tally">
          {`Points ${side ? roundPoints(game)[side] : 0}${total === undefined ? '' : ` · Total ${total}`}`}
        </p>
      )}
    </div>
  );
}

/** The game's time, and beside it what the turn allows when that is less. */
function Clock({ match, player }: { readonly match: Match; readonly player: Player }): JSX.Element {
  const clocks = match.clocks.value;
  const gameMs = gameLeftMs(clocks, player);
  const isCharged = (match.toAct ?? match.outOfTime.value) === player;
  const turnMs = allowedMs(isCharged ? clocks : { ...clocks, turnUsedMs: 0 }, player);
  const shown = [...new Set([gameMs, turnMs])].filter(Number.isFinite);
  return (
    <span role="timer" class={isCharged && turnMs < SHORT_OF_TIME_MS ? 'short' : ''}>
      {shown.map(formatClock).join(' · ')}
    </span>
  );
}

function describeMatch(match: Match): string {
  const { task, game } = match.round.value;
  const late = match.outOfTime.value;
  if (late !== null) return `${match.nameOf(late)} ran out of time`;
  if (task.kind === 'over') return describeStatus(game);
  if (match.isEnginesTurn) return 'Tessera is thinking…';
  const prefix = match.settings.level === null ? `${match.nameOf(task.player)}: ` : '';
  if (task.kind === 'choose') return `${prefix}Choose a colour`;
  if (task.kind !== 'place') return prefix + describeStatus(game);
  return `${prefix}Place a ${game.rule.colours[game.toMove]} stone (${task.stones} to place)`;
}
