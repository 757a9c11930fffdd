import { type Coords, columnName } from '../../game/notation.js';
import type { Size } from '../../game/types.js';

/** The room that each point takes in a row: its longest text or its column's letters, and a space. */
export function cellWidth(size: Size, longestText: number, coords?: Coords): number {
  return 1 + Math.max(longestText, columnName(size.width - 1, coords).length);
}

/** Rows of cells, the top one first, with labels on all four sides. */
export function framed(
  rows: readonly (readonly string[])[],
  width: number,
  coords?: Coords,
  paintMargin: (text: string) => string = (text) => text,
): string[] {
  const heading = paintMargin(
    `   ${rows[0].map((_, x) => columnName(x, coords).padStart(width)).join('')}    `,
  );
  const lines = rows.map((cells, y) => {
    const number = String(rows.length - y);
    return paintMargin(number.padStart(3)) + cells.join('') + paintMargin(` ${number.padEnd(3)}`);
  });
  return [heading, ...lines, heading].map((line) => line.trimEnd());
}
