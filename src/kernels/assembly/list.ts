// The current ply's list of cells to try.
import { SCRATCH } from '../layout';
import { frame, moveList } from './frame';
import { cellIn, collect, setCell } from './scan';

export function clearList(): void {
  frame.moves = 0;
}

export function addOnce(cell: i32): void {
  const list = moveList();
  for (let index = 0; index < frame.moves; index++) if (cellIn(list, index) === cell) return;
  setCell(list, frame.moves++, cell);
}

export function addFlagged(flags: i32): void {
  if ((frame.threats & flags) === 0) return;
  const count = collect(flags, SCRATCH);
  for (let index = 0; index < count; index++) addOnce(cellIn(SCRATCH, index));
}
