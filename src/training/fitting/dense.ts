import { layerWeightAt } from '../../eval/blocks.js';
import { ACTIVATION_UNIT } from '../../kernels/shape.js';
import type { FloatMemory, Floats } from './float-memory.js';
import { Layer, run, WEIGHT_UNIT } from './parameters.js';

/**
 * A fully connected layer. Its inputs are never negative, so a plain step would shift every unit's sum at once,
 * and half of the units would die. It therefore learns as if each input's mean in the batch had been taken off.
 */
export class Dense {
  readonly weights: Layer;
  readonly biases: Layer;
  private readonly means: Floats;
  private examples = 0;

  /** In a block, its biases follow its weights from `at`. Here the weights have a row for each input. */
  constructor(
    private readonly memory: FloatMemory,
    private readonly inputs: number,
    private readonly units: number,
    at: number,
    start: Int16Array,
  ) {
    const weightAt = (index: number): number =>
      at + layerWeightAt(inputs, Math.floor(index / units), index % units);
    this.weights = new Layer(memory, { ...run(at, inputs * units, WEIGHT_UNIT), at: weightAt }, start);
    this.biases = new Layer(memory, run(at + inputs * units, units, ACTIVATION_UNIT), start);
    this.means = memory.floats(inputs);
  }

  feed(inputs: Floats, outputs: Floats): void {
    outputs.set(this.biases.values);
    this.memory.kernels.feedLayer(
      inputs.address,
      this.inputs,
      this.weights.values.address,
      outputs.address,
      this.units,
    );
  }

  /** Adds to its own slopes and to its inputs'. */
  back(inputs: Floats, inputSlopes: Floats, outputSlopes: Floats): void {
    const { kernels } = this.memory;
    const { values, slopes } = this.weights;
    this.examples++;
    kernels.addScaled(this.means.address, inputs.address, 1, this.inputs);
    kernels.addScaled(this.biases.slopes.address, outputSlopes.address, 1, this.units);
    kernels.backLayer(
      inputs.address,
      inputSlopes.address,
      this.inputs,
      values.address,
      slopes.address,
      outputSlopes.address,
      this.units,
    );
  }

  step(rate: number): void {
    const { weights, biases, means, units } = this;
    const { kernels } = this.memory;
    if (this.examples === 0) return;
    const forEachRow = (visit: (offset: number, mean: number) => void): void => {
      for (let input = 0; input < means.length; input++)
        visit(4 * input * units, means[input] / this.examples);
    };
    const shiftBiases = (sign: number): void =>
      forEachRow((row, mean) =>
        kernels.addScaled(biases.values.address, weights.values.address + row, sign * mean, units),
      );

    forEachRow((row, mean) =>
      kernels.addScaled(weights.slopes.address + row, biases.slopes.address, -mean, units),
    );
    shiftBiases(1);
    weights.step(rate);
    biases.step(rate);
    shiftBiases(-1);
    means.fill(0);
    this.examples = 0;
  }

  writeTo(block: Int16Array): void {
    this.weights.writeTo(block);
    this.biases.writeTo(block);
  }
}
