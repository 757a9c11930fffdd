// Version 1 of the weights is today's base, but for the row of a stone and the padding.
import { CODES } from '../kernels/patterns.js';
import { BASE_END, BASE_SIZE, LANES } from '../kernels/shape.js';

export const FIRST_BLOCK_SIZE = (BASE_END - LANES + 31) & ~31;

/** The same network in today's layout. It gives the same numbers. */
export function fromFirstVersion(old: Int16Array): Int16Array {
  const blocks = old.length / FIRST_BLOCK_SIZE;
  const values = new Int16Array(blocks * BASE_SIZE);
  for (let index = 0; index < blocks; index++) {
    const block = old.subarray(index * FIRST_BLOCK_SIZE, (index + 1) * FIRST_BLOCK_SIZE);
    values.set(block.subarray(0, CODES * LANES), index * BASE_SIZE);
    values.set(block.subarray(CODES * LANES), index * BASE_SIZE + (CODES + 1) * LANES);
  }
  return values;
}
