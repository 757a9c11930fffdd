// The value network in floating point, with its gradients. kernels/assembly/network.ts is the one that plays.
import { hiddenWeightAt } from '../eval/starter.js';
import type { Random } from '../game/random.js';
import { CODES } from '../kernels/patterns.js';
import {
  ACTIVATION_UNIT,
  EMBEDDING_AT,
  GOAL_ROWS,
  HIDDEN,
  HIDDEN_BIAS_AT,
  HIDDEN_CEILING,
  LANE_CEILING,
  LANES,
  OUTPUT_BIAS_AT,
  OUTPUT_WEIGHTS_AT,
  WEIGHT_SHIFT,
} from '../kernels/shape.js';
import { CodeTable } from './code-table.js';
import type { ValueExample } from './examples.js';
import { Parameters, quantised } from './parameters.js';
import type { Floats, Vectors } from './vectors.js';

const INPUTS = 2 * LANES;
const WEIGHT_UNIT = 1 << WEIGHT_SHIFT;
const LANE_TOP = LANE_CEILING / ACTIVATION_UNIT;
const HIDDEN_TOP = HIDDEN_CEILING / ACTIVATION_UNIT;
const EMBEDDING = { width: LANES, fitsQuietCodes: false, sharedPace: 0.03, ownPace: 0.15, ownDecay: 10 };

// The head's parameters: the hidden weights unit by unit, then these.
const HIDDEN_BIASES = INPUTS * HIDDEN;
const OUTPUT_WEIGHTS = HIDDEN_BIASES + HIDDEN;
const OUTPUT_BIAS = OUTPUT_WEIGHTS + HIDDEN;

/** Calls `visit` with each head parameter's index, its place in a block of weights, and its unit there. */
function forEachInHead(visit: (index: number, at: number, unit: number) => void): void {
  for (let unit = 0; unit < HIDDEN; unit++) {
    for (let input = 0; input < INPUTS; input++)
      visit(unit * INPUTS + input, hiddenWeightAt(input, unit), WEIGHT_UNIT);
    visit(HIDDEN_BIASES + unit, HIDDEN_BIAS_AT + unit, ACTIVATION_UNIT);
    visit(OUTPUT_WEIGHTS + unit, OUTPUT_WEIGHTS_AT + unit, WEIGHT_UNIT);
  }
  visit(OUTPUT_BIAS, OUTPUT_BIAS_AT, ACTIVATION_UNIT);
}

/** One block's share of the network. */
class Half {
  readonly embedding: CodeTable;
  readonly goals: Parameters;
  readonly head: Parameters;

  constructor(vectors: Vectors, start: Int16Array | undefined, random: Random) {
    const row = (code: number, lane: number): number =>
      (start?.[EMBEDDING_AT + code * LANES + lane] ?? 0) / ACTIVATION_UNIT;
    this.embedding = new CodeTable(vectors, EMBEDDING, row);
    this.goals = new Parameters(vectors, GOAL_ROWS * LANES);
    this.head = new Parameters(vectors, OUTPUT_BIAS + 1);
    this.goals.values.forEach((_, at, goals) => {
      goals[at] = start ? row(CODES, at) : 0.5;
    });
    forEachInHead((index, at, unit) => {
      this.head.values[index] = start ? start[at] / unit : (2 * random() - 1) * 0.25;
    });
    if (!start) this.embedding.scatter(random, 0.004);
  }

  writeTo(block: Int16Array): void {
    const { embedding, goals, head } = this;
    for (let code = 0; code < CODES; code++) embedding.rowOf(code);
    [...embedding.rows, ...goals.values].forEach((value, at) => {
      block[EMBEDDING_AT + at] = quantised(value, ACTIVATION_UNIT);
    });
    forEachInHead((index, at, unit) => {
      block[at] = quantised(head.values[index], unit);
    });
  }
}

export class ValueModel {
  private readonly halves: Half[];
  private readonly inputs: Floats;
  private readonly hidden = new Float32Array(HIDDEN);
  private readonly inputSlopes: Floats;

