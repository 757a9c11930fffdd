/** Wins that need no search: those of the turn in hand. */

import { stonesTakenBy } from './captures.js';
import type { Game } from './game.js';
import { DIRECTIONS, LINES, step } from './geometry.js';
import type { Grid } from './grid.js';
import { isWinning, type Row, stonesOf } from './rows.js';
import { opponent } from './sides.js';
import type { Point, Rule, Side } from './types.js';

/** For each stretch of a line that a side has begun, and could fill to a winning row: its empty points. */
export function unfinishedRows(grid: Grid, rule: Rule, side: Side): Point[][] {
  const rows: Point[][] = [];
  for (const stone of grid.pointsWith(side)) {
    for (const line of LINES) {
      // A stretch is listed from the first of its stones.
      for (let back = 0; back < rule.rowLength; back++) {
        if (back > 0 && grid.along(stone, line, -back) !== 'empty') break;
        const row = { side, start: step(stone, line, -back), line, length: rule.rowLength };
        if (couldWin(grid, rule, row)) rows.push(stonesOf(row).filter((point) => grid.at(point) === 'empty'));
      }
    }
  }
  return rows;
}

function couldWin(grid: Grid, rule: Rule, row: Row): boolean {
  const { side, start, line, length } = row;
  for (let index = 0; index < length; index++) {
    const content = grid.along(start, line, index);
    if (content !== 'empty' && content !== side) return false;
  }
  const isOverline = grid.along(start, line, -1) === side || grid.along(start, line, length) === side;
  return isWinning(grid, rule, isOverline ? { ...row, length: length + 1 } : row);
}

/** Every way in which the side to move can end the game in its favour with the stones left in this turn. */
export function winningTurns(game: Game): Point[][] {
  if (game.result) return [];
  const { rule, toMove, stonesLeft } = game;
  const grid = game.grid();
  const rows = unfinishedRows(grid, rule, toMove).filter((gaps) => gaps.length <= stonesLeft);
  return [...rows, ...capturingPoints(grid, rule, toMove).map((point) => [point])].filter((turn) =>
    winsWith(game, turn),
  );
}

function capturingPoints(grid: Grid, { captures }: Rule, side: Side): Point[] {
  if (!captures) return [];
  return grid
    .pointsWith(opponent(side))
    .flatMap((stone) => DIRECTIONS.map((direction) => step(stone, direction, 1)))
    .filter((point) => grid.at(point) === 'empty' && stonesTakenBy(grid, captures, point, side).length > 0);
}

/** Whether the side to move may play all these stones, and so wins. */
export function winsWith(game: Game, [stone, ...rest]: readonly Point[]): boolean {
  if (!stone || !game.allows(stone)) return false;
  const next = game.play(stone);
  return rest.length > 0 ? winsWith(next, rest) : next.result?.winner === game.toMove;
}

/** What the opponent would win with, if it were to move. */
export function suddenThreats(game: Game): Point[][] {
  return winningTurns(game.skipTurn());
}

/** Whether a whole turn ends the game in a loss, or lets the opponent's next turn win. */
export function losesAtOnce(
  game: Game,
  turn: readonly Point[],
  /** Tried first, which is quicker where many turns are asked about. */
  threats: readonly (readonly Point[])[] = [],
): boolean {
  const after = game.playAll(turn);
  if (after.result) return after.result.winner === opponent(game.toMove);
  return threats.some((threat) => winsWith(after, threat)) || winningTurns(after).length > 0;
}
