import { blockSizeOf, reshaped, type Shape } from '../../eval/blocks.js';
import { blockOf, type Weights } from '../../eval/weights.js';
import { seededRandom } from '../../game/random.js';
import type { Example, RowsSeen } from './examples.js';
import { FloatBlock } from './float-block.js';
import { FloatMemory } from './float-memory.js';
import { FloatPolicy } from './float-policy.js';
import { FloatValue } from './float-value.js';

/** The value and the policy share features, and the policy's slopes are by far the larger. */
const POLICY_WEIGHT = 0.05;
const GLANCE_WEIGHT = 0.5;
const VOLATILITY_WEIGHT = 0.02;
/** The mean distance, in logits, from a value to its target at a volatility of 0. */
const USUAL_ERROR = 0.7;
/** Beyond this logit a game is as good as decided, and no error counts. */
const SURE = 3;
/** Without it, the volatility of a decided game would fall for ever. */
const LEAST_ERROR = 0.1;

function chanceOf(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Of the likelihood of a value's error, were errors spread exponentially around it. */
function volatilitySlope(volatility: number, logit: number, winRate: number): number {
  const clipped = (some: number): number => Math.min(Math.max(some, -SURE), SURE);
  const error = LEAST_ERROR + Math.abs(clipped(Math.log(winRate / (1 - winRate))) - clipped(logit));
  return Math.max(1 - error / (USUAL_ERROR * Math.exp(volatility)), -SURE);
}

export interface ModelPlan {
  readonly shape: Shape;
  readonly blocks: number;
  /** Weights of any shape to go on from. Without them, the model starts at random. */
  readonly start?: Weights;
  readonly seed: number;
}

/** Cross-entropies, and how many examples each is the sum of. */
export class LossSums {
  value = 0;
  values = 0;
  policy = 0;
  policies = 0;
}

/** A network that can learn. */
export class Model {
  readonly memory: FloatMemory;
  readonly policy: FloatPolicy;
  readonly value: FloatValue;
  private readonly blocks: readonly FloatBlock[];
  private readonly shape: Shape;

  constructor(kernels: WebAssembly.Module, { shape, blocks, start, seed }: ModelPlan) {
    const random = seededRandom(seed);
    this.shape = shape;
    this.memory = new FloatMemory(kernels);
    this.value = new FloatValue(this.memory, shape);
    this.policy = new FloatPolicy(this.memory, this.value);
    this.blocks = Array.from(
      { length: blocks },
      (_, side) =>
        new FloatBlock(
          this.memory,
          shape,
          start && reshaped(blockOf(start, side), start.shape, shape),
          random,
        ),
    );
  }

  /** Names the rows that the coming examples read, unless that is all. Call it after the memory is restored. */
  use(seen?: RowsSeen): void {
    for (const block of this.blocks) block.use(seen);
  }

  /** Adds an example's losses to the sums and, when learning, its slopes to the parameters'. */
  study(example: Example, sums: LossSums, isLearning: boolean): void {
    const { value, policy, blocks } = this;
    const { side, winRate, hasValue } = example;
    const own = blocks[side % blocks.length];
    const enemy = blocks[(side ^ 1) % blocks.length];
    const hasPolicy = example.moveCount > 0;
    value.forward(example, own, enemy);
    const { logit, glanced } = value;
    if (hasValue) {
      sums.value += Math.max(logit, 0) + Math.log1p(Math.exp(-Math.abs(logit))) - logit * winRate;
      sums.values++;
    }
    if (hasPolicy) {
      sums.policy += policy.forward(example, own, POLICY_WEIGHT);
      sums.policies++;
    }
    if (!isLearning) return;
    if (hasPolicy) policy.backToHidden(example, own);
    if (hasValue)
      own.main?.volatility.back(VOLATILITY_WEIGHT * volatilitySlope(value.volatility, logit, winRate));
    // The glance learns to foretell the main head, which is what the search asks of it.
    const rate = chanceOf(logit);
    const glanceSlope = own.main ? GLANCE_WEIGHT * (chanceOf(glanced) - rate) : rate - winRate;
    value.backToFeatures(hasValue ? glanceSlope : 0, hasValue ? rate - winRate : 0, own);
    if (hasPolicy) policy.backToFeatures(example, own);
    value.backToCodes(example, own, enemy);
  }

  step(rate: number): void {
    for (const block of this.blocks) block.step(rate);
  }

  integers(): Int16Array {
    const size = blockSizeOf(this.shape);
    const values = new Int16Array(this.blocks.length * size);
    for (const [side, block] of this.blocks.entries()) block.writeTo(values.subarray(side * size));
    return values;
  }
}
