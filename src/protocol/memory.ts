/** How a manager's limit on the whole process is shared out. */

import { DEFAULT_HASH_MB } from '../engine/engine.js';
import type { EngineSettings } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import { IS_SINGLE_FILE } from '../hosts/paths.js';
import type { Settings } from './settings.js';

// The peaks of `bench/memory.ts`, rounded up.
/** Node 20 with the main thread, and the first thread's work on a won game. Later versions take more. */
const NODE_MB = process.versions.node.startsWith('20.') ? 81 : 97;
/** More of a single-file executable counts as resident, most of all when it was just written. */
const PROCESS_MB = NODE_MB + (IS_SINGLE_FILE ? 16 : 0);
export const LARGEST_WEIGHTS_MB = 5.2;
/** A thread holds its weights twice: as they were read, and in the kernels. */
const THREAD_MB = 17 + Math.ceil(2 * LARGEST_WEIGHTS_MB);
/** A further one has a peak of its own on top of that, which the process's share covers only for the first. */
const HELPER_MB = THREAD_MB + 9;
/** SQLite as it is compiled, its cache, and the readers of files. */
const DATABASE_MB = 100;

const SMALLEST_HASH_MB = 1;

export const LEAST_MEMORY_MB = PROCESS_MB + THREAD_MB + SMALLEST_HASH_MB;

/** A search this long fills the default table. A shorter one would only pay for the fresh pages. */
const LONG_TURN_MS = 15_000;

function leastMemoryMb({ hasLoadedDatabase }: Settings): number {
  return LEAST_MEMORY_MB + (hasLoadedDatabase ? DATABASE_MB : 0);
}

export function threadsAndHash(settings: Settings): EngineSettings {
  const { memory, threads = 1, hash, turnMs = 0, matchMs } = settings;
  if (memory === undefined) return { threads, hash };

  const spare = memory - leastMemoryMb(settings);
  const helpers = Math.max(0, Math.min(threads - 1, Math.floor(spare / HELPER_MB)));
  const room = SMALLEST_HASH_MB + Math.max(0, spare - helpers * HELPER_MB);
  const isLong = Math.min(turnMs, (matchMs || Infinity) / 10) >= LONG_TURN_MS;
  return { threads: 1 + helpers, hash: Math.min(room, hash ?? (isLong ? room : DEFAULT_HASH_MB)) };
}

/** Why there are fewer threads than were asked for, if there are. */
export function threadShortage(settings: Settings): string | undefined {
  const { threads: asked = 1, memory = 0 } = settings;
  const { threads } = threadsAndHash(settings);
  if (threads === asked) return undefined;
  const needed = leastMemoryMb(settings) + (asked - 1) * HELPER_MB;
  return `max_memory of ${Math.floor(memory)} MB has room for ${threads} of ${asked} threads; all need ${needed} MB`;
}

export function hasRoomForDatabase({ memory = Infinity }: Settings): boolean {
  return memory >= LEAST_MEMORY_MB + DATABASE_MB;
}

export function checkRoomForDatabase(settings: Settings): void {
  if (hasRoomForDatabase(settings)) return;
  throw new InputError(`a database needs a max_memory of at least ${LEAST_MEMORY_MB + DATABASE_MB} MB`);
}
