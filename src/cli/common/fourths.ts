/** The table of a Renju opening by the number of fifth stones offered, as `analyse` and `db` print it. */

import type { Fourth, Offers } from '../../engine/opening-worth.js';
import type { Game } from '../../game/game.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { table } from './table.js';

export function describeFourths(game: Game, rows: readonly (Offers | Fourth)[], coords?: Coords): string[] {
  const counts = Array.from(
    { length: Math.max(0, ...rows.map(({ byCount }) => byCount.length)) },
    (_, n) => n + 1,
  );
  const cellOf = ({ byCount, even }: Offers, count: number): string =>
    count > byCount.length
      ? ''
      : `${Math.round(100 * byCount[count - 1])}%${even.includes(count) ? '*' : ' '}`;
  const rowOf = (row: Offers | Fourth): string[] => [
    formatMoves('move' in row ? [row.move] : game.moves.slice(-1), game.size, coords),
    ...counts.map((count) => cellOf(row, count)),
    formatMoves(row.fifths, game.size, coords),
  ];
  const head = ['Fourth', ...counts.map((count) => `${count} `), 'Fifths to offer, best first'];
  if (counts.length === 0) return [];
  return [
    '',
    "White's win rate by the number of fifths offered; * is even",
    ...table(`l${'r'.repeat(counts.length)}l`, [head, ...rows.map(rowOf)]),
  ];
}
