import { DIRECTIONS, type Direction, LINES, samePoint, step } from './geometry.js';
import type { Grid } from './grid.js';
import { endsOf, type Row, rowThrough, stonesOf } from './rows.js';
import { opponent } from './sides.js';
import type { Captures, Point, Side } from './types.js';

/** The enemy stones that a stone on `point` closes and takes. */
export function stonesTakenBy(grid: Grid, captures: Captures, point: Point, side: Side): Point[] {
  const taken: Point[] = [];
  for (const direction of DIRECTIONS) {
    const length = grid.runFrom(point, direction, 1, opponent(side));
    if (!captures.lengths.includes(length) || grid.along(point, direction, length + 1) !== side) continue;
    for (let count = 1; count <= length; count++) taken.push(step(point, direction, count));
  }
  return taken;
}

/** The stones with which one on `point` completes a pair between two enemy stones. */
export function trappedPartners(grid: Grid, point: Point, side: Side): Point[] {
  const enemy = opponent(side);
  const isTrapped = (direction: Direction): boolean =>
    grid.along(point, direction, 1) === side &&
    grid.along(point, direction, 2) === enemy &&
    grid.along(point, direction, -1) === enemy;
  return DIRECTIONS.filter(isTrapped).map((direction) => step(point, direction, 1));
}

export function playsIntoCapture(grid: Grid, captures: Captures, point: Point, side: Side): boolean {
  return captures.intoCapture === 'illegal' && trappedPartners(grid, point, side).length > 0;
}

/** Whether the opponent has a move that takes one of the row's stones. */
export function canBeBroken(grid: Grid, captures: Captures, row: Row): boolean {
  const enemy = opponent(row.side);
  const takes = (point: Point, stone: Point): boolean =>
    grid.at(point) === 'empty' &&
    stonesTakenBy(grid, captures, point, enemy).some((taken) => samePoint(taken, stone)) &&
    !playsIntoCapture(grid, captures, point, enemy);
  return stonesOf(row).some((stone) =>
    LINES.some((line) => endsOf(rowThrough(grid, stone, line, row.side)).some((end) => takes(end, stone))),
  );
}
