import { type Direction, LINES, step } from './geometry.js';
import type { Grid } from './grid.js';
import { opponent } from './sides.js';
import type { Point, Rule, Side } from './types.js';

/** An unbroken row of one side's stones, as long as it goes. */
export interface Row {
  readonly side: Side;
  readonly start: Point;
  readonly line: Direction;
  readonly length: number;
}

/** The row that a stone on `point` is, or would be, part of. */
export function rowThrough(grid: Grid, point: Point, line: Direction, side: Side): Row {
  const behind = grid.runFrom(point, line, -1, side);
  const ahead = grid.runFrom(point, line, 1, side);
  return { side, start: step(point, line, -behind), line, length: behind + 1 + ahead };
}

/** Each of a side's rows once, lone stones included. */
export function rowsOf(grid: Grid, side: Side): Row[] {
  return grid
    .pointsWith(side)
    .flatMap((stone) =>
      LINES.filter((line) => grid.along(stone, line, -1) !== side).map((line) =>
        rowThrough(grid, stone, line, side),
      ),
    );
}

export function stonesOf({ start, line, length }: Row): Point[] {
  return Array.from({ length }, (_, index) => step(start, line, index));
}

/** The two points just beyond a row. They may be off the board. */
export function endsOf({ start, line, length }: Row): Point[] {
  return [step(start, line, -1), step(start, line, length)];
}

export function isWinning(grid: Grid, rule: Rule, row: Row): boolean {
  if (row.length !== rule.rowLength) return row.length > rule.rowLength && rule.overlineWins[row.side];
  return !(rule.closedFiveFails && endsOf(row).every((end) => grid.at(end) === opponent(row.side)));
}

export function winningRowsOf(grid: Grid, rule: Rule, side: Side): Row[] {
  const rows: Row[] = [];
  // Every turn on a clock asks, so no row is made of the many that are too short.
  for (const start of grid.pointsWith(side)) {
    for (const line of LINES) {
      const length = 1 + grid.runFrom(start, line, 1, side);
      if (length < rule.rowLength || grid.along(start, line, -1) === side) continue;
      const row = { side, start, line, length };
      if (isWinning(grid, rule, row)) rows.push(row);
    }
  }
  return rows;
}

export function winningRowsThrough(grid: Grid, rule: Rule, point: Point, side: Side): Row[] {
  const rows: Row[] = [];
  for (const line of LINES) {
    // Every move asks, and few rows are long enough to be worth making.
    if (grid.runFrom(point, line, -1, side) + 1 + grid.runFrom(point, line, 1, side) < rule.rowLength)
      continue;
    const row = rowThrough(grid, point, line, side);
    if (isWinning(grid, rule, row)) rows.push(row);
  }
  return rows;
}

export function makesWinningRow(grid: Grid, rule: Rule, point: Point, side: Side): boolean {
  return winningRowsThrough(grid, rule, point, side).length > 0;
}
