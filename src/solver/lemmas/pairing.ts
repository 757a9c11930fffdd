/** Finds the pairs that make a defender's threes harmless. */

import type { LemmaChecker } from '../../proof/lemmas/checker.js';
import { type Answers, MAX_PAIRS } from '../../proof/lemmas/lemma.js';
import type { LemmaBoard } from '../../proof/lemmas/lemma-board.js';
import { ROW } from '../../proof/rows-of-five.js';

/** Pairs the two empty cells of a row. False if it is no three, or the defender is left with a four. */
export function pairThree(board: LemmaBoard, row: number): boolean {
  if (!isThree(board, row)) return false;
  const [one, other] = board.rows.cells
    .subarray(ROW * row, ROW * (row + 1))
    .filter((cell) => board.isEmpty(cell));
  return board.pair(one, other) && board.defenderFours === 0;
}

/**
 * The defender is to move. Pairs off every three that the answers survive, and leaves those pairs on the board.
 * `needed` are the replies that need answers without pairs, and it gives those that still do.
 */
export function pairOff(
  checker: LemmaChecker,
  answers: Answers,
  needed: readonly number[],
): readonly number[] {
  const { board } = checker;
  let left = needed;
  for (const row of threesFrom(board, 0)) {
    const defences = board.defences.length;
    const fewer = pairChain(board, row) ? neededIfAllWin(checker, answers) : undefined;
    if (fewer?.every((cell) => needed.includes(cell))) left = fewer;
    else board.takeBackTo(board.attacks.length, defences);
  }
  return left;
}

/** The cells of a pair can make new threes. */
function pairChain(board: LemmaBoard, first: number): boolean {
  const defences = board.defences.length;
  for (let row: number | undefined = first; row !== undefined; row = threesFrom(board, defences)[0])
    if (board.pairs.length === 2 * MAX_PAIRS || !pairThree(board, row)) return false;
  return true;
}

function neededIfAllWin(checker: LemmaChecker, { otherwise, replies }: Answers): number[] | undefined {
  const { board } = checker;
  const needed = checker.repliesAgainst(otherwise);
  for (const { cell, sequel } of replies) {
    if (!needed?.includes(cell)) continue;
    board.defend(cell);
    const wins = checker.wins(sequel);
    board.takeBackTo(board.attacks.length, board.defences.length - 1);
    if (!wins) return undefined;
  }
  return needed;
}

/** The threes that hold one of the defender's stones, from the one with this index on. */
function threesFrom(board: LemmaBoard, first: number): number[] {
  const threes: number[] = [];
  for (let index = first; index < board.defences.length; index++) {
    const rows = board.rows.through[board.defences[index]];
    for (let at = 0; at < rows.length; at++)
      if (isThree(board, rows[at]) && !threes.includes(rows[at])) threes.push(rows[at]);
  }
  return threes;
}

function isThree(board: LemmaBoard, row: number): boolean {
  return board.isOpen(row) && board.defencesIn(row) === ROW - 2;
}