  /** One start for each block. Without one, the block starts at random. */
  constructor(
    private readonly vectors: Vectors,
    starts: readonly (Int16Array | undefined)[],
    random: Random,
  ) {
    this.halves = starts.map((start) => new Half(vectors, start, random));
    this.inputs = vectors.allocate(INPUTS);
    this.inputSlopes = vectors.allocate(INPUTS);
  }

  logit(example: ValueExample): number {
    const { inputs, hidden } = this;
    const own = this.halfOf(example.side);
    const head = own.head.values;
    this.accumulate(own, example.own, example.ownGoal, 0);
    this.accumulate(this.halfOf(example.side ^ 1), example.enemy, example.enemyGoal, LANES);
    let output = head[OUTPUT_BIAS];
    for (let unit = 0; unit < HIDDEN; unit++) {
      const sum = head[HIDDEN_BIASES + unit] + this.vectors.dot(head, unit * INPUTS, inputs);
      hidden[unit] = Math.min(Math.max(sum, 0), HIDDEN_TOP);
      output += hidden[unit] * head[OUTPUT_WEIGHTS + unit];
    }
    return output;
  }

  /** The cross-entropy of the win rate. When learning, its gradient is added up too. */
  loss(example: ValueExample, isLearning: boolean): number {
    const logit = this.logit(example);
    if (isLearning) this.addGradient(example, 1 / (1 + Math.exp(-logit)) - example.winRate);
    return Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - logit * example.winRate;
  }

  step(rate: number): void {
    for (const { embedding, goals, head } of this.halves)
      for (const part of [embedding, goals, head]) part.step(rate);
  }

  writeTo(blocks: readonly Int16Array[]): void {
    for (const [index, half] of this.halves.entries()) half.writeTo(blocks[index]);
  }

  private halfOf(side: number): Half {
    return this.halves[side % this.halves.length];
  }

  private accumulate({ embedding, goals }: Half, counts: Uint16Array, goal: number, to: number): void {
    const { inputs } = this;
    const { rows } = embedding;
    for (let lane = 0; lane < LANES; lane++) inputs[to + lane] = goals.values[goal * LANES + lane];
    for (let at = 0; at < counts.length; at += 2) {
      this.vectors.addScaled(inputs, to, rows, embedding.rowOf(counts[at]), counts[at + 1], LANES);
    }
    for (let at = to; at < to + LANES; at++) inputs[at] = Math.min(Math.max(inputs[at], 0), LANE_TOP);
  }

  private addGradient(example: ValueExample, slope: number): void {
    const { inputs, hidden, inputSlopes } = this;
    const own = this.halfOf(example.side);
    const { values, gradient } = own.head;
    inputSlopes.fill(0);
    gradient[OUTPUT_BIAS] += slope;
    for (let unit = 0; unit < HIDDEN; unit++) {
      gradient[OUTPUT_WEIGHTS + unit] += slope * hidden[unit];
      if (hidden[unit] <= 0 || hidden[unit] >= HIDDEN_TOP) continue;
      const unitSlope = slope * values[OUTPUT_WEIGHTS + unit];
      gradient[HIDDEN_BIASES + unit] += unitSlope;
      this.vectors.addScaled(gradient, unit * INPUTS, inputs, 0, unitSlope, INPUTS);
      this.vectors.addScaled(inputSlopes, 0, values, unit * INPUTS, unitSlope, INPUTS);
    }
    for (let input = 0; input < INPUTS; input++)
      if (inputs[input] <= 0 || inputs[input] >= LANE_TOP) inputSlopes[input] = 0;
    this.spread(own, example.own, example.ownGoal, 0);
    this.spread(this.halfOf(example.side ^ 1), example.enemy, example.enemyGoal, LANES);
  }

  private spread({ embedding, goals }: Half, counts: Uint16Array, goal: number, from: number): void {
    const { inputSlopes } = this;
    const { gradient } = embedding;
    for (let lane = 0; lane < LANES; lane++) goals.gradient[goal * LANES + lane] += inputSlopes[from + lane];
    for (let at = 0; at < counts.length; at += 2) {
      this.vectors.addScaled(gradient, counts[at] * LANES, inputSlopes, from, counts[at + 1], LANES);
    }
  }
}
