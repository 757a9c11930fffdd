/** Every place for five in a row on a board, and how its mirror images map them. */

import { allPoints, cellOf, isOnBoard, LINES, step } from '../game/geometry.js';
import { symmetriesOf, transform } from '../game/symmetry.js';
import type { Size } from '../game/types.js';
import { perSize } from './per-size.js';

export const ROW = 5;

export interface Mirror {
  /** The image of each cell, and of each row. */
  readonly cells: Uint16Array;
  readonly rows: Uint16Array;
  /** The mirror that undoes this one. */
  readonly inverse: number;
  /** For each mirror, the one that does this one and then that. */
  readonly followedBy: readonly number[];
}

export interface RowsOfFive {
  readonly count: number;
  /** The cells of one row after another. */
  readonly cells: Uint16Array;
  /** For each cell, the rows that hold it. */
  readonly through: readonly Uint16Array[];
  /** In the order of `symmetriesOf`. */
  readonly mirrors: readonly Mirror[];
}

export const rowsOfFive = perSize((size): RowsOfFive => {
  const points = allPoints(size);
  const rows = points
    .flatMap((start) =>
      LINES.map((line) => Array.from({ length: ROW }, (_, index) => step(start, line, index))),
    )
    .filter((row) => isOnBoard(row[ROW - 1], size))
    .map((row) => row.map((point) => cellOf(size, point)));
  const through = points.map((): number[] => []);
  for (const [row, cells] of rows.entries()) for (const cell of cells) through[cell].push(row);
  return {
    count: rows.length,
    cells: Uint16Array.from(rows.flat()),
    through: through.map((some) => Uint16Array.from(some)),
    mirrors: mirrorsOf(size, rows),
  };
});

function mirrorsOf(size: Size, rows: readonly (readonly number[])[]): Mirror[] {
  const points = allPoints(size);
  const images = symmetriesOf(size).map((symmetry) =>
    Uint16Array.from(points, (point) => cellOf(size, transform(point, symmetry, size))),
  );
  const endsOf = (one: number, other: number): number =>
    Math.min(one, other) * points.length + Math.max(one, other);
  const byEnds = new Map(rows.map((row, index) => [endsOf(row[0], row[ROW - 1]), index]));
  return images.map((cells) => {
    // A corner and its neighbour tell the mirrors apart.
    const followedBy = images.map((next) =>
      images.findIndex((both) => [0, 1].every((cell) => both[cell] === next[cells[cell]])),
    );
    const imageOf = (row: readonly number[]): number =>
      byEnds.get(endsOf(cells[row[0]], cells[row[ROW - 1]])) as number;
    return { cells, rows: Uint16Array.from(rows, imageOf), inverse: followedBy.indexOf(0), followedBy };
  });
}
