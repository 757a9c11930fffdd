import type { Random } from '../../game/random.js';
import { ACTIVATION_UNIT, HIDDEN_CEILING } from '../../kernels/shape.js';
import { Dense } from './dense.js';
import type { FloatMemory, Floats } from './float-memory.js';
import { Layer, run, slow, WEIGHT_UNIT } from './parameters.js';

const HIDDEN_TOP = HIDDEN_CEILING / ACTIVATION_UNIT;
/** Enough of a slope to bring a dead unit back. */
const LEAK = 0.01;

/** An activation at a limit passes back only the slopes that lead it away from there. */
export function cutOff(slopes: Floats, activations: Floats, top: number): void {
  for (let at = 0; at < slopes.length; at++) {
    if (activations[at] <= 0) slopes[at] = Math.min(slopes[at], 0) * LEAK;
    else if (activations[at] >= top) slopes[at] = Math.max(slopes[at], 0);
  }
}

/** One number from a head's hidden units. In a block, its bias follows its weights from `at`. */
export class FloatOutput {
  private readonly weights: Layer;
  private readonly bias: Layer;

  constructor(
    private readonly memory: FloatMemory,
    private readonly head: Pick<FloatHead, 'hidden' | 'hiddenSlopes'>,
    at: number,
    start: Int16Array,
  ) {
    this.weights = new Layer(memory, slow(run(at, head.hidden.length, WEIGHT_UNIT)), start);
    this.bias = new Layer(memory, run(at + head.hidden.length, 1, ACTIVATION_UNIT), start);
  }

  feed(): number {
    const { hidden } = this.head;
    return (
      this.bias.values[0] +
      this.memory.kernels.dot(hidden.address, this.weights.values.address, hidden.length)
    );
  }

  back(slope: number): void {
    const { hidden, hiddenSlopes } = this.head;
    const { kernels } = this.memory;
    this.bias.slopes[0] += slope;
    kernels.addScaled(this.weights.slopes.address, hidden.address, slope, hidden.length);
    kernels.addScaled(hiddenSlopes.address, this.weights.values.address, slope, hidden.length);
  }

  step(rate: number): void {
    for (const part of [this.weights, this.bias]) part.step(rate);
  }

  writeTo(block: Int16Array): void {
    for (const part of [this.weights, this.bias]) part.writeTo(block);
  }
}

/** A layer of hidden units and the logit that they give. In a block, its four parts follow each other from `at`. */
export class FloatHead {
  /** Of the example in hand. Whatever else reads the units adds to their slopes. */
  readonly hidden: Floats;
  readonly hiddenSlopes: Floats;
  private readonly layer: Dense;
  private readonly output: FloatOutput;

  constructor(
    memory: FloatMemory,
    private readonly inputs: number,
    private readonly units: number,
    at: number,
    start: Int16Array,
  ) {
    this.layer = new Dense(memory, inputs, units, at, start);
    this.hidden = memory.floats(units);
    this.hiddenSlopes = memory.floats(units);
    this.output = new FloatOutput(memory, this, at + (inputs + 1) * units, start);
  }

  /** A unit with no weights would never learn. It gets some, from the first `used` inputs. */
  wake(used: number, random: Random): void {
    const { weights, biases } = this.layer;
    for (let unit = 0; unit < this.units; unit++) {
      const places = Array.from(
        { length: Math.min(used, this.inputs) },
        (_, input) => input * this.units + unit,
      );
      if (places.some((at) => weights.values[at] !== 0)) continue;
      for (const at of places) weights.values[at] = (2 * random() - 1) * 0.15;
      biases.values[unit] = 0.2;
    }
  }

  feed(inputs: Floats): number {
    const { hidden, units } = this;
    this.layer.feed(inputs, hidden);
    for (let unit = 0; unit < units; unit++) hidden[unit] = Math.min(Math.max(hidden[unit], 0), HIDDEN_TOP);
    this.hiddenSlopes.fill(0);
    return this.output.feed();
  }

  /** Takes the slope of the logit back to the inputs. */
  back(slope: number, inputs: Floats, inputSlopes: Floats): void {
    const { hidden, hiddenSlopes } = this;
    this.output.back(slope);
    cutOff(hiddenSlopes, hidden, HIDDEN_TOP);
    this.layer.back(inputs, inputSlopes, hiddenSlopes);
  }

  step(rate: number): void {
    for (const part of [this.layer, this.output]) part.step(rate);
  }

  writeTo(block: Int16Array): void {
    for (const part of [this.layer, this.output]) part.writeTo(block);
  }
}
