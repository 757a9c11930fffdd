/**
 * V8 lets its heaps grow by some 50 MB before it takes any trouble. A manager passes no arguments, so the
 * brain cannot give Node the flags that would cap them, and bounds them as it runs.
 */

import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** The garbage that a thread may hold before it pays the few milliseconds of a full collection. */
const SLACK_BYTES = 2 * 2 ** 20;

let collector: (() => void) | undefined;
let heldBytes: number | undefined;

/**
 * In the whole process, nurseries stop growing and old objects are collected early. Each new worker undoes the
 * first, and Node's own modules load slowly afterwards, so a worker calls this once it has started.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');
}

/** For this thread, buffers included. */
export function collectGarbage(): void {
  if (!collector) setFlagsFromString('--expose-gc');
  collector ??= runInNewContext('gc') as () => void;
  collector();
  heldBytes = bytesInUse();
}

export function collectGarbageIfGrown(): void {
  heldBytes ??= bytesInUse();
  if (bytesInUse() > heldBytes + SLACK_BYTES) collectGarbage();
}

/** Without the nursery, which empties itself. */
function bytesInUse(): number {
  const lasting = getHeapSpaceStatistics().filter(({ space_name }) => space_name !== 'new_space');
  return lasting.reduce((sum, space) => sum + space.space_used_size, getHeapStatistics().external_memory);
}
