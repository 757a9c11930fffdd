import type { FloatKernels } from '../../kernels/floats.js';
import { instantiate } from '../../kernels/kernels.js';
import { MEMORY_BYTES } from '../../kernels/layout.js';
import type { Learning } from '../../network/tensors.js';

/** `address` repeats `byteOffset`, whose getter is slow. */
export type Floats = Float32Array & { readonly address: number };
export type Words = Uint16Array & { readonly address: number };

/** Numbers in the graph, and the loss's gradient by them. */
export interface Variable {
  readonly values: Floats;
  readonly gradient: Floats;
}

/** A variable that Adam fits. A step moves it against its gradient, and clears that. */
export interface Parameters extends Variable {
  step(rate: number): void;
}

/** Each run of parameters by name: its values, then Adam's mean gradients, then their mean squares. */
export type LearntState = Readonly<Record<string, Float32Array>>;
export const LEARNT_PLANES = 3;

/** The parameters lie in four planes this far apart: those of a `LearntState`, and then the gradients. */
const PLANE_BYTES = 2 ** 25 + 1024;
const PLANES_AT = Math.ceil(MEMORY_BYTES / 64) * 64;
const SCRATCH_AT = PLANES_AT + 4 * PLANE_BYTES;
const SCRATCH_BYTES = 2 ** 26;

function padded(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** An instance of the kernels with room for a network in floating point. */
export class FloatMemory {
  readonly kernels: FloatKernels;
  private readonly memory: ArrayBuffer;
  private readonly named = new Map<string, Floats>();
  private planeBytes = 0;
  private free = SCRATCH_AT;

  constructor(module: WebAssembly.Module) {
    const { kernels, memory } = instantiate<FloatKernels>(module, SCRATCH_AT + SCRATCH_BYTES);
    this.kernels = kernels;
    this.memory = memory;
  }

  floats(length: number): Floats {
    return this.floatsAt(this.take(4 * length), length);
  }

  words(length: number): Words {
    const address = this.take(2 * length);
    return Object.assign(new Uint16Array(this.memory, address, length), { address });
  }

  variable(length: number): Variable {
    return { values: this.floats(length), gradient: this.floats(length) };
  }

  parameters(name: string, length: number, { rateScale, decay }: Learning): Parameters {
    const values = this.floatsAt(PLANES_AT + this.planeBytes, length);
    this.planeBytes += padded(4 * length);
    if (this.planeBytes > PLANE_BYTES) throw new RangeError(`the trainer has no room for ${name}`);
    this.named.set(name, values);
    return {
      values,
      gradient: this.planeOf(values, LEARNT_PLANES),
      step: (rate) => this.kernels.descend(values.address, PLANE_BYTES, length, rate * rateScale, decay),
    };
  }

  save(): LearntState {
    const saved = [...this.named].map(([name, values]) => {
      const planes = new Float32Array(LEARNT_PLANES * values.length);
      for (let plane = 0; plane < LEARNT_PLANES; plane++)
        planes.set(this.planeOf(values, plane), plane * values.length);
      return [name, planes];
    });
    return Object.fromEntries(saved);
  }

  /** Parameters that the state lacks stay as they are. */
  restore(state: LearntState): void {
    for (const [name, values] of this.named) {
      const { length } = values;
      for (let plane = 0; plane < LEARNT_PLANES && state[name]; plane++)
        this.planeOf(values, plane).set(state[name].subarray(plane * length, (plane + 1) * length));
    }
  }

  private planeOf(values: Floats, plane: number): Floats {
    return this.floatsAt(values.address + plane * PLANE_BYTES, values.length);
  }

  private take(bytes: number): number {
    const address = this.free;
    this.free += padded(bytes);
    return address;
  }

  private floatsAt(address: number, length: number): Floats {
    return Object.assign(new Float32Array(this.memory, address, length), { address });
  }
}
