import type { Board } from '../board/board.js';
import { MAX_CELLS } from '../kernels/layout.js';
import { type Margins, PLY } from './margins.js';

const PAIR_ENTRIES = 1 << 14;
/** Spreads the pairs of stones over their entries. */
const PAIR_STRIDE = 10126;
const LARGEST_ERROR = 200;
/** Errors are kept in sixteenths. */
const ERROR_SHIFT = 4;
/** A search of this depth or more moves a pair's mean half of the way, and a stone's a quarter. */
const DEEPEST_LESSON = 8 * PLY;

/**
 * How far searches have moved the evaluation after each last stone, and after each last two. The same stones
 * are tried all over a tree, and what the network misses about them it misses each time.
 */
export class Correction {
  private readonly byStone = new Int16Array(2 * MAX_CELLS);
  private readonly byPair = new Int16Array(PAIR_ENTRIES);

  constructor(
    private readonly board: Board,
    private readonly margins: Margins,
  ) {}

  clear(): void {
    this.byStone.fill(0);
    this.byPair.fill(0);
  }

  /** What to add to this position's evaluation. */
  get amount(): number {
    const { stoneCorrection, pairCorrection } = this.margins;
    const sum = this.byStone[this.stoneAt] * stoneCorrection + this.byPair[this.pairAt] * pairCorrection;
    return sum >> (ERROR_SHIFT + 4);
  }

  learn(error: number, depth: number): void {
    const { byStone, byPair, stoneAt, pairAt } = this;
    const target = Math.min(Math.max(error, -LARGEST_ERROR), LARGEST_ERROR) << ERROR_SHIFT;
    const rate = Math.min(Math.max(depth, 0) + PLY, DEEPEST_LESSON);
    byStone[stoneAt] += ((target - byStone[stoneAt]) * rate) >> 9;
    byPair[pairAt] += ((target - byPair[pairAt]) * rate) >> 8;
  }

  private get stoneAt(): number {
    return 2 * this.board.recent(0) + this.board.side;
  }

  private get pairAt(): number {
    return (this.stoneAt + this.board.recent(1) * PAIR_STRIDE) & (PAIR_ENTRIES - 1);
  }
}
