import type { JSX } from 'preact';
import { colourName } from '../../game/sides.js';
import { percent } from '../../review/model.js';
import type { Step } from '../state/step.js';
import type { AppProps } from './controls.js';

const WIDTH = 340;
const HEIGHT = 72;
const PADDING = 5;

/** The first side's colour fills the graph up to its win rate. A click goes to that move. */
export function Graph({ app }: AppProps): JSX.Element {
  const { study } = app.desk;
  const line = study.line.value;
  const { rule } = study.record;
  const column = (WIDTH - 2 * PADDING) / Math.max(1, line.length - 1);
  const xOf = (index: number): number => PADDING + index * column;
  const known = line.flatMap((step, index) => {
    const rate = firstSideRateAt(step);
    return rate === undefined
      ? []
      : [{ step, x: xOf(index), y: PADDING + (1 - rate) * (HEIGHT - 2 * PADDING) }];
  });
  const [first, last] = [known[0]?.y, known.at(-1)?.y].map((y) => y ?? HEIGHT / 2);
  const outline = [`0 ${first}`, ...known.map(({ x, y }) => `${x} ${y}`), `${WIDTH} ${last}`].join('L');
  const rate = firstSideRateAt(study.here);

  function onPointerDown({ offsetX, currentTarget }: PointerEvent): void {
    const x = (offsetX / (currentTarget as Element).clientWidth) * WIDTH;
    study.moveBy(Math.round((x - PADDING) / column) - line.indexOf(study.here));
  }

  return (
    <figure class="graph">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="Win rate, move by move"
        onPointerDown={onPointerDown}
      >
        <rect class={rule.colours.second} width={WIDTH} height={HEIGHT} />
        <path class={rule.colours.first} d={`M${outline}V${HEIGHT}H0Z`} />
        <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path class="here" d={`M${xOf(line.indexOf(study.here))} 0V${HEIGHT}`} />
        {known.map(({ step, x, y }) => {
          const flaw = app.review.report?.grades.get(step)?.flaw;
          return <circle key={x} class={flaw ?? ''} cx={x} cy={y} r={flaw ? 4 : 1.5} />;
        })}
      </svg>
      <figcaption>
        {colourName(rule, 'first')}'s win rate{rate !== undefined && <b>{percent(rate)}</b>}
      </figcaption>
    </figure>
  );
}

function firstSideRateAt({ game: { result }, winRate }: Step): number | undefined {
  if (!result) return winRate.value;
  return result.winner ? Number(result.winner === 'first') : 0.5;
}
