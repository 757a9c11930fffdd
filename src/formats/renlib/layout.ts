import type { Move, Point, Size } from '../../game/types.js';

export const RENLIB_SIZE: Size = { width: 15, height: 15 };

/** `FF`, the name, `FF`. The version and ten more `FF` follow. */
export const RENLIB_SIGNATURE: readonly number[] = [0xff, ...new TextEncoder().encode('RenLib'), 0xff];
export const RENLIB_HEADER_BYTES = 20;

/** The second byte of a node. */
export const FLAG = {
  siblingFollows: 0x80,
  leaf: 0x40,
  oldComment: 0x20,
  marked: 0x10,
  comment: 0x08,
  start: 0x04,
  labelOnly: 0x02,
  twoMoreBytes: 0x01,
} as const;

/** In the last of the two more bytes. */
export const LABEL_FLAG = 0x01;

/** Parts a comment's title from its body. */
export const TITLE_END = '\b';

export function byteOfMove(move: Move): number {
  return move === 'pass' ? 0 : 16 * move.y + move.x + 1;
}

/** Indexed by a node's first byte, so that a million nodes share 225 points. */
export const MOVE_OF_BYTE: readonly (Move | undefined)[] = Array.from({ length: 256 }, (_, byte) => {
  const point: Point = { x: (byte - 1) & 15, y: (byte - 1) >> 4 };
  if (byte === 0) return 'pass';
  return point.x < RENLIB_SIZE.width && point.y < RENLIB_SIZE.height ? point : undefined;
});
