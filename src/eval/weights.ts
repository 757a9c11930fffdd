// A weights file: a header, a description in JSON, then each side's tensors as 16-bit integers.
import { atPlace, InputError, quoted } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import { CHANNEL_COUNTS, FLAT_SHAPE, groupsIn, REACHES, SEGMENTS, type Shape } from '../network/shape.js';
import { lengthOf, specOf, TENSOR_NAMES, type TensorName, type Tensors } from '../network/tensors.js';
import { refuseNewer } from '../record/versions.js';
import { aligned, checksum } from './checksum.js';
import { convertBlock } from './released-weights.js';

interface Description {
  readonly shape: Shape;
  /** The search's margins as they were tuned for this network, by name. */
  readonly margins: Readonly<Record<string, number>>;
  /** How the weights were made. */
  readonly note: string;
}

export interface Weights extends Description {
  /** One for both sides, or one for each. */
  readonly blocks: readonly Tensors[];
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
const VERSION = 5;
const RELEASED_VERSIONS = [1, 4];
const SPACE = 0x20;

/** Close variants share weights. */
export function weightsNameFor(rule: Rule): WeightsName {
  if (rule.rowLength === 6) return 'connect6';
  if (rule.captures) return 'pente';
  if (rule.renjuBans) return 'renju';
  if (rule.closedFiveFails) return 'caro';
  return rule.overlineWins.first ? 'freestyle' : 'standard';
}

/** The block that serves a side. */
export function blockOf({ blocks }: Weights, side: number): Tensors {
  return blocks[side % blocks.length];
}

/** The name of each tensor of a block, in the file's order, with its matrices, rows and columns. */
type Contents = Readonly<Record<string, readonly number[]>>;

/** Checked by hand, because a schema library would be charged to the brain's first move. */
function parseDescription(text: string): (Description & { contents: Contents }) | undefined {
  try {
    const { shape, margins, note, tensors = {} } = JSON.parse(text);
    const isSound =
      CHANNEL_COUNTS.includes(shape.channels) &&
      REACHES.includes(shape.reach) &&
      SEGMENTS.includes(shape.segment) &&
      (shape.links === undefined || (shape.links === true && shape.channels > 0)) &&
      Object.values(margins).every(Number.isInteger) &&
      Object.values(tensors).every(Array.isArray) &&
      typeof note === 'string';
    return isSound ? { shape, margins, note, contents: tensors } : undefined;
  } catch {
    return undefined;
  }
}

function dimensionsOf(name: TensorName, shape: Shape): number[] {
  const { rows, columns, isPerGroup } = specOf(name);
  return [isPerGroup ? groupsIn(shape) : 1, rows, columns];
}

function storedLength(name: TensorName, shape: Shape): number {
  return dimensionsOf(name, shape)[0] * lengthOf(name);
}

/** A block ends at a whole 32-bit word, so that the checksum need not copy it. */
function wholeWords(length: number): number {
  return length + (length & 1);
}

/** Undefined if the block is not as long as its contents say. */
function readBlock(block: Int16Array, contents: Contents, shape: Shape, source: string): Tensors | undefined {
  const tensors: { [name in TensorName]?: Int16Array } = {};
  let at = 0;
  for (const [stated, dimensions] of Object.entries(contents)) {
    const name = TENSOR_NAMES.find((known) => known === stated);
    if (!name || dimensions.join() !== dimensionsOf(name, shape).join())
      throw new InputError(`${source}: the tensor ${quoted(stated)} is unknown, and needs a newer Tessera`);
    tensors[name] = block.subarray(at, at + storedLength(name, shape));
    at += storedLength(name, shape);
  }
  return wholeWords(at) === block.length ? tensors : undefined;
}

/** `source` names the file in errors. */
export function parseWeights(bytes: Uint8Array, source: string): Weights {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => header.getUint32(at, true);
  if (bytes.length < HEADER_BYTES || word(MAGIC_AT) !== MAGIC) {
    throw new InputError(`${source}: not a Tessera weights file`);
  }
  const [version, count] = [word(VERSION_AT), word(BLOCKS_AT)];
  atPlace(source, () => refuseNewer('a weights file', version, VERSION));
  if (version !== VERSION && !RELEASED_VERSIONS.includes(version))
    throw new InputError(`${source}: no release wrote weights of version ${version}`);

  const damaged = (): never => {
    throw new InputError(`${source}: the weights file is damaged`);
  };
  if (word(CHECKSUM_AT) !== checksum(bytes.subarray(BLOCKS_AT)) || ![1, 2].includes(count)) damaged();
  const valuesAt = HEADER_BYTES + word(TEXT_LENGTH_AT);
  const text = new TextDecoder().decode(bytes.subarray(HEADER_BYTES, valuesAt));
  const { contents, ...description } =
    version === 1
      ? { shape: FLAT_SHAPE, margins: {}, note: text, contents: {} }
      : (parseDescription(text) ?? damaged());
  const length = (bytes.length - valuesAt) / 2 / count;
  if (!Number.isInteger(length) || length < 0) damaged();
  const { buffer, byteOffset } = aligned(bytes.subarray(valuesAt));
  const { shape } = description;
  const blocks = Array.from({ length: count }, (_, index) => {
    const block = new Int16Array(buffer, byteOffset + 2 * index * length, length);
    return (
      (version === VERSION
        ? readBlock(block, contents, shape, source)
        : convertBlock(block, version, shape)) ?? damaged()
    );
  });
  return { ...description, blocks };
}

export function encodeWeights({ shape, margins, note, blocks }: Weights): Uint8Array {
  const names = TENSOR_NAMES.filter((name) => blocks.some((block) => block[name]?.some(Boolean)));
  const tensors = Object.fromEntries(names.map((name) => [name, dimensionsOf(name, shape)]));
  const json = new TextEncoder().encode(JSON.stringify({ shape, margins, note, tensors }));
  // Spaces bring the tensors to a whole word, so that a reader need not copy them.
  const valuesAt = HEADER_BYTES + Math.ceil(json.length / 4) * 4;
  const length = wholeWords(names.reduce((sum, name) => sum + storedLength(name, shape), 0));
  const bytes = new Uint8Array(valuesAt + 2 * blocks.length * length);
  bytes.fill(SPACE, HEADER_BYTES, valuesAt).set(json, HEADER_BYTES);
  const values = new Int16Array(bytes.buffer, valuesAt);
  for (const [index, block] of blocks.entries()) {
    let at = index * length;
    for (const name of names) {
      values.set(block[name]?.subarray(0, storedLength(name, shape)) ?? [], at);
      at += storedLength(name, shape);
    }
  }
  const header = new DataView(bytes.buffer);
  header.setUint32(MAGIC_AT, MAGIC, true);
  header.setUint32(VERSION_AT, VERSION, true);
  header.setUint32(BLOCKS_AT, blocks.length, true);
  header.setUint32(TEXT_LENGTH_AT, valuesAt - HEADER_BYTES, true);
  header.setUint32(CHECKSUM_AT, checksum(bytes.subarray(BLOCKS_AT)), true);
  return bytes;
}

/** Eight hex digits that tell weights apart by how they play: the note has no part in it. */
export function fingerprintOf(weights: Weights): string {
  return checksum(encodeWeights({ ...weights, note: '' }))
    .toString(16)
    .padStart(8, '0');
}
