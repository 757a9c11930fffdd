/** Which defences the verifier has to try when the attacker threatens to win at once. */

import { stonesTakenBy, trappedPartners } from '../game/captures.js';
import { DIRECTIONS, LINES, samePoint, step } from '../game/geometry.js';
import type { Grid } from '../game/grid.js';
import { makesWinningRow } from '../game/rows.js';
import { opponent } from '../game/sides.js';
import type { State } from '../game/state.js';
import type { Point, Rule, Side } from '../game/types.js';

/**
 * The points where the side to move might stop a stone on `target` from winning. A stone anywhere else
 * makes no row, takes nothing off the board and changes nothing that the winning move depends on.
 * `lastDefence` is given when that side had no winning move before it.
 */
export function possibleStops(rule: Rule, state: State, target: Point, lastDefence?: Point): Point[] {
  const { grid, toMove: defender } = state;
  const attacker = opponent(defender);
  const { captures } = rule;
  const makesRow = (point: Point): boolean => makesWinningRow(grid, rule, point, defender);

  if (!captures) {
    const tries = lastDefence ? emptyRowEnds(grid, lastDefence, defender) : grid.pointsWith('empty');
    const rows = tries.filter(makesRow);
    const rowEnds = rule.closedFiveFails ? emptyRowEnds(grid, target, attacker) : [];
    return [...rows, target, ...rowEnds];
  }

  // These can trap the winning stone in a pair, or add to what it captures.
  const beside = emptyInLine(grid, target, Math.max(...captures.lengths));
  const removesStones = (point: Point): boolean =>
    stonesTakenBy(grid, captures, point, defender).length > 0 ||
    (captures.intoCapture === 'vanishes' && trappedPartners(grid, point, defender).length > 0);
  const exposesRow = (point: Point): boolean =>
    captures.breakableFive &&
    grid.supposing(target, attacker, () =>
      DIRECTIONS.some((way) => grid.runFrom(point, way, 1, attacker) > 1),
    );
  const others = grid
    .pointsWith('empty')
    .filter((point) => makesRow(point) || removesStones(point) || exposesRow(point));
  return [...others, target, ...beside];
}

function emptyRowEnds(grid: Grid, through: Point, side: Side): Point[] {
  const ends = DIRECTIONS.map((way) => step(through, way, grid.runFrom(through, way, 1, side) + 1));
  return ends.filter((end) => grid.at(end) === 'empty');
}

function emptyInLine(grid: Grid, from: Point, reach: number): Point[] {
  const points: Point[] = [];
  for (const direction of DIRECTIONS) {
    for (let count = 1; count <= reach; count++) {
      if (grid.along(from, direction, count) === 'empty') points.push(step(from, direction, count));
    }
  }
  return points;
}

/** Connect6: the stones with which the side to move wins in this turn, if it can. */
export function winningTurn(rule: Rule, { grid, toMove, stonesLeft }: State): Point[] | undefined {
  for (const stone of grid.pointsWith(toMove)) {
    for (const line of LINES) {
      for (let back = 0; back <= stonesLeft; back++) {
        const row = Array.from({ length: rule.rowLength }, (_, index) => step(stone, line, index - back));
        const missing = row.filter((point) => grid.at(point) !== toMove);
        if (missing.length <= stonesLeft && missing.every((point) => grid.at(point) === 'empty'))
          return missing;
      }
    }
  }
  return undefined;
}

/** Connect6: the turns that take a point from every threat. A turn of one stone leaves the other free. */
export function blocksOf(threats: readonly (readonly Point[])[]): Point[][] {
  const blocks: Point[][] = [];
  for (const first of threats[0]) {
    const left = threats.filter((stones) => !includes(stones, first));
    if (left.length === 0) return [[first]];
    for (const second of left[0]) {
      if (left.every((stones) => includes(stones, second))) blocks.push([first, second]);
    }
  }
  return blocks;
}

export function sameTurn(a: readonly Point[], b: readonly Point[]): boolean {
  return a.length === b.length && b.every((point) => includes(a, point));
}

function includes(points: readonly Point[], point: Point): boolean {
  return points.some((other) => samePoint(other, point));
}
