import type { Board } from '../board/board.js';
import { NO_CELL } from '../kernels/layout.js';
import { FORCED, MAKES_FOUR, OPEN_FOUR, UNDECIDED, WINS } from '../kernels/patterns.js';

const MAX_STONES = 250;
const VCF_NODES = 300;
const VCF_PLIES = 120;

/** The search ends a line as soon as the shapes decide it. This plays it on while the moves are plain. */
export function winningLine(board: Board, start: readonly number[]): number[] {
  const line = [...start];
  for (const cell of line) board.make(cell);
  while (board.winner < 0 && line.length < MAX_STONES) {
    const cell = plainMove(board);
    if (cell === NO_CELL) break;
    line.push(cell);
    board.make(cell);
  }
  for (let undone = 0; undone < line.length; undone++) board.undo();
  return line;
}

function plainMove(board: Board): number {
  const { side } = board;
  const verdict = board.verdict();
  const win = board.winningCell();
  if (win !== NO_CELL) return win;
  if (verdict === UNDECIDED) {
    if (board.pressure === FORCED && board.listLength > 0) return board.listed(0);
    return board.kernels.findVcf(VCF_NODES, VCF_PLIES, 1) > 0 ? board.kernels.vcfMove() : NO_CELL;
  }
  const isWinning = verdict > 0;
  const count = board.collect(isWinning ? OPEN_FOUR | MAKES_FOUR : WINS, isWinning ? side : side ^ 1);
  const cells = [...board.found.subarray(0, count)].filter((cell) => board.allows(cell));
  return cells.find((cell) => !isWinning || keepsWin(board, cell, verdict)) ?? NO_CELL;
}

/** Whether the win is still on its way after this stone, and the reply to it if that is forced. */
function keepsWin(board: Board, cell: number, score: number): boolean {
  const { side } = board;
  board.make(cell);
  let after = board.verdict();
  let keeps = after !== UNDECIDED && (board.side === side ? after : -after) > score;
  if (after === UNDECIDED && board.pressure === FORCED && board.listLength > 0) {
    board.make(board.listed(0));
    after = board.verdict();
    keeps = after !== UNDECIDED && after > score;
    board.undo();
  }
  board.undo();
  return keeps;
}
