/** Reading large files into one buffer. The system's allocator keeps much of what fresh ones would free. */

import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** Gives memory of this length. Each call takes back that of the last. */
export type ScratchBuffer = (length: number) => Uint8Array;

/** Room that is never written costs nothing, where a buffer that is outgrown lingers. */
export function newScratchBuffer(room = 0): ScratchBuffer {
  let buffer = new ArrayBuffer(room);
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
