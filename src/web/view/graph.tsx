import type { JSX } from 'preact';
import { colourName } from '../../game/sides.js';
import type { TreeNode } from '../../record/tree-node.js';
import { firstSideRate, percent } from '../../review/model.js';
import type { App } from '../state/app.js';
import type { AppProps } from './controls.js';

const WIDTH = 340;
const HEIGHT = 72;
const PADDING = 5;

/** The first side's colour fills the graph up to its win rate, as far as that is known. A click goes to that move. */
export function Graph({ app }: AppProps): JSX.Element {
  const { tree } = app.state;
  const line = tree.line;
  const { rule } = tree.record;
  const column = (WIDTH - 2 * PADDING) / Math.max(1, line.length - 1);
  const xOf = (index: number): number => PADDING + index * column;
  const known = line.flatMap((node, index) => {
    const rate = firstSideRateAt(app, node);
    return rate === undefined
      ? []
      : [{ node, x: xOf(index), y: PADDING + (1 - rate) * (HEIGHT - 2 * PADDING) }];
  });
  const outline = known.map(({ x, y }) => `${x} ${y}`).join('L');
  const [left, right] = [known[0]?.x, known.at(-1)?.x];
  const rate = firstSideRateAt(app, tree.here);

  function onPointerDown({ offsetX, currentTarget }: PointerEvent): void {
    const x = (offsetX / (currentTarget as Element).clientWidth) * WIDTH;
    app.step(() => tree.moveBy(Math.round((x - PADDING) / column) - tree.here.depth));
  }

  return (
    <figure class="graph">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="Win rate, move by move"
        onPointerDown={onPointerDown}
      >
        {known.length > 0 && (
          <>
            <path class={rule.colours.second} d={`M${left} 0H${right}V${HEIGHT}H${left}Z`} />
            <path class={rule.colours.first} d={`M${outline}V${HEIGHT}H${left}Z`} />
          </>
        )}
        <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
        <path class="here" d={`M${xOf(tree.here.depth)} 0V${HEIGHT}`} />
        {known.map(({ node, x, y }) => {
          const flaw = app.review.flawOf(node);
          return <circle key={x} class={flaw ?? ''} cx={x} cy={y} r={flaw ? 4 : 1.5} />;
        })}
      </svg>
      <figcaption>
        {colourName(rule, 'first')}'s win rate{rate !== undefined && <b>{percent(rate)}</b>}
      </figcaption>
    </figure>
  );
}

/** Under Review the review has the first word, and elsewhere the live analysis. */
function firstSideRateAt({ state, review }: App, node: TreeNode): number | undefined {
  const { result } = node.game;
  if (result) return result.winner ? Number(result.winner === 'first') : 0.5;
  const grade = review.gradeOf(node);
  const [reviewed, analysed] = [grade && firstSideRate(grade), state.winRateOf(node.game).value];
  return state.tab.value === 'review' ? (reviewed ?? analysed) : (analysed ?? reviewed);
}
