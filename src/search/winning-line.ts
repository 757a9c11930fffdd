import type { Board } from '../board/board.js';
import { NO_CELL } from '../kernels/layout.js';
import { CALM, FORK, FOUR_THREE, OPEN_FOUR, UNDECIDED, WIN, WINS } from '../kernels/patterns.js';

const MAX_STONES = 250;
const VCF_NODES = 300;
const VCF_PLIES = 120;

/** The search ends a line as soon as the shapes decide it. This plays it to the end, if the moves are plain. */
export function winningLine(board: Board, start: readonly number[], winner: number): readonly number[] {
  const line = [...start];
  for (const cell of line) board.make(cell);
  while (board.winner < 0 && line.length < MAX_STONES) {
    const cell = board.side === winner ? plainAttack(board) : plainDefence(board);
    if (cell === NO_CELL) break;
    line.push(cell);
    board.make(cell);
  }
  const isWon = board.winner === winner;
  for (let undone = 0; undone < line.length; undone++) board.undo();
  return isWon ? line : start;
}

function firstAllowed(board: Board, cells: Iterable<number>): number {
  return [...cells].find((cell) => board.allows(cell)) ?? NO_CELL;
}

function firstFlagged(board: Board, flags: number, side: number): number {
  return firstAllowed(board, board.found.subarray(0, board.collect(flags, side)));
}

function plainAttack(board: Board): number {
  const tacticalScore = board.tacticalScore();
  if (tacticalScore === WIN - 1) return board.winningCell();
  if (tacticalScore !== UNDECIDED)
    return firstFlagged(board, tacticalScore >= WIN - 3 ? OPEN_FOUR : FOUR_THREE | FORK, board.side);
  return board.kernels.findVcf(VCF_NODES, VCF_PLIES, 1) > 0 ? board.kernels.vcfMove() : NO_CELL;
}

function plainDefence(board: Board): number {
  const attacker = board.side ^ 1;
  if (board.tacticalScore() !== UNDECIDED)
    return firstFlagged(board, board.threats(attacker) & WINS || OPEN_FOUR, attacker);
  if (board.pressure === CALM) return NO_CELL;
  return firstAllowed(
    board,
    Array.from({ length: board.kernels.rankMoves() }, (_, index) => board.listed(index)),
  );
}
