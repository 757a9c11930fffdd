import { instantiate, type Kernels } from '../kernels/kernels.js';
import { MOVE_LISTS } from '../kernels/layout.js';

/** `address` repeats `byteOffset`, whose getter is slow. */
export type Floats = Float32Array & { readonly address: number };

/** SIMD arithmetic on floats. It has an instance of the kernels to itself, and keeps them where the moves would go. */
export class Vectors {
  private readonly kernels: Kernels;
  private readonly memory: ArrayBuffer;
  private free = MOVE_LISTS;

  constructor(module: WebAssembly.Module) {
    ({ kernels: this.kernels, memory: this.memory } = instantiate(module));
  }

  allocate(length: number): Floats {
    const floats = Object.assign(new Float32Array(this.memory, this.free, length), { address: this.free });
    this.free += Math.ceil(floats.byteLength / 64) * 64;
    return floats;
  }

  addScaled(to: Floats, toAt: number, from: Floats, fromAt: number, scale: number, length: number): void {
    this.kernels.addScaled(to.address + 4 * toAt, from.address + 4 * fromAt, scale, length);
  }

  /** Of all of `right`, with as much of `left` from `leftAt`. */
  dot(left: Floats, leftAt: number, right: Floats): number {
    return this.kernels.dot(left.address + 4 * leftAt, right.address, right.length);
  }
}
