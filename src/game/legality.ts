import { playsIntoCapture } from './captures.js';
import { isOnBoard, pointOf } from './geometry.js';
import { offBoard } from './notation.js';
import { brokenRestriction, restrictionsAfter } from './opening.js';
import { makesWinningRow } from './rows.js';
import { forkAt } from './shapes.js';
import { opponent } from './sides.js';
import { afterStone, type State } from './state.js';
import type { Move, Point, Rule } from './types.js';

/** The rule that a move breaks, or null. */
export function whyIllegal(rule: Rule, state: State, move: Move): string | null {
  const { grid } = state;
  if (state.result) return 'the game has ended';
  if (move === 'pass') {
    if (!rule.passes) return `${rule.name} does not allow a pass`;
  } else {
    if (!isOnBoard(move, grid.size)) return offBoard(grid.size);
    if (grid.at(move) !== 'empty') return 'the point is taken';
  }
  const broken = brokenRestriction(restrictionsAfter(state.played, rule.opening, grid), move);
  return broken ?? (move === 'pass' ? null : whyShapeIllegal(rule, state, move));
}

/** What is illegal about the shape that a stone on this empty point makes, or null. */
export function whyShapeIllegal(rule: Rule, state: State, point: Point): string | null {
  const { grid, toMove } = state;
  if (rule.captures && playsIntoCapture(grid, rule.captures, point, toMove)) {
    return 'a stone may not complete a pair between two enemy stones';
  }
  const { illegalForks } = rule;
  if (!illegalForks.doubleThree && !illegalForks.doubleFour) return null;

  const next = afterStone(rule, state, point);
  if (next.grid.at(point) !== toMove) return null;
  const fork = forkAt(next.grid, rule, point, toMove, illegalForks);
  if (!fork || next.result?.winner === toMove || next.fiveToBreak) return null;
  const breaksFive = state.fiveToBreak && !next.result;
  if (breaksFive || makesWinningRow(grid, rule, point, opponent(toMove))) return null;
  return `a ${fork} is illegal unless it wins or blocks a five`;
}

/** Whether the side to move has nowhere to go: the board is full, or every point left is illegal. */
export function isStuck(rule: Rule, state: State): boolean {
  const { cells, size } = state.grid;
  for (let index = cells.indexOf(0); index >= 0; index = cells.indexOf(0, index + 1)) {
    if (!whyShapeIllegal(rule, state, pointOf(size, index))) return false;
  }
  return true;
}
