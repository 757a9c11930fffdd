// Weights files of versions 1 and 4, whose blocks were one run of integers. Every size here is that of the release.
import { bankedIndex } from '../network/placement.js';
import { FLAT_SHAPE, groupsIn, type Shape } from '../network/shape.js';
import { lengthOf, specOf, type TensorName, type Tensors } from '../network/tensors.js';
import { checksum } from './checksum.js';

const CODES = 4371;
const DISTANCES = 21;
const SITUATIONS = 3;
const SEGMENT_ROWS = 2460;
/** Some parts start at a multiple of this many integers. */
const ALIGNMENT = 32;

/** Reads a block from front to back, and gathers its tensors. */
class BlockReader {
  at = 0;
  readonly tensors: { [name in TensorName]?: Int16Array } = {};

  constructor(
    private readonly block: Int16Array,
    private readonly groups: number,
  ) {}

  matrix(name: TensorName, group = 0): Int16Array {
    this.tensors[name] ??= new Int16Array(lengthOf(name) * (specOf(name).isPerGroup ? this.groups : 1));
    return this.tensors[name].subarray(group * lengthOf(name));
  }

  take(length: number): Int16Array {
    this.at += length;
    return this.block.subarray(this.at - length, this.at);
  }

  align(): void {
    this.at = Math.ceil(this.at / ALIGNMENT) * ALIGNMENT;
  }

  layer(name: TensorName, inputs: number, units: number, group = 0, firstUnit = 0): void {
    const { rows, columns } = specOf(name);
    const [to, weights] = [this.matrix(name, group), this.take(inputs * units)];
    for (let input = 0; input < inputs; input++) {
      for (let unit = 0; unit < units; unit++)
        to[input * columns + firstUnit + unit] = weights[bankedIndex(inputs, units, input, unit)];
    }
    to.set(this.take(units), (rows - 1) * columns + firstUnit);
  }

  column(name: TensorName, column: number, rows: number): void {
    const to = this.matrix(name);
    for (const [row, value] of this.take(rows).entries()) to[row * specOf(name).columns + column] = value;
  }
}

function readBase(reader: BlockReader, version: number): void {
  // Version 1 has no row for a stone.
  reader.matrix('embedding').set(reader.take(32 * (version === 1 ? CODES : CODES + 1)));
  reader.matrix('goals').set(reader.take(32 * 8));
  reader.layer('glanceUnits', 64, 16);
  reader.layer('glance', 16, 1);
  for (let column = 0; column < 2 * SITUATIONS; column += 2) {
    for (const role of [0, 1]) reader.column('codeScores', column + role, CODES);
    for (const back of [0, 1]) reader.column('distanceScores', column + back, DISTANCES);
  }
  reader.align();
}

function readHeads(reader: BlockReader): void {
  reader.layer('hidden', 128, 32);
  reader.layer('value', 32, 1);
  reader.align();
  reader.layer('deepUnits', 32, 16);
  reader.layer('deepValue', 16, 1);
  reader.layer('volatility', 16, 1);
  reader.align();
}

function readGroup(reader: BlockReader, group: number, reach: number): void {
  const names = ['ownSignals', 'ownFeatures', 'enemySignals', 'enemyFeatures'] as const;
  const tables = names.map((name) => reader.matrix(name, group));
  for (let code = 0; code <= CODES; code++) for (const table of tables) table.set(reader.take(16), code * 16);
  // The rings beyond the reach hold whatever they began with.
  reader.matrix('rings', group).set(reader.take(4 * 16).subarray(0, 2 * reach * 16));
  for (let situation = 0; situation < SITUATIONS; situation++)
    reader.layer('queries', 32, 16, group, situation * 16);
  reader.align();
}

/** With no channels the glance was the value, so the main head becomes a copy of it. */
export function withGlanceAsValue(tensors: Tensors): Tensors {
  const copyOf = (from: TensorName, to: TensorName): Int16Array => {
    const [source, target] = [specOf(from), specOf(to)];
    const copy = new Int16Array(lengthOf(to));
    for (let row = 0; row < source.rows; row++) {
      const values = tensors[from]?.subarray(row * source.columns, (row + 1) * source.columns) ?? [];
      copy.set(values, (row < source.rows - 1 ? row : target.rows - 1) * target.columns);
    }
    return copy;
  };
  return { ...tensors, hidden: copyOf('glanceUnits', 'hidden'), value: copyOf('glance', 'value') };
}

/** Undefined if the block is not as long as its shape says. */
export function convertBlock(block: Int16Array, version: number, shape: Shape): Tensors | undefined {
  const groups = groupsIn(shape);
  const reader = new BlockReader(block, groups);
  readBase(reader, version);
  if (groups > 0) readHeads(reader);
  for (let group = 0; group < groups; group++) readGroup(reader, group, shape.reach);
  for (let group = 0; group < groups && shape.segment > 0; group++)
    reader.matrix('segmentFeatures', group).set(reader.take(SEGMENT_ROWS * 16));
  if (reader.at !== block.length) return undefined;
  return groups > 0 ? reader.tensors : withGlanceAsValue(reader.tensors);
}

/** The fingerprint by which the last release knew a file's weights: that of version 4, with no note. */
export function releasedFingerprint(file: Uint8Array): string {
  const [magic, version, , blocks, textLength] = new Uint32Array(new Uint8Array(file.subarray(0, 20)).buffer);
  const text = new TextDecoder().decode(file.subarray(20, 20 + textLength));
  const { shape, margins } = version === 1 ? { shape: FLAT_SHAPE, margins: {} } : JSON.parse(text);
  const json = JSON.stringify({ shape, margins, note: '' });
  const description = new TextEncoder().encode(json.padEnd(Math.ceil(json.length / 4) * 4));
  const stored = file.subarray(20 + textLength);
  // Version 1 has no row for a stone.
  const [size, gapAt, gap] = [stored.length / blocks, 64 * CODES, version === 1 ? 64 : 0];
  const bytes = new Uint8Array(20 + description.length + blocks * (size + gap));
  bytes.set(description, 20);
  for (let block = 0, at = 20 + description.length; block < blocks; block++, at += size + gap) {
    bytes.set(stored.subarray(block * size, block * size + gapAt), at);
    bytes.set(stored.subarray(block * size + gapAt, (block + 1) * size), at + gapAt + gap);
  }
  const header = new Uint32Array(bytes.buffer, 0, 5);
  header.set([magic, 4, 0, blocks, description.length]);
  header[2] = checksum(bytes.subarray(12));
  return checksum(bytes).toString(16).padStart(8, '0');
}
