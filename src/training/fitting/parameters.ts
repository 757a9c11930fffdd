import { WEIGHT_SHIFT } from '../../kernels/shape.js';
import { type FloatMemory, type Floats, PLANE_BYTES } from './float-memory.js';

/** Small enough that no sum in the kernels overflows. */
const LARGEST_WEIGHT = 8191;

export function quantised(value: number, unit: number): number {
  return Math.max(-LARGEST_WEIGHT, Math.min(LARGEST_WEIGHT, Math.round(value * unit)));
}

export interface Learning {
  /** Scales the learning rate. */
  readonly pace: number;
  /** Pulls the values towards 0, by this share of each step's rate. */
  readonly decay: number;
}

/** Numbers to be fitted by Adam, with their slopes. */
export class Parameters {
  readonly values: Floats;
  readonly slopes: Floats;

  constructor(
    protected readonly memory: FloatMemory,
    length: number,
    private readonly learning: Learning,
  ) {
    ({ values: this.values, slopes: this.slopes } = memory.parameters(length));
  }

  /** Moves a run of the values against their slopes, and clears those. */
  step(rate: number, from = 0, length = this.values.length): void {
    const { pace, decay } = this.learning;
    this.memory.kernels.descend(this.values.address + 4 * from, PLANE_BYTES, length, rate * pace, decay);
  }
}

export interface Placing extends Learning {
  readonly length: number;
  readonly unit: number;
  /** Where a value's integer lies in a block of weights. */
  at(index: number): number;
}

export const WEIGHT_UNIT = 1 << WEIGHT_SHIFT;
const STEADY: Learning = { pace: 0.5, decay: 0.01 };
const SLOW_PACE = 0.1;

/** Integers that follow each other in a block. */
export function run(from: number, length: number, unit: number): Placing {
  return { ...STEADY, length, unit, at: (index) => from + index };
}

/** For weights that are few and small, and that everything passes through: at the usual pace they only shake. */
export function slow(placing: Placing): Placing {
  return { ...placing, pace: SLOW_PACE };
}

/** Parameters that each stand for one integer of the weights. */
export class Layer extends Parameters {
  constructor(
    memory: FloatMemory,
    private readonly placing: Placing,
    start: Int16Array,
  ) {
    super(memory, placing.length, placing);
    for (let index = 0; index < placing.length; index++)
      this.values[index] = start[placing.at(index)] / placing.unit;
  }

  writeTo(block: Int16Array): void {
    const { at, unit } = this.placing;
    for (const [index, value] of this.values.entries()) block[at(index)] = quantised(value, unit);
  }
}
