// The move policy in floating point: a move's logit is a sum of scores for its codes and its distances.
import { MAX_CELLS } from '../kernels/layout.js';
import { CODES } from '../kernels/patterns.js';
import {
  DISTANCES,
  ENEMY_CODE_AT,
  LAST_DISTANCE_AT,
  OWN_CODE_AT,
  POLICY_AT,
  POLICY_SIZE,
  POLICY_UNIT,
  SITUATIONS,
} from '../kernels/shape.js';
import { CodeTable } from './code-table.js';
import type { PolicyExample } from './examples.js';
import { Parameters, quantised } from './parameters.js';
import type { Vectors } from './vectors.js';

/** A code's row holds, for each situation, its score as the mover's and as the opponent's. */
const LANES_USED = 2 * SITUATIONS;
const SCORES = { width: 8, fitsQuietCodes: true, sharedPace: 2, ownPace: 3, ownDecay: 0.5 };
const DISTANCE_PACE = 4;

function codeAt(code: number, lane: number): number {
  return POLICY_AT + (lane >> 1) * POLICY_SIZE + (lane & 1 ? ENEMY_CODE_AT : OWN_CODE_AT) + code;
}

function distanceAt(index: number): number {
  return (
    POLICY_AT +
    Math.floor(index / (2 * DISTANCES)) * POLICY_SIZE +
    LAST_DISTANCE_AT +
    (index % (2 * DISTANCES))
  );
}

interface Half {
  readonly codes: CodeTable;
  readonly distances: Parameters;
}

export class PolicyModel {
  private readonly halves: Half[];
  private readonly odds = new Float64Array(MAX_CELLS);

  constructor(vectors: Vectors, starts: readonly (Int16Array | undefined)[]) {
    this.halves = starts.map((start) => {
      const read = (at: number): number => (start?.[at] ?? 0) / POLICY_UNIT;
      const distances = new Parameters(vectors, SITUATIONS * 2 * DISTANCES, DISTANCE_PACE);
      distances.values.set(distances.values.map((_, index) => read(distanceAt(index))));
      return {
        codes: new CodeTable(vectors, SCORES, (code, lane) =>
          lane < LANES_USED ? read(codeAt(code, lane)) : 0,
        ),
        distances,
      };
    });
  }

  /** The cross-entropy of the best move. When learning, its gradient is added up too. */
  loss(example: PolicyExample, isLearning: boolean): number {
    const { side, situation, moves, planes } = example;
    const { codes, distances } = this.halves[side % this.halves.length];
    const { odds } = this;
    const stride = 2 + 2 * planes;
    const near = situation * 2 * DISTANCES;
    let total = 0;
    for (let at = 0, move = 0; at < moves.length; at += stride, move++) {
      let logit = distances.values[near + moves[at]] + distances.values[near + DISTANCES + moves[at + 1]];
      for (let part = 2; part < stride; part++)
        logit += codes.rows[codes.rowOf(moves[at + part]) + 2 * situation + (part & 1)];
      odds[move] = Math.exp(logit);
      total += odds[move];
    }
    for (let at = 0, move = 0; isLearning && at < moves.length; at += stride, move++) {
      const slope = odds[move] / total - (move === 0 ? 1 : 0);
      distances.gradient[near + moves[at]] += slope;
      distances.gradient[near + DISTANCES + moves[at + 1]] += slope;
      for (let part = 2; part < stride; part++)
        codes.gradient[moves[at + part] * SCORES.width + 2 * situation + (part & 1)] += slope;
    }
    return Math.log(total / odds[0]);
  }

  step(rate: number): void {
    for (const { codes, distances } of this.halves) for (const part of [codes, distances]) part.step(rate);
  }

  writeTo(blocks: readonly Int16Array[]): void {
    this.halves.forEach(({ codes, distances }, half) => {
      for (let code = 0; code < CODES; code++) {
        const row = codes.rowOf(code);
        for (let lane = 0; lane < LANES_USED; lane++)
          blocks[half][codeAt(code, lane)] = quantised(codes.rows[row + lane], POLICY_UNIT);
      }
      for (const [index, value] of distances.values.entries())
        blocks[half][distanceAt(index)] = quantised(value, POLICY_UNIT);
    });
  }
}
