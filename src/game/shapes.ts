/** Threes and fours, and the rules that bar a stone for making two of them. */

import { LINES } from './geometry.js';
import type { Grid } from './grid.js';
import { endsOf, isWinning, makesWinningRow, type Row, rowThrough } from './rows.js';
import type { Point, Rule, Side } from './types.js';

export type Ban = 'overline' | 'double four' | 'double three';

/** The empty ends of a row at which one more stone wins. */
export function winningEnds(grid: Grid, rule: Rule, row: Row): Point[] {
  return endsOf(row).filter(
    (end) => grid.at(end) === 'empty' && isWinning(grid, rule, rowThrough(grid, end, row.line, row.side)),
  );
}

export function isOpenFour(grid: Grid, rule: Rule, row: Row): boolean {
  return row.length === 4 && winningEnds(grid, rule, row).length === 2;
}

/** A row with gaps on both sides can belong to two fours. An open four is only one. */
function countFours(grid: Grid, rule: Rule, row: Row): number {
  return isOpenFour(grid, rule, row) ? 1 : winningEnds(grid, rule, row).length;
}

/** The empty ends of a row at which one more stone makes an open four. Under Renju's bans it must be playable. */
export function openFourEnds(grid: Grid, rule: Rule, row: Row): Point[] {
  const { line, side } = row;
  return endsOf(row).filter((end) => {
    if (grid.at(end) !== 'empty') return false;
    const longer = rowThrough(grid, end, line, side);
    if (longer.length !== 4 || !grid.supposing(end, side, () => isOpenFour(grid, rule, longer))) return false;
    return (
      !isBound(rule, side) || !(makesWinningRow(grid, rule, end, side) || renjuBan(grid, rule, end, side))
    );
  });
}

/** The fork, of those asked for, that the stone standing on `point` makes. */
export function forkAt(
  grid: Grid,
  rule: Rule,
  point: Point,
  side: Side,
  forks: Rule['illegalForks'],
): Ban | null {
  const rows = LINES.map((line) => rowThrough(grid, point, line, side));
  const fours = rows.map((row) => countFours(grid, rule, row));
  if (forks.doubleFour && fours.reduce((sum, count) => sum + count) > 1) return 'double four';
  if (!forks.doubleThree) return null;
  const threes = rows.filter((row, index) => fours[index] === 0 && openFourEnds(grid, rule, row).length > 0);
  return threes.length > 1 ? 'double three' : null;
}

function isBound(rule: Rule, side: Side): boolean {
  return rule.renjuBans && side === 'first';
}

const BOTH_FORKS = { doubleThree: true, doubleFour: true };

/** Every ban needs two more stones on each of two lines, or four on one. Most points have neither. */
function isCrowded(grid: Grid, point: Point, side: Side): boolean {
  let pairs = 0;
  for (const line of LINES) {
    let stones = 0;
    for (let way = -1; way <= 1; way += 2) {
      for (let count = 1; count <= 4; count++) {
        const content = grid.along(point, line, way * count);
        if (content === side) stones++;
        else if (content !== 'empty') break;
      }
    }
    pairs += stones >> 1;
  }
  return pairs > 1;
}

/** Why a stone on this empty point would lose under Renju's bans. It recurs through `openFourEnds`. */
export function renjuBan(grid: Grid, rule: Rule, point: Point, side: Side): Ban | null {
  if (!isBound(rule, side) || !isCrowded(grid, point, side)) return null;
  if (makesWinningRow(grid, rule, point, side)) return null;
  if (LINES.some((line) => rowThrough(grid, point, line, side).length > rule.rowLength)) return 'overline';
  return grid.supposing(point, side, () => forkAt(grid, rule, point, side, BOTH_FORKS));
}
