// A trainer's state between rounds: a line of JSON, then each run of parameters and its averages as 32-bit floats.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { checksum } from '../../eval/checksum.js';
import { InputError } from '../../game/errors.js';
import { readBytes, writeFileAtomically } from '../../hosts/files.js';
import { jsonOrNothing } from '../../record/json-text.js';
import type { LearntState } from './float-memory.js';

const FORMAT = 'tessera-training';
const VERSION = 2;
const MAX_BYTES = 2 ** 27;

const SUMS = z.object({ value: z.number(), values: z.int(), policy: z.number(), policies: z.int() });
const LOSSES = z.object({ value: z.number(), policy: z.number() });
const EPOCH = z.object({ epoch: z.int(), training: LOSSES, heldOut: LOSSES });

const HEADER = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  /** Tells one run's data and settings from another's. */
  run: z.string(),
  checksum: z.int(),
  rounds: z.int().min(0),
  /** Of the epoch in hand. */
  sums: SUMS,
  curve: z.array(EPOCH),
  /** How many floats each run has, in the file's order. */
  lengths: z.record(z.string(), z.int().min(0)),
});

export type Losses = z.infer<typeof LOSSES>;
export type EpochLosses = z.infer<typeof EPOCH>;
export type Checkpoint = Pick<z.infer<typeof HEADER>, 'rounds' | 'sums' | 'curve'> & { state: LearntState };

export function writeCheckpoint(
  path: string,
  run: string,
  { state, ...progress }: Checkpoint,
): Promise<void> {
  const floats = Buffer.concat(
    Object.values(state).map((run) => new Uint8Array(run.buffer, run.byteOffset, run.byteLength)),
  );
  const lengths = Object.fromEntries(Object.entries(state).map(([name, { length }]) => [name, length]));
  const header = { format: FORMAT, version: VERSION, run, checksum: checksum(floats), ...progress, lengths };
  return writeFileAtomically(path, Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), floats]));
}

function cutUp(floats: Float32Array, lengths: Readonly<Record<string, number>>): LearntState {
  const state: Record<string, Float32Array> = {};
  let at = 0;
  for (const [name, length] of Object.entries(lengths)) {
    state[name] = floats.slice(at, at + length);
    at += length;
  }
  return state;
}

export async function readCheckpoint(path: string, run: string): Promise<Checkpoint | undefined> {
  if (!existsSync(path)) return undefined;
  const bytes = await readBytes(path, MAX_BYTES);
  const end = bytes.indexOf(10);
  const floats = new Uint8Array(bytes.subarray(end + 1));
  const header = HEADER.safeParse(jsonOrNothing(new TextDecoder().decode(bytes.subarray(0, end)))).data;
  if (header?.checksum !== checksum(floats))
    throw new InputError(`${path}: not a checkpoint that this Tessera can read`);
  if (header.run !== run)
    throw new InputError(
      `${path} is the checkpoint of other data or settings; run that command again, or delete it`,
    );
  return {
    rounds: header.rounds,
    sums: header.sums,
    curve: header.curve,
    state: cutUp(new Float32Array(floats.buffer), header.lengths),
  };
}
