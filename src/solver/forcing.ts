/** Threats to win at once in the five-in-a-row games: every move that may make one, and that may stop one. */

import { NO_CELL } from '../kernels/layout.js';
import {
  FORCED,
  FORK,
  FOUR_THREE,
  MAKES_FOUR,
  OPEN_FOUR,
  STRONG_FOUR,
  TAKES,
  TAKES_MANY,
  WINS,
} from '../kernels/patterns.js';
import type { CellList } from './cell-list.js';
import { RAYS, type SolverBoard } from './solver-board.js';

/** In a point's four capture patterns: anything but no pair or a loose one. */
const TOUCHES_ENEMY = 0xeeee;
const LONGEST_PREY = 3;

/** Adds every move that may threaten to win at once, the most promising first. */
export function addFours(solverBoard: SolverBoard, list: CellList): void {
  const { board } = solverBoard;
  const { side } = board;
  const { captures } = board.rule;
  solverBoard.addFlagged(list, OPEN_FOUR, side);
  solverBoard.addFlagged(list, FOUR_THREE, side);
  solverBoard.addFlagged(list, STRONG_FOUR, side);
  solverBoard.addFlagged(list, MAKES_FOUR, side);
  if (!captures) return;

  // A capture can clear the point of a five.
  solverBoard.addFlagged(list, TAKES, side);
  const threats = board.threats(side);
  if ((threats & WINS) !== 0) {
    addRepairs(solverBoard, list);
    return;
  }
  const needed = captures.goal - board.captured(side);
  const prey = captures.lengths[captures.lengths.length - 1];
  const ready = (threats & TAKES_MANY) !== 0 ? needed : (threats & TAKES) !== 0 ? prey : 0;
  if (ready + prey >= needed) addAnchors(solverBoard, list);
}

/** Adds the fours that win, and those that prepare another and lie in line with the last, if there was one. */
export function addLinkedFours(solverBoard: SolverBoard, list: CellList, lastFour: number): void {
  const { board } = solverBoard;
  const { side, rule } = board;
  if (rule.captures) {
    addFours(solverBoard, list);
    return;
  }
  solverBoard.addFlagged(list, OPEN_FOUR, side);
  solverBoard.addFlagged(list, FOUR_THREE, side);
  const mayTrap = rule.renjuBans && side === 1 && (board.threats(0) & FORK) !== 0;
  const count = board.collect(mayTrap ? MAKES_FOUR : STRONG_FOUR, side);
  for (let index = 0; index < count; index++) {
    const cell = board.found[index];
    if (lastFour === NO_CELL || solverBoard.areInLine(cell, lastFour)) list.add(cell);
  }
}

/** Whether the side to move, whose `verdict` has just been asked, must stop a win at once. */
export function isForced({ board }: SolverBoard): boolean {
  return board.pressure === FORCED;
}

/** Every move that may save a side that `isForced`. */
export function addStops({ board }: SolverBoard, list: CellList): void {
  for (let index = 0; index < board.listLength; index++) list.add(board.listed(index));
}

/** The side to move has a five that would not win yet: adds the moves that may make it safe. */
function addRepairs(solverBoard: SolverBoard, list: CellList): void {
  const { board } = solverBoard;
  const { side, rule } = board;
  if (rule.captures?.intoCapture === 'illegal') {
    // A stone well away from the five can make its capture illegal.
    solverBoard.addEmpties(list);
    return;
  }
  solverBoard.addFlagged(list, WINS, side);
  solverBoard.addFlagged(list, TAKES, side ^ 1);
  addAnchors(solverBoard, list);
  const fives = board.collect(WINS, side);
  for (let index = 0; index < fives; index++) addBeside(solverBoard, list, board.found[index]);
}

/** The points that could take part in a capture together with a stone on `target`. */
function addBeside(solverBoard: SolverBoard, list: CellList, target: number): void {
  for (let ray = 0; ray < RAYS; ray++) {
    if (!isNearStone(solverBoard, target, ray) && !isNearStone(solverBoard, target, ray ^ 1)) continue;
    for (let steps = 1; steps <= LONGEST_PREY; steps++) {
      const cell = solverBoard.along(target, ray, steps);
      if (solverBoard.isEmpty(cell)) list.add(cell);
    }
  }
}

/** Whether the game is drawn because the side to move has no legal point. A banned point is legal, and loses. */
export function isStuck({ board }: SolverBoard): boolean {
  const { illegalForks, captures } = board.rule;
  if (!illegalForks.doubleThree && !illegalForks.doubleFour && captures?.intoCapture !== 'illegal')
    return board.stones === board.area;
  for (let cell = 0; cell < board.area; cell++)
    if (board.cells[cell] === 0 && board.allows(cell)) return false;
  return true;
}

/** The points from which the side to move may come to take stones. */
function addAnchors({ board }: SolverBoard, list: CellList): void {
  const { side } = board;
  for (let cell = 0; cell < board.area; cell++) {
    if ((board.patterns(cell, side, 1) & TOUCHES_ENEMY) !== 0) list.add(cell);
  }
}

function isNearStone(solverBoard: SolverBoard, cell: number, ray: number): boolean {
  const { cells } = solverBoard.board;
  return cells[solverBoard.along(cell, ray, 1)] !== 0 || cells[solverBoard.along(cell, ray, 2)] !== 0;
}

/** Every point on which the attacker would win if the defender, who is to move, did nothing. */
export function winningCells(solverBoard: SolverBoard): number[] {
  const { board, attacker } = solverBoard;
  solverBoard.pass();
  const isOver = board.winner === attacker;
  const tries = isOver ? [] : Array.from(board.found.subarray(0, board.collect(WINS | TAKES, attacker)));
  const cells = tries.filter((cell) => board.allows(cell) && winsAt(solverBoard, cell));
  solverBoard.undo();
  return cells;
}

/** Whether the side to move ends the game by winning it on a cell that is allowed. */
export function winsAt({ board }: SolverBoard, cell: number): boolean {
  const { side } = board;
  board.make(cell);
  const wins = board.winner === side;
  board.undo();
  return wins;
}
