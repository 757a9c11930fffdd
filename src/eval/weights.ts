// A weights file: a header, a description in JSON, then one or two blocks of 16-bit integers.
import { InputError } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import { blockSizeOf, CHANNEL_COUNTS, FLAT_SHAPE, REACHES, SEGMENTS, type Shape } from './blocks.js';
import { aligned, checksum } from './checksum.js';
import { gapIn, withGapFilled } from './earlier-versions.js';

interface Description {
  readonly shape: Shape;
  /** The search's margins as they were tuned for this network, by name. */
  readonly margins: Readonly<Record<string, number>>;
  /** How the weights were made. */
  readonly note: string;
}

export interface Weights extends Description {
  /** One block in the order of kernels/shape.ts, or one for each side. */
  readonly values: Int16Array;
}

export const WEIGHTS_NAMES = ['freestyle', 'standard', 'caro', 'renju', 'pente', 'connect6'] as const;
export type WeightsName = (typeof WEIGHTS_NAMES)[number];

/** The header's 32-bit little-endian words. The checksum covers all that follows it. */
const MAGIC_AT = 0;
const VERSION_AT = 4;
const CHECKSUM_AT = 8;
const BLOCKS_AT = 12;
const TEXT_LENGTH_AT = 16;
const HEADER_BYTES = 20;

/** The letters TSNN. */
const MAGIC = 0x4e4e5354;
const VERSION = 4;
const SPACE = 0x20;

/** Close variants share weights. */
export function weightsNameFor(rule: Rule): WeightsName {
  if (rule.rowLength === 6) return 'connect6';
  if (rule.captures) return 'pente';
  if (rule.renjuBans) return 'renju';
  if (rule.closedFiveFails) return 'caro';
  return rule.overlineWins.first ? 'freestyle' : 'standard';
}

export function blocksIn(weights: Weights): number {
  return weights.values.length / blockSizeOf(weights.shape);
}

/** The block that serves a side. */
export function blockOf(weights: Weights, side: number): Int16Array {
  const size = blockSizeOf(weights.shape);
  const start = (side % blocksIn(weights)) * size;
  return weights.values.subarray(start, start + size);
}

/** Checked by hand, because a schema library would be charged to the brain's first move. */
function parseDescription(text: string): Description | undefined {
  try {
    const { shape: stated, margins, note } = JSON.parse(text);
    // Versions 2 and 3 have no segments.
    const shape = { ...stated, segment: stated.segment ?? 0 };
    const isSound =
      CHANNEL_COUNTS.includes(shape.channels) &&
      REACHES.includes(shape.reach) &&
      SEGMENTS.includes(shape.segment) &&
      Object.values(margins).every(Number.isInteger) &&
      typeof note === 'string';
    return isSound ? { shape, margins, note } : undefined;
  } catch {
    return undefined;
  }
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
  const damaged = (): InputError => new InputError(`${source}: the weights file is damaged`);
  const valuesAt = HEADER_BYTES + word(TEXT_LENGTH_AT);
  const text = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, valuesAt));
  const description =
    word(VERSION_AT) < 2 ? { shape: FLAT_SHAPE, margins: {}, note: text } : parseDescription(text);
  if (!description) throw damaged();
  const blocks = word(BLOCKS_AT);
  const gap = gapIn(word(VERSION_AT), description.shape);
  const blockBytes = 2 * (blockSizeOf(description.shape) - gap.length);
  const isWhole = [1, 2].includes(blocks) && bytes.length === valuesAt + blocks * blockBytes;
  if (!isWhole || word(CHECKSUM_AT) !== checksum(bytes.subarray(BLOCKS_AT))) throw damaged();
  const { buffer, byteOffset, length } = aligned(bytes.subarray(valuesAt));
  return {
    ...description,
    values: withGapFilled(new Int16Array(buffer, byteOffset, length / 2), blocks, gap),
  };
}

export function encodeWeights(weights: Weights): Uint8Array {
  const { shape, margins, note, values } = weights;
  const json = new TextEncoder().encode(JSON.stringify({ shape, margins, note }));
  // Spaces bring the blocks to a whole word, so that a reader need not copy them.
  const text = new Uint8Array(Math.ceil(json.length / 4) * 4).fill(SPACE);
  text.set(json);
  const bytes = new Uint8Array(HEADER_BYTES + text.length + values.byteLength);
  const header = new DataView(bytes.buffer);
  header.setUint32(MAGIC_AT, MAGIC, true);
  header.setUint32(VERSION_AT, VERSION, true);
  header.setUint32(BLOCKS_AT, blocksIn(weights), true);
  header.setUint32(TEXT_LENGTH_AT, text.length, true);
  bytes.set(text, HEADER_BYTES);
  bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), HEADER_BYTES + text.length);
  header.setUint32(CHECKSUM_AT, checksum(bytes.subarray(BLOCKS_AT)), true);
  return bytes;
}

/** Eight hex digits that tell weights apart by how they play: the note has no part in it. */
export function fingerprintOf(weights: Weights): string {
  return checksum(encodeWeights({ ...weights, note: '' }))
    .toString(16)
    .padStart(8, '0');
}
