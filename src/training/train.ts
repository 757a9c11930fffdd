import { Board } from '../board/board.js';
import { blocksIn, type Weights, weightsNameFor } from '../eval/weights.js';
import { InputError } from '../game/errors.js';
import { type Random, seededRandom, shuffled } from '../game/random.js';
import { parseRule } from '../game/rules.js';
import { BLOCK_SIZE } from '../kernels/shape.js';
import type { SelfPlayData } from './data-file.js';
import { ExampleMaker, type Examples } from './examples.js';
import { PolicyModel } from './policy-model.js';
import { ValueModel } from './value-model.js';
import { Vectors } from './vectors.js';

export interface TrainingOptions {
  readonly epochs: number;
  readonly rate: number;
  readonly seed: number;
  /** Weights to go on from. Without them, training starts at random. */
  readonly start?: Weights;
  readonly onEpoch?: (losses: EpochLosses) => void;
}

export interface Losses {
  readonly value: number;
  readonly policy: number;
}

export interface EpochLosses {
  readonly epoch: number;
  readonly training: Losses;
  readonly heldOut: Losses;
}

interface Model<Example> {
  loss(example: Example, isLearning: boolean): number;
  step(rate: number): void;
}

const BATCH = 512;
/** Whole games are held out, because the positions of one game are much alike. */
const HOLD_OUT_EVERY = 20;
/** The policy is nearly linear, and needs few passes. */
const POLICY_EPOCHS = 3;

/** The mean loss. With `rateAt`, which takes the share of the examples seen, the model learns on the way. */
function pass<Example>(
  model: Model<Example>,
  examples: readonly Example[],
  rateAt?: (share: number) => number,
): number {
  let sum = 0;
  for (let index = 0; index < examples.length; index++) {
    sum += model.loss(examples[index], rateAt !== undefined);
    if (rateAt && ((index + 1) % BATCH === 0 || index === examples.length - 1))
      model.step(rateAt(index / examples.length));
  }
  return sum / examples.length;
}

function examplesOf(files: readonly SelfPlayData[], kernels: WebAssembly.Module): [Examples, Examples] {
  const maker = new ExampleMaker(new Board(kernels));
  const training: Examples = { values: [], policies: [] };
  const heldOut: Examples = { values: [], policies: [] };
  for (const { settings, games } of files) {
    for (const [number, game] of [...games].sort(([a], [b]) => a - b)) {
      maker.add(number % HOLD_OUT_EVERY === 0 ? heldOut : training, settings, game);
    }
  }
  if ([training, heldOut].some(({ values, policies }) => values.length === 0 || policies.length === 0)) {
    throw new InputError('there are too few games to train on');
  }
  return [training, heldOut];
}

/** Only Renju treats the sides differently enough to need a block for each. */
function blocksFor(files: readonly SelfPlayData[]): number {
  const names = new Set(files.map(({ settings }) => weightsNameFor(parseRule(settings.rule))));
  const gomoku = names.has('freestyle') && names.has('standard') ? 1 : 0;
  if (names.size - gomoku > 1)
    throw new InputError(`the data mixes games that cannot share weights: ${[...names].join(', ')}`);
  return names.has('renju') ? 2 : 1;
}

function blockOf(values: Int16Array, index: number): Int16Array {
  return values.subarray(index * BLOCK_SIZE, (index + 1) * BLOCK_SIZE);
}

/** Fits the value network and the policy, and returns their integers. */
export function train(
  files: readonly SelfPlayData[],
  kernels: WebAssembly.Module,
  options: TrainingOptions,
): Int16Array {
  const { epochs, rate, start } = options;
  const random: Random = seededRandom(options.seed);
  const starts = Array.from(
    { length: blocksFor(files) },
    (_, index) => start && blockOf(start.values, index % blocksIn(start)),
  );
  const [training, heldOut] = examplesOf(files, kernels);
  const vectors = new Vectors(kernels);
  const value = new ValueModel(vectors, starts, random);
  const policy = new PolicyModel(vectors, starts);

  for (let epoch = 0; epoch < epochs; epoch++) {
    const rateAt = (share: number): number => rate * (1 - (epoch + share) / epochs);
    const policyShare = Math.min(POLICY_EPOCHS / epochs, 1);
    const policies = shuffled(random, training.policies).slice(
      0,
      Math.ceil(training.policies.length * policyShare),
    );
    const losses = {
      value: pass(value, shuffled(random, training.values), rateAt),
      policy: pass(policy, policies, rateAt),
    };
    const checks = { value: pass(value, heldOut.values), policy: pass(policy, heldOut.policies) };
    options.onEpoch?.({ epoch: epoch + 1, training: losses, heldOut: checks });
  }

  const values = new Int16Array(starts.length * BLOCK_SIZE);
  const blocks = starts.map((_, index) => blockOf(values, index));
  value.writeTo(blocks);
  policy.writeTo(blocks);
  return values;
}
