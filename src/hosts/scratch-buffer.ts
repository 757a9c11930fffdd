/** Reading large files into one buffer. The system's allocator keeps much of what fresh ones would free. */

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** Gives memory of this length. Each call takes back that of the last. */
export type ScratchBuffer = (length: number) => Uint8Array;

export function newScratchBuffer(): ScratchBuffer {
  let buffer = new ArrayBuffer(0);
  return (length) => {
    if (buffer.byteLength < length) buffer = new ArrayBuffer(length);
    return new Uint8Array(buffer, 0, length);
  };
}

export function readInto(scratch: ScratchBuffer, path: string): Uint8Array {
  const file = openSync(path, 'r');
  try {
    const bytes = scratch(fstatSync(file).size);
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
