import { MAX_CELLS } from '../kernels/layout.js';

/** Cells in the order in which they were added, each once. */
export class CellList {
  readonly cells = new Int16Array(MAX_CELLS);
  size = 0;
  private readonly members = new Uint8Array(MAX_CELLS);

  clear(): void {
    while (this.size > 0) this.members[this.cells[--this.size]] = 0;
  }

  add(cell: number): void {
    if (this.members[cell] === 1) return;
    this.members[cell] = 1;
    this.cells[this.size++] = cell;
  }

  has(cell: number): boolean {
    return this.members[cell] === 1;
  }

  toArray(): number[] {
    return Array.from(this.cells.subarray(0, this.size));
  }
}

/** One reusable object for each ply, made when the search first gets that deep. */
export class PerPly<T> {
  private readonly items: T[] = [];

  constructor(private readonly make: () => T) {}

  at(ply: number): T {
    while (this.items.length <= ply) this.items.push(this.make());
    return this.items[ply];
  }
}
