import { instantiate, type Kernels } from '../../kernels/kernels.js';
import { MOVE_LISTS } from '../../kernels/layout.js';

/** SIMD arithmetic on floats. It has an instance of the kernels to itself, and keeps them where the moves would go. */
export class Vectors {
  private readonly kernels: Kernels;
  private readonly memory: ArrayBuffer;
  private free = MOVE_LISTS;

  constructor(module: WebAssembly.Module) {
    ({ kernels: this.kernels, memory: this.memory } = instantiate(module));
  }

  /** The other methods take only arrays that were made here. */
  allocate(length: number): Float32Array {
    const floats = new Float32Array(this.memory, this.free, length);
    this.free += Math.ceil(floats.byteLength / 64) * 64;
    return floats;
  }

  addScaled(
    to: Float32Array,
    toAt: number,
    from: Float32Array,
    fromAt: number,
    scale: number,
    length: number,
  ): void {
    this.kernels.addScaled(to.byteOffset + 4 * toAt, from.byteOffset + 4 * fromAt, scale, length);
  }

  /** Of all of `right`, with as much of `left` from `leftAt`. */
  dot(left: Float32Array, leftAt: number, right: Float32Array): number {
    return this.kernels.dot(left.byteOffset + 4 * leftAt, right.byteOffset, right.length);
  }
}
