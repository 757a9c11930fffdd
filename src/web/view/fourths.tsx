import type { JSX } from 'preact';
import type { Fourth, Offers } from '../../engine/opening-worth.js';
import { formatMoves } from '../../game/notation.js';
import { percent } from '../../review/model.js';
import type { AppProps } from './controls.js';

/** A Renju opening by the number of fifths offered. A row with no move stands for the fourth stone on the board. */
export function FourthsTable({
  app,
  rows,
}: AppProps & { readonly rows: readonly (Fourth | Offers)[] }): JSX.Element | null {
  const { game, coords } = app.state;
  const counts = Array.from(
    { length: Math.max(0, ...rows.map(({ byCount }) => byCount.length)) },
    (_, n) => n + 1,
  );
  if (counts.length === 0) return null;
  const rowOf = (row: Fourth | Offers): JSX.Element => {
    const name = formatMoves('move' in row ? [row.move] : game.moves.slice(-1), game.size, coords);
    return (
      <tbody key={name}>
        <tr>
          <th scope="row" rowSpan={2}>
            <button
              type="button"
              disabled={!('move' in row)}
              onClick={() => 'move' in row && app.take(row.move)}
            >
              {name}
            </button>
          </th>
          {row.byCount.map((rate, index) => (
            <td key={index}>{row.even.includes(index + 1) ? <mark>{percent(rate)}</mark> : percent(rate)}</td>
          ))}
        </tr>
        <tr class="fifths">
          {row.fifths.map((fifth, index) => (
            <td key={index}>{formatMoves([fifth], game.size, coords)}</td>
          ))}
        </tr>
      </tbody>
    );
  };
  return (
    <div class="fourths">
      <table aria-label="Fourth stones">
        <caption>
          White's chances, by the fifths offered. <mark>Even</mark> is marked.
        </caption>
        <thead>
          <tr>
            <th scope="col">Fourth</th>
            {counts.map((count) => (
              <th key={count} scope="col">
                {count}
              </th>
            ))}
          </tr>
        </thead>
        {rows.map(rowOf)}
      </table>
    </div>
  );
}
