// A block of an earlier version is today's with a part left out. With zeros there, it gives the same numbers.
import { CODES } from '../kernels/patterns.js';
import { DEEP_AT, GROUPS_AT, LANES } from '../kernels/shape.js';
import type { Shape } from './blocks.js';

export interface Gap {
  readonly at: number;
  readonly length: number;
}

export function gapIn(version: number, shape: Shape): Gap {
  // The row of a stone.
  if (version < 2) return { at: CODES * LANES, length: LANES };
  // The main head's second layer, and the volatility.
  if (version < 3 && shape.channels > 0) return { at: DEEP_AT, length: GROUPS_AT - DEEP_AT };
  return { at: 0, length: 0 };
}

export function withGapFilled(old: Int16Array, blocks: number, { at, length }: Gap): Int16Array {
  if (length === 0) return old;
  const oldSize = old.length / blocks;
  const values = new Int16Array(blocks * (oldSize + length));
  for (let index = 0; index < blocks; index++) {
    const block = old.subarray(index * oldSize, (index + 1) * oldSize);
    const start = index * (oldSize + length);
    values.set(block.subarray(0, at), start);
    values.set(block.subarray(at), start + at + length);
  }
  return values;
}
