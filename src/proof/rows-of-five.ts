/** Every place for five in a row on a board, and how its mirror images map them. */

import { allPoints, cellOf, isOnBoard, LINES, pointOf, step } from '../game/geometry.js';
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
  /** As `cellsOfRows`. */
  readonly cells: Uint16Array;
  /** For each cell, the rows that hold it. */
  readonly through: readonly Uint16Array[];
  /** In the order of `symmetriesOf`. */
  readonly mirrors: readonly Mirror[];
}

/** The cells of one row after another. A brain needs these for every win that it announces, so they cost little. */
export const cellsOfRows = perSize((size): Uint16Array => {
  const area = size.width * size.height;
  const cells = new Uint16Array(area * LINES.length * ROW);
  let length = 0;
  for (let cell = 0; cell < area; cell++) {
    const start = pointOf(size, cell);
    for (const line of LINES) {
      if (!isOnBoard(step(start, line, ROW - 1), size)) continue;
      for (let index = 0; index < ROW; index++) cells[length++] = cellOf(size, step(start, line, index));
    }
  }
  return cells.subarray(0, length);
});

export const rowsOfFive = perSize((size): RowsOfFive => {
  const cells = cellsOfRows(size);
  const count = cells.length / ROW;
  const through = allPoints(size).map((): number[] => []);
  for (const [at, cell] of cells.entries()) through[cell].push(Math.floor(at / ROW));
  return {
    count,
    cells,
    through: through.map((some) => Uint16Array.from(some)),
    mirrors: mirrorsOf(size, cells),
  };
});

function mirrorsOf(size: Size, rowCells: Uint16Array): Mirror[] {
  const rows = Array.from({ length: rowCells.length / ROW }, (_, row) => [
    rowCells[row * ROW],
    rowCells[row * ROW + ROW - 1],
  ]);
  const points = allPoints(size);
  const images = symmetriesOf(size).map((symmetry) =>
    Uint16Array.from(points, (point) => cellOf(size, transform(point, symmetry, size))),
  );
  const endsOf = (one: number, other: number): number =>
    Math.min(one, other) * points.length + Math.max(one, other);
  const byEnds = new Map(rows.map(([first, last], index) => [endsOf(first, last), index]));
  return images.map((cells) => {
    // A corner and its neighbour tell the mirrors apart.
    const followedBy = images.map((next) =>
      images.findIndex((both) => [0, 1].every((cell) => both[cell] === next[cells[cell]])),
    );
    const imageOf = ([first, last]: readonly number[]): number =>
      byEnds.get(endsOf(cells[first], cells[last])) as number;
    return { cells, rows: Uint16Array.from(rows, imageOf), inverse: followedBy.indexOf(0), followedBy };
  });
}
