// A weights file: a header, a note in UTF-8 on how it was made, then one or two blocks of 16-bit integers.
import { InputError } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import { BLOCK_SIZE } from '../kernels/shape.js';
import { checksum } from './checksum.js';

export interface Weights {
  /** One block in the order of kernels/shape.ts, or one for each side. */
  readonly values: Int16Array;
  readonly note: string;
}

export const WEIGHTS_NAMES = ['freestyle', 'standard', 'renju', 'pente', 'connect6'] as const;
export type WeightsName = (typeof WEIGHTS_NAMES)[number];

/** The header's 32-bit little-endian words. The checksum covers all that follows it. */
const MAGIC_AT = 0;
const VERSION_AT = 4;
const CHECKSUM_AT = 8;
const BLOCKS_AT = 12;
const NOTE_LENGTH_AT = 16;
const HEADER_BYTES = 20;

/** The letters TSNN. */
const MAGIC = 0x4e4e5354;
const VERSION = 1;

/** Close variants share weights. */
export function weightsNameFor(rule: Rule): WeightsName {
  if (rule.rowLength === 6) return 'connect6';
  if (rule.captures) return 'pente';
  if (rule.renjuBans) return 'renju';
  return rule.overlineWins.first ? 'freestyle' : 'standard';
}

export function blocksIn(weights: Weights): number {
  return weights.values.length / BLOCK_SIZE;
}

/** `source` names the file in errors. */
export function parseWeights(bytes: Uint8Array, source: string): Weights {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => header.getUint32(at, true);
  if (bytes.length < HEADER_BYTES || word(MAGIC_AT) !== MAGIC) {
    throw new InputError(`${source}: not a Tessera weights file`);
  }
  if (word(VERSION_AT) > VERSION) {
    throw new InputError(`${source}: weights of version ${word(VERSION_AT)} need a newer Tessera`);
  }
  const valuesAt = HEADER_BYTES + word(NOTE_LENGTH_AT);
  const isWhole =
    [1, 2].includes(word(BLOCKS_AT)) && bytes.length === valuesAt + word(BLOCKS_AT) * BLOCK_SIZE * 2;
  if (!isWhole || word(CHECKSUM_AT) !== checksum(bytes.subarray(BLOCKS_AT))) {
    throw new InputError(`${source}: the weights file is damaged`);
  }
  return {
    values: new Int16Array(new Uint8Array(bytes.subarray(valuesAt)).buffer),
    note: new TextDecoder().decode(bytes.subarray(HEADER_BYTES, valuesAt)),
  };
}

export function encodeWeights(weights: Weights): Uint8Array {
  const { values } = weights;
  const note = new TextEncoder().encode(weights.note);
  const bytes = new Uint8Array(HEADER_BYTES + note.length + values.byteLength);
  const header = new DataView(bytes.buffer);
  header.setUint32(MAGIC_AT, MAGIC, true);
  header.setUint32(VERSION_AT, VERSION, true);
  header.setUint32(BLOCKS_AT, blocksIn(weights), true);
  header.setUint32(NOTE_LENGTH_AT, note.length, true);
  bytes.set(note, HEADER_BYTES);
  bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), HEADER_BYTES + note.length);
  header.setUint32(CHECKSUM_AT, checksum(bytes.subarray(BLOCKS_AT)), true);
  return bytes;
}
