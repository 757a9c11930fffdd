// The policy in floating point. A move's logit sums scores for its codes and its distances, and the match of
// its point's features with a query from the hidden units.
import type { FloatKernels } from '../../kernels/floats.js';
import { MAX_CELLS } from '../../kernels/layout.js';
import { ACTIVATION_UNIT, DISTANCES, GROUP, MAX_GROUPS, QUERY_CEILING } from '../../kernels/shape.js';
import { type Example, MOVE_CODES_AT, moveLength } from './examples.js';
import { type FloatBlock, SCORES_WIDTH } from './float-block.js';
import type { FloatMemory, Floats } from './float-memory.js';
import type { FloatValue } from './float-value.js';

const QUERY_TOP = QUERY_CEILING / ACTIVATION_UNIT;
const POINT_BYTES = 4 * GROUP;

/** Follows the value's `forward`. To learn: `backToHidden`, the value's `backToFeatures`, then `backToFeatures`. */
export class FloatPolicy {
  readonly logits = new Float64Array(MAX_CELLS);
  private readonly slopes = new Float64Array(MAX_CELLS);
  private readonly kernels: FloatKernels;
  private readonly queries: readonly Floats[];
  private readonly querySlopes: Floats;

  constructor(
    memory: FloatMemory,
    private readonly value: FloatValue,
  ) {
    this.kernels = memory.kernels;
    this.queries = Array.from({ length: MAX_GROUPS }, () => memory.floats(GROUP));
    this.querySlopes = memory.floats(GROUP);
  }

  /** The cross-entropy of the best move, whose slopes are kept at this `weight`. */
  forward(example: Example, block: FloatBlock, weight: number): number {
    const { logits, slopes } = this;
    const { moveCount } = example;
    this.scoreCodes(example, block);
    for (let group = 0; block.main && group < block.groups.length; group++)
      this.addMatches(example, block, block.main.head.hidden, group);
    let total = 0;
    for (let move = 0; move < moveCount; move++) {
      slopes[move] = Math.exp(logits[move] - logits[0]);
      total += slopes[move];
    }
    for (let move = 0; move < moveCount; move++) slopes[move] *= weight / total;
    slopes[0] -= weight;
    return Math.log(total);
  }

  backToHidden(example: Example, block: FloatBlock): void {
    const { kernels, querySlopes } = this;
    const { moves, moveCount, situation } = example;
    const stride = moveLength(example.planes);
    this.backToScores(example, block);
    if (!block.main) return;
    const { hidden, hiddenSlopes } = block.main.head;
    for (let group = 0; group < block.groups.length; group++) {
      const features = this.value.sheets[group].features.address;
      querySlopes.fill(0);
      for (let move = 0; move < moveCount; move++)
        kernels.addScaled(
          querySlopes.address,
          features + moves[move * stride] * POINT_BYTES,
          this.slopes[move],
          GROUP,
        );
      block.groups[group].queries[situation].back(hidden, hiddenSlopes, querySlopes);
    }
  }

  backToFeatures({ moves, moveCount, planes }: Example, block: FloatBlock): void {
    const stride = moveLength(planes);
    for (let group = 0; group < block.groups.length; group++) {
      const { features, slopes } = this.value.sheets[group];
      const query = this.queries[group].address;
      for (let move = 0; move < moveCount; move++) {
        const offset = moves[move * stride] * POINT_BYTES;
        this.kernels.addMoveSlopes(
          features.address + offset,
          slopes.address + offset,
          query,
          this.slopes[move],
        );
      }
    }
  }

  private scoreCodes({ moves, moveCount, planes, situation }: Example, block: FloatBlock): void {
    const { rows } = block.scores;
    const distances = block.distances.values;
    const stride = moveLength(planes);
    const near = situation * 2 * DISTANCES;
    for (let move = 0, at = 0; move < moveCount; move++, at += stride) {
      let logit = distances[near + moves[at + 1]] + distances[near + DISTANCES + moves[at + 2]];
      for (let part = 0; part < 2 * planes; part++)
        logit += rows[moves[at + MOVE_CODES_AT + part] * SCORES_WIDTH + 2 * situation + (part & 1)];
      this.logits[move] = logit;
    }
  }

  private backToScores({ moves, moveCount, planes, situation }: Example, block: FloatBlock): void {
    const rows = block.scores.slopes;
    const distances = block.distances.slopes;
    const stride = moveLength(planes);
    const near = situation * 2 * DISTANCES;
    for (let move = 0, at = 0; move < moveCount; move++, at += stride) {
      const slope = this.slopes[move];
      distances[near + moves[at + 1]] += slope;
      distances[near + DISTANCES + moves[at + 2]] += slope;
      for (let part = 0; part < 2 * planes; part++)
        rows[moves[at + MOVE_CODES_AT + part] * SCORES_WIDTH + 2 * situation + (part & 1)] += slope;
    }
  }

  private addMatches(
    { moves, moveCount, planes, situation }: Example,
    block: FloatBlock,
    hidden: Floats,
    group: number,
  ): void {
    const { kernels } = this;
    const query = this.queries[group];
    const features = this.value.sheets[group].features.address;
    const stride = moveLength(planes);
    block.groups[group].queries[situation].feed(hidden, query);
    for (let lane = 0; lane < GROUP; lane++)
      query[lane] = Math.min(Math.max(query[lane], -QUERY_TOP), QUERY_TOP);
    for (let move = 0; move < moveCount; move++)
      this.logits[move] += kernels.dot(features + moves[move * stride] * POINT_BYTES, query.address, GROUP);
  }
}
