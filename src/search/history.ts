import type { Board } from '../board/board.js';
import { seededRandom } from '../game/random.js';
import { HISTORY, MAX_CELLS } from '../kernels/layout.js';
import { type Margins, PLY } from './margins.js';
import type { Ply } from './plies.js';
import { perPly } from './selectivity.js';

/** Enough to reorder equal moves, and no more. */
const NOISE = 24;

/** A bonus on each side's cells for causing cut-offs. The kernels add it to the policy. */
export class History {
  private readonly bonuses: Int16Array;

  constructor(
    board: Board,
    private readonly margins: Margins,
  ) {
    this.bonuses = new Int16Array(board.memory, HISTORY, 2 * MAX_CELLS);
  }

  reset(area: number, seed: number | undefined): void {
    this.bonuses.fill(0);
    if (seed === undefined) return;
    const random = seededRandom(seed);
    for (let cell = 0; cell < area; cell++) {
      this.bonuses[cell] = random() * NOISE;
      this.bonuses[MAX_CELLS + cell] = random() * NOISE;
    }
  }

  /** Raises the move that caused a node's cut-off, and lowers those that were tried before it. */
  reward(side: number, { tried, triedCount, best }: Ply, depth: number): void {
    const change = Math.min(
      perPly(this.margins.historyGain, Math.max(depth, 0) + PLY),
      this.margins.historyLimit >> 2,
    );
    for (let index = 0; index < triedCount; index++)
      this.adjust(side, tried[index], tried[index] === best ? change : 0 - change);
  }

  /** Moves the bonus a share of the way to its limit, up or down by the sign of `change`. */
  private adjust(side: number, cell: number, change: number): void {
    const at = side * MAX_CELLS + cell;
    const bonus = this.bonuses[at];
    this.bonuses[at] = bonus + change - (((bonus * Math.abs(change)) / this.margins.historyLimit) | 0);
  }
}
