// The value network in plain TypeScript. The kernels must give the same integers.
import type { Board } from '../../src/board/board.js';
import { hiddenWeightAt } from '../../src/eval/starter.js';
import { blocksIn, type Weights } from '../../src/eval/weights.js';
import { CODES } from '../../src/kernels/patterns.js';
import {
  BLOCK_SIZE,
  GOAL_ROWS,
  HIDDEN,
  HIDDEN_BIAS_AT,
  HIDDEN_CEILING,
  LANE_CEILING,
  LANES,
  OUTPUT_BIAS_AT,
  OUTPUT_WEIGHTS_AT,
  WEIGHT_SHIFT,
} from '../../src/kernels/shape.js';

export class NetworkTwin {
  private readonly sums = new Int16Array(2 * LANES);
  private readonly inputs = new Int16Array(2 * LANES);

  constructor(
    private readonly board: Board,
    private readonly weights: Weights,
  ) {}

  /** Sums every point's row afresh. */
  accumulate(): void {
    const { board } = this;
    const { captures } = board.rule;
    this.sums.fill(0);
    for (let side = 0; side < 2; side++) {
      const pairs = captures ? Math.ceil((captures.goal - board.captured(side)) / 2) : GOAL_ROWS;
      this.addRow(side, CODES + Math.min(Math.max(pairs, 1), GOAL_ROWS) - 1);
      for (let plane = 0; plane < (captures ? 2 : 1); plane++) {
        for (let cell = 0; cell < board.area; cell++) this.addRow(side, board.code(cell, side, plane));
      }
    }
  }

  forward(): number {
    const { inputs, sums } = this;
    const { values } = this.weights;
    const { side } = this.board;
    const block = this.blockOf(side);
    for (let input = 0; input < 2 * LANES; input++) {
      inputs[input] = Math.min(Math.max(sums[input ^ (side * LANES)], 0), LANE_CEILING);
    }
    let output = 0;
    for (let unit = 0; unit < HIDDEN; unit++) {
      let sum = 0;
      for (let input = 0; input < 2 * LANES; input++)
        sum += inputs[input] * values[block + hiddenWeightAt(input, unit)];
      const active = (sum >> WEIGHT_SHIFT) + values[block + HIDDEN_BIAS_AT + unit];
      output += Math.min(Math.max(active, 0), HIDDEN_CEILING) * values[block + OUTPUT_WEIGHTS_AT + unit];
    }
    return (output >> WEIGHT_SHIFT) + values[block + OUTPUT_BIAS_AT];
  }

  private blockOf(side: number): number {
    return (side % blocksIn(this.weights)) * BLOCK_SIZE;
  }

  private addRow(side: number, row: number): void {
    const { sums } = this;
    const { values } = this.weights;
    const from = this.blockOf(side) + row * LANES;
    for (let lane = 0; lane < LANES; lane++) sums[side * LANES + lane] += values[from + lane];
  }
}
