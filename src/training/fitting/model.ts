import { chanceOf, USUAL_DRAW_LOGIT } from '../../eval/evaluator.js';
import type { Weights } from '../../eval/weights.js';
import { seededRandom } from '../../game/random.js';
import { network, type Outputs } from '../../network/graph.js';
import type { Shape } from '../../network/shape.js';
import type { TensorName, Tensors } from '../../network/tensors.js';
import type { Example } from './examples.js';
import { FloatBlock } from './float-block.js';
import { FloatInputs } from './float-inputs.js';
import { FloatMemory, type LearntState, type Variable } from './float-memory.js';
import { Tape } from './float-tape.js';
import type { FloatTensor } from './float-tensors.js';
import { grownBlock } from './growth.js';
import {
  crossEntropyGradient,
  policyLoss,
  relativeError,
  valueGradient,
  valueLoss,
  volatilityGradient,
} from './losses.js';
import { mapOperations } from './map-operations.js';
import { policyOperations } from './policy-operations.js';
import { vectorOperations } from './vector-operations.js';

/** The value and the policy share features, and the policy's gradients are by far the larger. */
const POLICY_WEIGHT = 0.05;
const GLANCE_WEIGHT = 0.5;
const VOLATILITY_WEIGHT = 0.02;
const DRAW_WEIGHT = 0.05;
const LEAK = 0.01;

export interface ModelPlan {
  readonly shape: Shape;
  readonly blocks: number;
  /** Weights of any shape to go on from. Without them, the model starts at random. */
  readonly start?: Weights;
  /** The tensors that learn; by default all. */
  readonly only?: readonly TensorName[];
  readonly seed: number;
  /** 0 makes the gradients exact. */
  readonly leak?: number;
}

/** Cross-entropies, and how many examples each is the sum of. */
export class LossSums {
  value = 0;
  values = 0;
  policy = 0;
  policies = 0;
}

export type FloatOutputs = Outputs<Variable, Variable>;

/** A network that can learn. */
export class Model {
  readonly blocks: readonly FloatBlock[];
  private readonly memory: FloatMemory;
  private readonly inputs: FloatInputs;
  /** For each side to move. */
  private readonly graphs: readonly { tape: Tape; outputs: FloatOutputs }[];
  private readonly tensors: readonly FloatTensor[];
  private readonly learning: readonly FloatTensor[];

  constructor(kernels: WebAssembly.Module, { shape, blocks, start, only, seed, leak = LEAK }: ModelPlan) {
    const random = seededRandom(seed);
    const memory = new FloatMemory(kernels);
    this.memory = memory;
    this.inputs = new FloatInputs(memory);
    this.blocks = Array.from(
      { length: blocks },
      (_, side) => new FloatBlock(memory, side, start ? grownBlock(start, side, shape) : {}, random),
    );
    this.graphs = this.blocks.map((own, side) => {
      const tape = new Tape(memory, this.inputs);
      const operations = {
        ...vectorOperations(tape, own, this.blocks[(side + 1) % blocks], leak),
        ...mapOperations(tape, own),
        ...policyOperations(tape, own),
      };
      return { tape, outputs: network(operations, shape) };
    });
    this.tensors = this.blocks.flatMap((block) => [...block.tensors.values()].flat());
    this.learning = only
      ? this.blocks.flatMap((block) => only.flatMap((name) => block.tensors.get(name) ?? []))
      : this.tensors;
    this.restore({});
  }

  forward(example: Example): FloatOutputs {
    const { tape, outputs } = this.graphs[example.side % this.graphs.length];
    this.inputs.load(example);
    tape.forward();
    return outputs;
  }

  /** Follows `forward`, once the outputs have their gradients. Adds to those of the tensors. */
  backward(): void {
    this.graphs[this.inputs.example.side % this.graphs.length].tape.backward();
  }

  /** Adds an example's losses to the sums. */
  measure(example: Example, sums: LossSums): FloatOutputs {
    const outputs = this.forward(example);
    const { value, policy } = outputs;
    const { winRate, places, shares } = example;
    if (winRate !== undefined) {
      sums.value += valueLoss(value.values[0], winRate);
      sums.values++;
    }
    if (places.length > 0) {
      sums.policy += policyLoss(policy.values, places.length, shares, policy.gradient, POLICY_WEIGHT);
      sums.policies++;
    }
    return outputs;
  }

  /** Measures an example, and adds to the gradients for the next `step`. */
  learn(example: Example, sums: LossSums): void {
    const { value, glance, volatility, draw } = this.measure(example, sums);
    const { winRate, isDrawn } = example;
    if (winRate !== undefined) {
      const logit = value.values[0];
      value.gradient[0] = valueGradient(logit, winRate);
      // The glance learns to foretell the value, which is what the search asks of it.
      glance.gradient[0] = GLANCE_WEIGHT * crossEntropyGradient(glance.values[0], chanceOf(logit));
      volatility.gradient[0] =
        VOLATILITY_WEIGHT * volatilityGradient(volatility.values[0], relativeError(logit, winRate));
    }
    if (isDrawn !== undefined)
      draw.gradient[0] =
        DRAW_WEIGHT * crossEntropyGradient(USUAL_DRAW_LOGIT + draw.values[0], Number(isDrawn));
    this.backward();
  }

  step(rate: number): void {
    for (const tensor of this.learning) tensor.step(rate);
  }

  save(): LearntState {
    return this.memory.save();
  }

  restore(state: LearntState): void {
    this.memory.restore(state);
    for (const tensor of this.tensors) tensor.refresh();
  }

  integers(): Tensors[] {
    return this.blocks.map((block) => block.integers());
  }
}
