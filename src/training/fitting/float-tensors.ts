// The tensors in floating point, and how each kind of them learns.
import type { Random } from '../../game/random.js';
import { ACTIVATION_UNIT } from '../../kernels/shape.js';
import type { TensorSpec } from '../../network/tensors.js';
import { factorsAmong } from './factors.js';
import type { FloatMemory, Floats, Parameters, Variable, Words } from './float-memory.js';

/** Its values are those that the graph reads. */
export interface FloatTensor extends Variable {
  /** Call it when the parameters have changed. */
  refresh(): void;
  step(rate: number): void;
  integers(): Int16Array;
}

export interface Origin {
  /** Of its parameters in a saved state. */
  readonly name: string;
  readonly spec: TensorSpec;
  readonly start: Int16Array;
  readonly random: Random;
}

/** Small enough that no sum in the kernels overflows. */
const LARGEST_WEIGHT = 8191;

function quantised(value: number, unit: number): number {
  return Math.max(-LARGEST_WEIGHT, Math.min(LARGEST_WEIGHT, Math.round(value * unit)));
}

function noise(random: Random, spread = 0): number {
  return (2 * random() - 1) * spread;
}

/**
 * A matrix is what it started from plus what it has learnt, rounded as the kernels will read it. With `sharing`, each
 * row also has the factors that it shares with like rows.
 */
export class FloatTable implements FloatTensor {
  readonly values: Floats;
  readonly gradient: Floats;
  private readonly spec: TensorSpec;
  private readonly start: Float32Array;
  private readonly own: Parameters;
  private readonly shared?: { parameters: Parameters; factors: Words; rows: number; each: number };

  constructor(
    private readonly memory: FloatMemory,
    { name, spec, start, random }: Origin,
  ) {
    const { mean = 0, spread } = (!start.some(Boolean) && spec.initial) || {};
    this.spec = spec;
    this.start = new Float32Array(start).map((value) => mean + value / spec.unit);
    this.values = memory.floats(start.length);
    this.own = memory.parameters(name, start.length, spec);
    this.gradient = this.own.gradient;
    if (!spec.sharing) return;
    const { count, entries } = factorsAmong(spec.sharing.among);
    const parameters = memory.parameters(`${name}.shared`, count * spec.columns, {
      ...spec.sharing,
      decay: 0,
    });
    parameters.values.set(parameters.values.map(() => noise(random, spread)));
    const each = entries[0].length - 1;
    this.shared = {
      parameters,
      factors: memory.words(entries.length * (1 + each)),
      rows: entries.length,
      each,
    };
    for (const [index, entry] of entries.entries()) this.shared.factors.set(entry, index * (1 + each));
  }

  /** Makes a matrix with no sharing start with these values. */
  assign(values: Float32Array): void {
    this.own.values.set(values.map((value, at) => value - this.start[at]));
  }

  /** Sets what it has learnt. */
  assignParts(own: Float32Array, shared: Float32Array): void {
    this.own.values.set(own);
    this.shared?.parameters.values.set(shared);
  }

  refresh(): void {
    const { values, shared, spec } = this;
    const { kernels } = this.memory;
    values.set(this.start);
    kernels.addScaled(values.address, this.own.values.address, 1, values.length);
    if (shared) {
      const { parameters, factors, rows, each } = shared;
      kernels.addFactors(
        values.address,
        parameters.values.address,
        spec.columns,
        factors.address,
        rows,
        each,
      );
    }
    kernels.roundAll(values.address, values.length, spec.unit);
  }

  step(rate: number): void {
    if (this.shared) {
      const { parameters, factors, rows, each } = this.shared;
      const [from, to] = [this.gradient.address, parameters.gradient.address];
      this.memory.kernels.shareGradients(from, to, this.spec.columns, factors.address, rows, each);
      parameters.step(rate);
    }
    this.own.step(rate);
    this.refresh();
  }

  integers(): Int16Array {
    return new Int16Array(this.values.map((value) => quantised(value, this.spec.unit)));
  }
}

/**
 * A dense layer, with a row for each unit and then its biases. Its inputs are never negative, so a plain step would
 * shift every unit's sum at once, and half of the units would die. It therefore learns as if each input's mean in the
 * batch had been taken off.
 */
export class FloatLayer implements FloatTensor {
  readonly values: Floats;
  readonly gradient: Floats;
  readonly room: number;
  readonly units: number;
  private readonly parameters: Parameters;
  private readonly unit: number;
  private readonly inputSums: Floats;
  private examples = 0;

  /** Only the first `inputs` of its rows are in use. */
  constructor(
    private readonly memory: FloatMemory,
    { name, spec, start, random }: Origin,
    inputs: number,
  ) {
    this.room = spec.rows - 1;
    this.units = spec.columns;
    this.unit = spec.unit;
    this.inputSums = memory.floats(this.room);
    this.parameters = memory.parameters(name, start.length, spec);
    ({ values: this.values, gradient: this.gradient } = this.parameters);
    for (const [at, value] of start.entries()) this.values[this.indexOf(at)] = value / this.unitOf(at);
    for (let unit = 0; unit < this.units && spec.initial; unit++) {
      const row = this.values.subarray(unit * this.room, unit * this.room + inputs);
      if (row.some(Boolean)) continue;
      row.set(row.map(() => noise(random, spec.initial?.spread)));
      this.values[this.units * this.room + unit] = spec.initial.mean ?? 0;
    }
  }

  /** Counts the inputs of an example that it learns from. */
  note(inputs: Floats): void {
    this.memory.kernels.addScaled(this.inputSums.address, inputs.address, 1, inputs.length);
    this.examples++;
  }

  refresh(): void {}

  step(rate: number): void {
    const { room, units, inputSums, gradient, examples } = this;
    if (examples === 0) return;
    for (let unit = 0; unit < units; unit++) {
      const share = gradient[units * room + unit] / examples;
      this.memory.kernels.addScaled(gradient.address + 4 * unit * room, inputSums.address, -share, room);
    }
    this.shiftBiases(1 / examples);
    this.parameters.step(rate);
    this.shiftBiases(-1 / examples);
    inputSums.fill(0);
    this.examples = 0;
  }

  integers(): Int16Array {
    return Int16Array.from(this.values, (_, at) => quantised(this.values[this.indexOf(at)], this.unitOf(at)));
  }

  private shiftBiases(scale: number): void {
    const { room, units, values, inputSums } = this;
    for (let unit = 0; unit < units; unit++)
      values[units * room + unit] +=
        scale * this.memory.kernels.dot(values.address + 4 * unit * room, inputSums.address, room);
  }

  /** Where the tensor's integer `at` lies among the floats. */
  private indexOf(at: number): number {
    const { room, units } = this;
    return at < room * units ? (at % units) * room + Math.floor(at / units) : at;
  }

  private unitOf(at: number): number {
    return at < this.room * this.units ? this.unit : ACTIVATION_UNIT;
  }
}
