import type { Floats, Vectors } from './vectors.js';

const MOMENTUM = 0.9;
const SMOOTHING = 0.995;
const EPSILON = 1e-8;

/** Numbers to be fitted, with their gradient and the state of Adam. */
export class Parameters {
  readonly values: Floats;
  readonly gradient: Floats;
  private readonly mean: Float32Array;
  private readonly variance: Float32Array;
  private steps = 0;

  /** `pace` scales the learning rate. `decay` pulls the values towards 0, by that share of each step's rate. */
  constructor(
    vectors: Vectors,
    length: number,
    private readonly pace = 1,
    private readonly decay = 0,
  ) {
    this.values = vectors.allocate(length);
    this.gradient = vectors.allocate(length);
    this.mean = new Float32Array(length);
    this.variance = new Float32Array(length);
  }

  /** Moves against the gradient, and clears it. */
  step(rate: number): void {
    const { values, gradient, mean, variance } = this;
    this.steps++;
    const stride = (rate * this.pace * Math.sqrt(1 - SMOOTHING ** this.steps)) / (1 - MOMENTUM ** this.steps);
    const kept = 1 - rate * this.pace * this.decay;
    for (let index = 0; index < values.length; index++) {
      const slope = gradient[index];
      if (slope === 0) continue;
      mean[index] += (slope - mean[index]) * (1 - MOMENTUM);
      variance[index] += (slope * slope - variance[index]) * (1 - SMOOTHING);
      values[index] = values[index] * kept - (stride * mean[index]) / (Math.sqrt(variance[index]) + EPSILON);
      gradient[index] = 0;
    }
  }
}

/** Small enough that no sum in the kernels overflows. */
const LARGEST_WEIGHT = 8191;

export function quantised(value: number, unit: number): number {
  return Math.max(-LARGEST_WEIGHT, Math.min(LARGEST_WEIGHT, Math.round(value * unit)));
}
