import { NO_CELL } from '../kernels/layout.js';

/** How deep alpha-beta goes. The VCF below it fits in the rest of the board's MAX_PLY. */
export const MAX_SEARCH_PLY = 200;
const MAX_TRIED = 64;

/** What the search knows about one node of the current line. */
export class Ply {
  /** The network's own, and what the search has learnt to add to it. */
  evaluation = 0;
  correction = 0;
  /** The evaluation is better than on this side's last turn. */
  isImproving = false;
  /** The node is expected to fail high. */
  expectsCut = false;
  /** The table's move, which is tried first, and the depth that it gains or loses. */
  tableMove = NO_CELL;
  extension = 0;
  /** The move that raised alpha last. */
  best = NO_CELL;
  /** The first moves searched here, the one in hand last. */
  readonly tried = new Uint16Array(MAX_TRIED);
  triedCount = 0;
  /** The best line from here. */
  readonly line = new Uint16Array(MAX_SEARCH_PLY + 2);
  lineLength = 0;

  noteTried(cell: number): void {
    if (this.triedCount < MAX_TRIED) this.tried[this.triedCount++] = cell;
  }

  hasTried(cell: number): boolean {
    for (let index = 0; index < this.triedCount; index++) if (this.tried[index] === cell) return true;
    return false;
  }

  setLine(cell: number, rest: Ply): void {
    this.line[0] = cell;
    for (let index = 0; index < rest.lineLength; index++) this.line[index + 1] = rest.line[index];
    this.lineLength = rest.lineLength + 1;
  }
}
