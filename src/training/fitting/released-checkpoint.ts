// A checkpoint of version 1 is the release's parameters in the order in which it made them, and then Adam's two
// averages of each. It gives up the parameters. Every size here is that of the release.
import { z } from 'zod';
import { releasedFingerprint } from '../../eval/released-weights.js';
import { InputError } from '../../game/errors.js';
import { readBytes } from '../../hosts/files.js';
import { groupsIn, type Shape } from '../../network/shape.js';
import type { TensorName } from '../../network/tensors.js';
import { jsonOrNothing } from '../../record/json-text.js';
import type { ReleasedCheckpoint } from './checkpoint.js';
import type { FloatBlock } from './float-block.js';
import type { Model } from './model.js';

const CODE_FACTORS = 545;
const SEGMENT_FACTORS = 2048;
const DISTANCES = 21;
const SITUATIONS = 3;
/** Each run of parameters starts at a multiple of this many. */
const ALIGNMENT = 16;

/** Its settings, the fingerprint of the weights that it went on from, and its files. */
const RUN = z.tuple([
  z.object({ shape: z.object({ channels: z.int(), reach: z.int(), segment: z.int() }) }),
  z.string().nullable(),
  z.unknown(),
]);

class ParameterReader {
  at = 0;

  constructor(private readonly floats: Float32Array) {}

  readBlock(block: FloatBlock, shape: Shape): void {
    this.sharedTables(block, ['embedding'], 0, CODE_FACTORS, 4372, 32);
    block.table('goals').assign(this.take(8 * 32));
    this.head(
      block,
      ['glanceUnits', ...(shape.channels > 0 ? [] : (['hidden'] as const))],
      ['glance', 'value'],
      64,
      16,
    );
    if (shape.channels > 0) {
      this.head(block, ['hidden'], ['value'], 128, 32);
      this.head(block, ['deepUnits'], ['deepValue'], 32, 16);
      this.layer(block, ['volatility'], 16, 1);
    }
    this.sharedTables(block, ['codeScores'], 0, CODE_FACTORS, 4371, 8);
    const distances = this.take(SITUATIONS * 2 * DISTANCES);
    const scoreAt = (at: number): number => distances[(at % 8) * DISTANCES + (at >> 3)] ?? 0;
    block
      .table('distanceScores')
      .assign(Float32Array.from({ length: DISTANCES * 8 }, (_, at) => scoreAt(at)));
    for (let group = 0; group < groupsIn(shape); group++) {
      this.sharedTables(
        block,
        ['ownSignals', 'ownFeatures', 'enemySignals', 'enemyFeatures'],
        group,
        CODE_FACTORS,
        4372,
        16,
      );
      if (shape.segment > 0) this.sharedTables(block, ['segmentFeatures'], group, SEGMENT_FACTORS, 2460, 16);
      block.table('rings', group).assign(this.take(4 * 16).subarray(0, 2 * shape.reach * 16));
      for (let situation = 0; situation < SITUATIONS; situation++)
        this.layer(block, ['queries'], 32, 16, group, 16 * situation);
    }
  }

  private take(length: number): Float32Array {
    const from = this.at;
    this.at += Math.ceil(length / ALIGNMENT) * ALIGNMENT;
    return this.floats.subarray(from, from + length);
  }

  /** Tables whose rows lay side by side: the factors first, and then each row's own part. */
  private sharedTables(
    block: FloatBlock,
    names: readonly TensorName[],
    group: number,
    factors: number,
    rows: number,
    width: number,
  ): void {
    const parts = [factors, rows].map((count) => this.take(count * names.length * width));
    for (const [index, name] of names.entries()) {
      const [shared, own] = parts.map((part) =>
        part.filter((_, at) => Math.floor(at / width) % names.length === index),
      );
      block.table(name, group).assignParts(own, shared);
    }
  }

  /** With no channels the glance was the value too, so it has two names. */
  private head(
    block: FloatBlock,
    layers: readonly TensorName[],
    outputs: readonly TensorName[],
    inputs: number,
    units: number,
  ): void {
    this.layer(block, layers, inputs, units);
    this.layer(block, outputs.slice(0, layers.length), units, 1);
  }

  private layer(
    block: FloatBlock,
    names: readonly TensorName[],
    inputs: number,
    units: number,
    group = 0,
    firstUnit = 0,
  ): void {
    const [weights, biases] = [this.take(inputs * units), this.take(units)];
    for (const name of names) {
      const layer = block.layer(name, group, inputs);
      for (const [at, weight] of weights.entries())
        layer.values[(firstUnit + (at % units)) * layer.room + Math.floor(at / units)] = weight;
      layer.values.set(biases, layer.units * layer.room + firstUnit);
    }
  }
}

/** Gives a new model what the checkpoint had learnt. Its tables count from the weights at `fromPath`. */
export async function adoptReleased(
  model: Model,
  { run, floats }: ReleasedCheckpoint,
  { path, shape, fromPath }: { path: string; shape: Shape; fromPath?: string },
): Promise<void> {
  const [settings, fingerprint] = RUN.safeParse(jsonOrNothing(run)).data ?? [];
  const ours = fromPath === undefined ? null : releasedFingerprint(await readBytes(fromPath));
  const reader = new ParameterReader(floats);
  const isSameRun = JSON.stringify(settings?.shape) === JSON.stringify(shape) && fingerprint === ours;
  for (const block of isSameRun ? model.blocks : []) reader.readBlock(block, shape);
  if (3 * reader.at !== floats.length)
    throw new InputError(
      `${path} is the checkpoint of another shape, or went on from other weights; name those, or delete it`,
    );
  model.restore({});
}
