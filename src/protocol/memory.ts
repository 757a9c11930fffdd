/** How a manager's limit on the whole process is shared out. */

import { DEFAULT_HASH_MB } from '../engine/engine.js';
import type { EngineSettings } from '../engine/types.js';
import type { Settings } from './settings.js';

/** Below this not even Node and one worker fit. */
export const LEAST_MEMORY_MB = 64;

/** Peak sizes as `bench/brain.ts` shows them, rounded well up. */
const PROCESS_MB = 64;
const THREAD_MB = 32;

const SMALLEST_HASH_MB = 1;

/** A search this long fills the default table. A shorter one would only pay for the fresh pages. */
const LONG_TURN_MS = 15_000;

export function threadsAndHash(settings: Settings): EngineSettings {
  const { memory, threads = 1, hash, turnMs = 0, matchMs } = settings;
  if (memory === undefined) return { threads, hash };

  const spare = memory - PROCESS_MB;
  const fitting = Math.max(1, Math.min(threads, Math.floor((spare - SMALLEST_HASH_MB) / THREAD_MB)));
  const room = Math.max(SMALLEST_HASH_MB, spare - fitting * THREAD_MB);
  const isLong = Math.min(turnMs, (matchMs || Infinity) / 10) >= LONG_TURN_MS;
  return { threads: fitting, hash: Math.min(room, hash ?? (isLong ? room : DEFAULT_HASH_MB)) };
}
