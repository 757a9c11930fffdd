import type { Board } from '../board/board.js';
import { seededRandom } from '../game/random.js';
import { HISTORY, HISTORY_TABLES, MAX_CELLS } from '../kernels/layout.js';
import { CALM } from '../kernels/patterns.js';
import { type Margins, PLY } from './margins.js';
import type { Ply } from './plies.js';
import { perPly } from './selectivity.js';

/** Enough to reorder equal moves, and no more. */
const NOISE = 24;

/** A bonus on each side's cells for causing cut-offs, with defences apart. The kernels add it to the policy. */
export class History {
  private readonly bonuses: Int16Array;

  constructor(
    private readonly board: Board,
    private readonly margins: Margins,
  ) {
    this.bonuses = new Int16Array(board.memory, HISTORY, HISTORY_TABLES * MAX_CELLS);
    this.clear();
  }

  clear(): void {
    this.bonuses.fill(0);
  }

  /** Halves what earlier searches found, as the next is mostly of the same game. A seed adds noise. */
  fade(seed: number | undefined): void {
    const { bonuses } = this;
    const random = seed === undefined ? undefined : seededRandom(seed);
    for (let table = 0; table < bonuses.length; table += MAX_CELLS) {
      for (let at = table; at < table + this.board.area; at++)
        bonuses[at] = bonuses[at] / 2 + (random ? random() * NOISE : 0);
    }
  }

  /** Raises the move that caused a node's cut-off, and lowers those that were tried before it. */
  reward({ tried, triedCount, best }: Ply, depth: number): void {
    const { historyGain, historyLoss, enemyHistoryGain, historyLimit } = this.margins;
    const { side, pressure } = this.board;
    const table = pressure === CALM ? side : 2 + side;
    const gain = Math.min(perPly(historyGain, Math.max(depth, 0) + PLY), historyLimit >> 2);
    const loss = (gain * historyLoss) >> 4;
    for (let index = 0; index < triedCount; index++)
      this.adjust(table, tried[index], tried[index] === best ? gain : 0 - loss);
    // One side's key point is the other's too.
    this.adjust(side ^ 1, best, (gain * enemyHistoryGain) >> 4);
  }

  /** Moves the bonus a share of the way to its limit, up or down by the sign of `change`. */
  private adjust(table: number, cell: number, change: number): void {
    const at = table * MAX_CELLS + cell;
    const bonus = this.bonuses[at];
    this.bonuses[at] = bonus + change - (((bonus * Math.abs(change)) / this.margins.historyLimit) | 0);
  }
}
