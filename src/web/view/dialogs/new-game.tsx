import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { TimeControl } from '../../../game/clocks.js';
import { Game } from '../../../game/game.js';
import { formatSize, parseSize } from '../../../game/notation.js';
import type { Player } from '../../../game/players.js';
import { pick } from '../../../game/random.js';
import { Round } from '../../../game/round.js';
import { colourName } from '../../../game/sides.js';
import { openerFor } from '../../../play/defaults.js';
import { DEFAULT_LEVEL, LEVELS } from '../../../play/levels.js';
import { type AppProps, Button, into, type Options, Row, Segments, Select } from '../controls.js';
import { Dialog } from './dialog.js';
import { RuleFields } from './rule-fields.js';

const YOU: Player = 0;
const OPPONENT: Player = 1;

const OPPONENTS: Options<number | null> = [
  ...LEVELS.map(({ name }, index) => [index + 1, `Tessera ${index + 1}: ${name}`] as const),
  [null, 'Another person'],
];

const CLOCKS: readonly [keyof TimeControl, label: string, seconds: number[]][] = [
  ['gameMs', 'Game clock', [60, 180, 300, 600, 1200, 3600]],
  ['incrementMs', 'Increment', [1, 2, 5, 10, 30]],
  ['turnMs', 'Turn clock', [2, 5, 10, 30, 60, 120]],
];

/** Starts a game on an empty board or, opened as `resume`, from the position shown. */
export function NewGameDialog({ app }: AppProps): JSX.Element {
  const { state } = app;
  const { game, live } = state;
  const isResuming = app.dialog.value === 'resume';
  const rule = useSignal(game.rule);
  const size = useSignal(formatSize(game.size) === formatSize(game.rule.size) ? '' : formatSize(game.size));
  const level = useSignal(live?.people.length === 2 ? null : (live?.level ?? DEFAULT_LEVEL));
  const control = useSignal<TimeControl>(live?.clocks.control ?? {});
  const opener = useSignal<Player | null>(
    isResuming ? (live?.round.holderOf('first') ?? openerFor(game, undefined, 0).opener) : YOU,
  );

  const incrementMs = control.value.gameMs && control.value.incrementMs;

  function start(): void {
    const empty = Game.start(rule.value, size.value.trim() ? parseSize(size.value) : undefined);
    app.play.start(isResuming ? 'from here' : empty, opener.value ?? pick(Math.random, [YOU, OPPONENT]), {
      seats: ['person', level.value === null ? 'person' : 'engine'],
      level: level.value ?? undefined,
      control: { ...control.value, incrementMs },
    });
  }

  function bringBack(): void {
    void app.attempt(() => app.bringBack());
    app.openDialog(undefined);
  }

  return (
    <Dialog
      app={app}
      title={isResuming ? 'Play from here' : 'New game'}
      submitLabel="Start"
      onSubmit={start}
      aside={
        !isResuming &&
        state.current.value.replaced && (
          <Button label="Bring back the last game" look="quiet" onClick={bringBack} />
        )
      }
    >
      {!isResuming && (
        <RuleFields rule={rule.value} onRule={into(rule)} size={size.value} onSize={into(size)} />
      )}
      <Select label="Opponent" options={OPPONENTS} value={level.value} onChange={into(level)} />
      {level.value !== null && (
        <Segments
          label="You"
          options={seatsIn(isResuming ? game : Game.start(rule.value))}
          value={opener.value}
          onChange={into(opener)}
        />
      )}
      <Row>
        {CLOCKS.map(([key, label, seconds]) => (
          <Select
            key={key}
            label={label}
            options={durations(seconds)}
            value={key === 'incrementMs' ? incrementMs : control.value[key]}
            disabled={key === 'incrementMs' && !control.value.gameMs}
            onChange={(ms) => into(control)({ ...control.value, [key]: ms })}
          />
        ))}
      </Row>
    </Dialog>
  );
}

/** Who opens, in the words that suit the opening rule. */
function seatsIn(game: Game): Options<Player | null> {
  const hasColours = Round.start(game, YOU).sideOf(YOU) !== null;
  return [
    [YOU, hasColours ? `Play ${colourName(game.rule, 'first')}` : 'Place the opening'],
    [OPPONENT, hasColours ? `Play ${colourName(game.rule, 'second')}` : 'Pick a colour'],
    [null, 'Draw lots'],
  ];
}

function durations(choices: readonly number[]): Options<number | undefined> {
  const labelOf = (seconds: number): string => (seconds < 60 ? `${seconds} s` : `${seconds / 60} min`);
  return [[undefined, 'None'], ...choices.map((seconds) => [1000 * seconds, labelOf(seconds)] as const)];
}
