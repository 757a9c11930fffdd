/** The ways in which a log marks where each record ends. */

import { checksum } from '../../eval/checksum.js';

export interface Framing {
  /** The length of whatever comes before the first record. */
  readonly headerBytes: number;
  frame(body: Uint8Array): Buffer;
  /** The record that the bytes start with, and its length in them. `torn` if they end within it. */
  unframe(bytes: Buffer): { readonly body: Buffer; readonly length: number } | 'torn' | 'damaged';
}

const NEWLINE = 10;
/** Near the longest string that V8 makes. */
const MAX_LINE_BYTES = 2 ** 28;

export const LINES: Framing = {
  headerBytes: 0,
  frame: (body) => Buffer.concat([body, Uint8Array.of(NEWLINE)]),
  unframe(bytes) {
    const end = bytes.indexOf(NEWLINE);
    if (end >= 0) return { body: bytes.subarray(0, end), length: end + 1 };
    return bytes.length < MAX_LINE_BYTES ? 'torn' : 'damaged';
  },
};

const PREFIX_BYTES = 8;

/** Each record is its length, its checksum and its bytes. Both numbers have 32 bits and are little-endian. */
export function checksummed(headerBytes: number, maxBodyBytes: number): Framing {
  return {
    headerBytes,
    frame(body) {
      const prefix = Buffer.alloc(PREFIX_BYTES);
      prefix.writeUInt32LE(body.length, 0);
      prefix.writeUInt32LE(checksum(body), 4);
      return Buffer.concat([prefix, body]);
    },
    unframe(bytes) {
      if (bytes.length < PREFIX_BYTES) return 'torn';
      if (bytes.readUInt32LE(0) > maxBodyBytes) return 'damaged';
      const length = PREFIX_BYTES + bytes.readUInt32LE(0);
      if (length > bytes.length) return 'torn';
      const body = bytes.subarray(PREFIX_BYTES, length);
      return checksum(body) === bytes.readUInt32LE(4) ? { body, length } : 'damaged';
    },
  };
}
