/** How ConnectMore's protocol writes things. The brain and the arena both speak it from here. */

import { columnName, parseColumn } from '../../game/notation.js';
import type { Point, Size } from '../../game/types.js';

export const SIZE: Size = { width: 19, height: 19 };

/** Each stone is its column, then its row from the bottom. */
export function formatStones(points: readonly Point[]): string {
  return points.map(({ x, y }) => (columnName(x) + columnName(SIZE.height - 1 - y)).toUpperCase()).join('');
}

/** One or two stones, on the board or off it. A lone one may be written twice. Undefined for other text. */
export function parseStones(text: string): Point[] | undefined {
  if (!/^([a-z]{2}){1,2}$/i.test(text)) return undefined;
  return [...new Set(text.toLowerCase().match(/../g))].map(([column, row]) => ({
    x: parseColumn(column),
    y: SIZE.height - 1 - parseColumn(row),
  }));
}
