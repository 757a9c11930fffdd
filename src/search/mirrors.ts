import type { Board } from '../board/board.js';
import { symmetriesOf, transform } from '../game/symmetry.js';
import type { Size } from '../game/types.js';

/** For each cell, its image. */
export type CellMap = Uint16Array;

export function sizeOf({ width, area }: Board): Size {
  return { width, height: area / width };
}

/** The symmetries, other than the identity, that leave every stone where one of its colour stands. */
export function selfSymmetries(board: Board): CellMap[] {
  const size = sizeOf(board);
  const cells = board.cells.subarray(0, board.area);
  return symmetriesOf(size)
    .slice(1)
    .map((symmetry) => (cell: number) => board.cellOf(transform(board.pointOf(cell), symmetry, size)))
    .filter((imageOf) => cells.every((stone, cell) => stone === 0 || cells[imageOf(cell)] === stone))
    .map((imageOf) => Uint16Array.from(cells, (_, cell) => imageOf(cell)));
}
