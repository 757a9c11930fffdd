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
import { RAYS, type Walk } from './walk.js';

/** In a point's four capture patterns: anything but no pair or a loose one. */
const TOUCHES_ENEMY = 0xeeee;
const LONGEST_PREY = 3;

/** Adds every move that may threaten to win at once, the most promising first. */
export function addFours(walk: Walk, list: CellList): void {
  const { board } = walk;
  const { side } = board;
  const { captures } = board.rule;
  walk.addFlagged(list, OPEN_FOUR, side);
  walk.addFlagged(list, FOUR_THREE, side);
  walk.addFlagged(list, STRONG_FOUR, side);
  walk.addFlagged(list, MAKES_FOUR, side);
  if (!captures) return;

  // A capture can clear the point of a five.
  walk.addFlagged(list, TAKES, side);
  const threats = board.threats(side);
  if ((threats & WINS) !== 0) {
    addRepairs(walk, list);
    return;
  }
  const needed = captures.goal - board.captured(side);
  const prey = captures.lengths[captures.lengths.length - 1];
  const ready = (threats & TAKES_MANY) !== 0 ? needed : (threats & TAKES) !== 0 ? prey : 0;
  if (ready + prey >= needed) addAnchors(walk, list);
}

/** Adds the fours that win, and those that prepare another and lie in line with the last, if there was one. */
export function addLinkedFours(walk: Walk, list: CellList, lastFour: number): void {
  const { board } = walk;
  const { side, rule } = board;
  if (rule.captures) {
    addFours(walk, list);
    return;
  }
  walk.addFlagged(list, OPEN_FOUR, side);
  walk.addFlagged(list, FOUR_THREE, side);
  const mayTrap = rule.renjuBans && side === 1 && (board.threats(0) & FORK) !== 0;
  const count = board.collect(mayTrap ? MAKES_FOUR : STRONG_FOUR, side);
  for (let index = 0; index < count; index++) {
    const cell = board.found[index];
    if (lastFour === NO_CELL || walk.areInLine(cell, lastFour)) list.add(cell);
  }
}

/** Whether the side to move, whose `verdict` has just been asked, must stop a win at once. */
export function isForced({ board }: Walk): boolean {
  return board.pressure === FORCED;
}

/** Every move that may save a side that `isForced`. */
export function addStops({ board }: Walk, list: CellList): void {
  for (let index = 0; index < board.listLength; index++) list.add(board.listed(index));
}

/** The side to move has a five that would not win yet: adds the moves that may make it safe. */
function addRepairs(walk: Walk, list: CellList): void {
  const { board } = walk;
  const { side, rule } = board;
  if (rule.captures?.intoCapture === 'illegal') {
    // A stone well away from the five can make its capture illegal.
    walk.addEmpties(list);
    return;
  }
  walk.addFlagged(list, WINS, side);
  walk.addFlagged(list, TAKES, side ^ 1);
  addAnchors(walk, list);
  const fives = board.collect(WINS, side);
  for (let index = 0; index < fives; index++) addBeside(walk, list, board.found[index]);
}

/** The points that could take part in a capture together with a stone on `target`. */
function addBeside(walk: Walk, list: CellList, target: number): void {
  for (let ray = 0; ray < RAYS; ray++) {
    if (!isNearStone(walk, target, ray) && !isNearStone(walk, target, ray ^ 1)) continue;
    for (let steps = 1; steps <= LONGEST_PREY; steps++) {
      const cell = walk.along(target, ray, steps);
      if (walk.isEmpty(cell)) list.add(cell);
    }
  }
}

/** Whether the game is drawn because the side to move has no legal point. A banned point is legal, and loses. */
export function isStuck({ board }: Walk): boolean {
  const { illegalForks, captures } = board.rule;
  if (!illegalForks.doubleThree && !illegalForks.doubleFour && captures?.intoCapture !== 'illegal')
    return board.stones === board.area;
  for (let cell = 0; cell < board.area; cell++)
    if (board.cells[cell] === 0 && board.allows(cell)) return false;
  return true;
}

/** The points from which the side to move may come to take stones. */
function addAnchors({ board }: Walk, list: CellList): void {
  const { side } = board;
  for (let cell = 0; cell < board.area; cell++) {
    if ((board.patterns(cell, side, 1) & TOUCHES_ENEMY) !== 0) list.add(cell);
  }
}

function isNearStone(walk: Walk, cell: number, ray: number): boolean {
  const { cells } = walk.board;
  return cells[walk.along(cell, ray, 1)] !== 0 || cells[walk.along(cell, ray, 2)] !== 0;
}

/** Every point on which the attacker would win if the defender, who is to move, did nothing. */
export function winningCells(walk: Walk): number[] {
  const { board, attacker } = walk;
  walk.pass();
  const isOver = board.winner === attacker;
  const tries = isOver ? [] : Array.from(board.found.subarray(0, board.collect(WINS | TAKES, attacker)));
  const cells = tries.filter((cell) => {
    if (!board.allows(cell)) return false;
    board.make(cell);
    const wins = board.winner === attacker;
    board.undo();
    return wins;
  });
  walk.undo();
  return cells;
}
