import type { Board } from '../board/board.js';
import type { Point } from '../game/types.js';
import type { Table } from './table.js';

/**
 * A search that ends just after a turn has beaten its window knows no line for that turn. This goes on from
 * `start` with what the table holds, up to `length` stones.
 */
export function tableLine(board: Board, table: Table, start: readonly Point[], length: number): Point[] {
  const line = start.map((point) => board.cellOf(point));
  for (const cell of line) board.make(cell);
  while (line.length < length && board.winner < 0) {
    const cell = storedMove(board, table) ?? bestStoredReply(board, table);
    if (cell === undefined) break;
    line.push(cell);
    board.make(cell);
  }
  for (let undone = 0; undone < line.length; undone++) board.undo();
  return line.map((cell) => board.pointOf(cell));
}

function storedMove(board: Board, table: Table): number | undefined {
  table.probe(board.keyLow, board.keyHigh, 0);
  return board.isPlayable(table.move) ? table.move : undefined;
}

/** Where every move fell short, the table names none. The one that was searched deepest came nearest. */
function bestStoredReply(board: Board, table: Table): number | undefined {
  const sign = board.stonesLeft > 1 ? 1 : -1;
  const replies: { cell: number; depth: number; score: number }[] = [];
  for (let cell = 0; cell < board.area; cell++) {
    if (!board.isPlayable(cell)) continue;
    board.make(cell);
    if (table.probe(board.keyLow, board.keyHigh, 0))
      replies.push({ cell, depth: table.depth, score: sign * table.score });
    board.undo();
  }
  return replies.sort((a, b) => b.depth - a.depth || b.score - a.score)[0]?.cell;
}
