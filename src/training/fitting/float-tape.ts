// The steps of the network in floating point, in the order in which its graph asked for them.
import { GRID_CELLS } from '../../kernels/layout.js';
import { GROUP } from '../../kernels/shape.js';
import type { Operations, Points } from '../../network/graph.js';
import type { FloatInputs } from './float-inputs.js';
import type { FloatMemory, Variable } from './float-memory.js';

export interface Step {
  forward(): void;
  /** Adds to the gradients of whatever the forward read. */
  backward(): void;
}

export interface FeatureMap extends Variable {
  readonly points: Points;
}

/** Adds to a feature map. */
export type Term = (map: Variable) => Step;

export type FloatOperations<Name extends keyof Operations<never, never, never, never>> = Pick<
  Operations<Variable, Term, FeatureMap, Variable>,
  Name
>;

export class Tape {
  private readonly steps: Step[] = [];
  private readonly vectors: Variable[] = [];
  private readonly maps: FeatureMap[] = [];

  constructor(
    readonly memory: FloatMemory,
    readonly inputs: FloatInputs,
  ) {}

  record(step: Step): void {
    this.steps.push(step);
  }

  vector(length: number): Variable {
    const vector = this.memory.variable(length);
    this.vectors.push(vector);
    return vector;
  }

  map(points: Points): FeatureMap {
    const map = { ...this.memory.variable(GRID_CELLS * GROUP), points };
    this.maps.push(map);
    return map;
  }

  forward(): void {
    for (const step of this.steps) step.forward();
  }

  /** Starts from the gradients that the outputs have been given, and leaves those at zero. */
  backward(): void {
    const { steps, memory, inputs } = this;
    for (const { gradient, points } of this.maps)
      memory.kernels.clearMap(gradient.address, inputs.bytes[points]);
    for (let at = steps.length - 1; at >= 0; at--) steps[at].backward();
    for (const { gradient } of this.vectors) gradient.fill(0);
  }
}
