import type { FloatKernels } from '../../kernels/floats.js';
import { instantiate } from '../../kernels/kernels.js';
import { MEMORY_BYTES } from '../../kernels/layout.js';

/** `address` repeats `byteOffset`, whose getter is slow. */
export type Floats = Float32Array & { readonly address: number };
export type Words = Uint16Array & { readonly address: number };

/** The parameters lie in four planes this far apart: values, Adam's two averages, and slopes. */
export const PLANE_BYTES = 2 ** 23 + 1024;
const LEARNT_PLANES = 3;
const PLANES_AT = Math.ceil(MEMORY_BYTES / 64) * 64;
const SCRATCH_AT = PLANES_AT + 4 * PLANE_BYTES;
const SCRATCH_BYTES = 2 ** 25;

function padded(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

/** An instance of the kernels with room for a network in floating point. */
export class FloatMemory {
  readonly kernels: FloatKernels;
  private readonly memory: ArrayBuffer;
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

  parameters(length: number): { values: Floats; slopes: Floats } {
    const address = PLANES_AT + this.planeBytes;
    this.planeBytes += padded(4 * length);
    return {
      values: this.floatsAt(address, length),
      slopes: this.floatsAt(address + 3 * PLANE_BYTES, length),
    };
  }

  /** All that has been learnt, as one array. */
  save(): Float32Array {
    const length = this.planeBytes / 4;
    const state = new Float32Array(LEARNT_PLANES * length);
    for (let plane = 0; plane < LEARNT_PLANES; plane++) state.set(this.plane(plane), plane * length);
    return state;
  }

  restore(state: Float32Array): void {
    const length = this.planeBytes / 4;
    for (let plane = 0; plane < LEARNT_PLANES; plane++)
      this.plane(plane).set(state.subarray(plane * length, (plane + 1) * length));
  }

  private plane(index: number): Floats {
    return this.floatsAt(PLANES_AT + index * PLANE_BYTES, this.planeBytes / 4);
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
