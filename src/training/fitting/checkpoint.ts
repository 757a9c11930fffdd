// A trainer's state between rounds: a line of JSON, then each run of parameters and its averages as 32-bit floats.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { checksum } from '../../eval/checksum.js';
import { atPlace, InputError } from '../../game/errors.js';
import { readBytes, writeFileAtomically } from '../../hosts/files.js';
import { jsonOrNothing } from '../../record/json-text.js';
import { refuseNewer } from '../../record/versions.js';
import type { LearntState } from './float-memory.js';

/** A run saves its state about this often. */
export const CHECKPOINT_MS = 20_000;

const FORMAT = 'tessera-training';
const VERSION = 2;
const MAX_BYTES = 2 ** 28;

const HEADER = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  /** Tells one run's data and settings from another's. */
  run: z.string(),
  checksum: z.int(),
  progress: z.unknown().optional(),
  /** How many floats each run has, in the file's order. Version 1 has one run, with no name. */
  lengths: z.record(z.string(), z.int().min(0)).optional(),
});

export interface Checkpoint<Progress> {
  readonly run: string;
  readonly progress: Progress;
  readonly state: LearntState;
}

/** See released-checkpoint.ts. */
export interface ReleasedCheckpoint {
  readonly run: string;
  readonly floats: Float32Array;
}

export function writeCheckpoint(path: string, { run, progress, state }: Checkpoint<unknown>): Promise<void> {
  const floats = Buffer.concat(
    Object.values(state).map(
      ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
    ),
  );
  const lengths = Object.fromEntries(Object.entries(state).map(([name, { length }]) => [name, length]));
  const header = { format: FORMAT, version: VERSION, run, checksum: checksum(floats), progress, lengths };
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

export async function readCheckpoint<Progress>(
  path: string,
  schema: z.ZodType<Progress>,
): Promise<Checkpoint<Progress> | ReleasedCheckpoint | undefined> {
  if (!existsSync(path)) return undefined;
  const bytes = await readBytes(path, MAX_BYTES);
  const end = bytes.indexOf(10);
  const body = new Uint8Array(bytes.subarray(end + 1));
  const header = HEADER.safeParse(jsonOrNothing(new TextDecoder().decode(bytes.subarray(0, end)))).data;
  atPlace(path, () => refuseNewer('a checkpoint', header?.version, VERSION));
  const unreadable = new InputError(`${path}: not a checkpoint that this Tessera can read`);
  if (header?.checksum !== checksum(body) || body.length % 4 !== 0) throw unreadable;
  const { run, version, lengths } = header;
  const floats = new Float32Array(body.buffer);
  if (version === 1) return { run, floats };
  const progress = schema.safeParse(header.progress);
  if (!progress.success || !lengths) throw unreadable;
  return { run, progress: progress.data, state: cutUp(floats, lengths) };
}
