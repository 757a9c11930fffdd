/** The nodes of a RenLib file as they lie in it, with their text still in bytes. */

import { InputError } from '../../game/errors.js';
import { FLAG, LABEL_FLAG, MOVE_OF_BYTE, RENLIB_HEADER_BYTES, RENLIB_SIGNATURE } from './layout.js';

export interface RawNode {
  readonly offset: number;
  /** The byte that names its point. */
  readonly code: number;
  readonly flags: number;
  readonly comment?: Uint8Array;
  readonly label?: Uint8Array;
}

/** Set in the last byte of an old-style comment. */
export const OLD_COMMENT_END = 0x80;

const CENTRE_BYTE = 0x78;
const NEWEST_MAJOR_VERSION = 3;

export function hasRenLibHeader(bytes: Uint8Array): boolean {
  return RENLIB_SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** The oldest libraries begin with their first move, `h8`, and flags that are no letter. So can any packed data. */
export function looksLikeBareRenLib(bytes: Uint8Array): boolean {
  const rareFlags = FLAG.labelOnly | FLAG.twoMoreBytes;
  if (bytes[0] !== CENTRE_BYTE || bytes[1] & rareFlags || !bytes.subarray(1, 256).includes(0)) return false;
  // Its first line must be one that can be played.
  const taken = new Set<number>();
  try {
    for (const { code, flags } of rawNodes(bytes)) {
      if (flags & rareFlags || code === 0 || !MOVE_OF_BYTE[code] || taken.has(code)) return false;
      if (flags & FLAG.leaf) break;
      taken.add(code);
    }
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function* rawNodes(bytes: Uint8Array): Generator<RawNode> {
  let next = headerLength(bytes);
  const readText = (): Uint8Array => {
    const end = bytes.indexOf(0, next);
    if (end < 0) throw cutShort(bytes, 'a comment or label has no end');
    const text = bytes.subarray(next, end);
    next += (text.length | 1) + 1;
    return text;
  };
  const readOldText = (): Uint8Array => {
    const length = bytes.subarray(next).findIndex((byte) => byte >= OLD_COMMENT_END) + 1;
    if (length === 0) throw cutShort(bytes, 'a comment has no end');
    const text = bytes.subarray(next, next + length);
    next += length + (length % 2);
    return text;
  };
  // An odd last byte is a stray.
  while (next + 1 < bytes.length) {
    const offset = next;
    const flags = bytes[offset + 1];
    next += flags & FLAG.twoMoreBytes ? 4 : 2;
    if (next > bytes.length) throw cutShort(bytes, 'a node is incomplete');
    const hasLabel = flags & FLAG.twoMoreBytes && bytes[offset + 3] & LABEL_FLAG;
    const comment = flags & FLAG.comment ? readText() : flags & FLAG.oldComment ? readOldText() : undefined;
    yield { offset, code: bytes[offset], flags, comment, label: hasLabel ? readText() : undefined };
  }
}

export function cutShort(bytes: Uint8Array, cause: string): InputError {
  return new InputError(`byte ${bytes.length}: the file is cut short: ${cause}`);
}

function headerLength(bytes: Uint8Array): number {
  if (!hasRenLibHeader(bytes)) return 0;
  if (bytes.length < RENLIB_HEADER_BYTES) throw cutShort(bytes, 'the header is incomplete');
  const [major, minor] = bytes.subarray(RENLIB_SIGNATURE.length);
  if (major > NEWEST_MAJOR_VERSION) {
    throw new InputError(`RenLib version ${major}.${minor} is newer than ${NEWEST_MAJOR_VERSION}.x`);
  }
  return RENLIB_HEADER_BYTES;
}
