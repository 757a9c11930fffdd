import { InputError } from '../game/errors.js';
import { RENJU } from '../game/rules.js';
import type { Move } from '../game/types.js';
import { addLine, emptyRecord } from '../record/draft.js';
import type { GameRecord } from '../record/record.js';
import type { ReadOptions } from './collection.js';
import { RENLIB_SIZE } from './renlib/layout.js';

const SIDE = RENLIB_SIZE.width;
const POINTS = SIDE * SIDE;
const WHITE_SPACE = [0x09, 0x0a, 0x0d];

/** Text can have the right length by chance, but it repeats its characters and a game does not repeat points. */
export function looksLikeBinaryPos(bytes: Uint8Array): boolean {
  const [count] = bytes;
  if (count > 0 && count < 0x20 && !WHITE_SPACE.includes(count)) return bytes.length <= POINTS + 1;
  if (count > POINTS || bytes.length !== count + 1) return false;
  const points = bytes.subarray(1).filter((byte) => byte < POINTS);
  const isMoveText = /^\s*(?:[a-z]\d\d?[\s,]*)+$/i.test(String.fromCharCode(...bytes));
  return new Set(points).size === points.length && !isMoveText;
}

/** A count, then `15 * y + x` for each move, as RenLib has it. */
export function readBinaryPos(bytes: Uint8Array, options: ReadOptions): GameRecord {
  const [count, ...codes] = bytes;
  if (codes.length !== count) {
    throw new InputError(
      `not a game file, or a damaged binary .pos: one that promises ${count} moves holds ${codes.length}`,
    );
  }
  const record = emptyRecord(options, { size: RENLIB_SIZE }, RENJU);
  const moveOf = (code: number): Move =>
    code < POINTS ? { x: code % SIDE, y: Math.floor(code / SIDE) } : 'pass';
  addLine(record.root, codes.map(moveOf));
  return record;
}
