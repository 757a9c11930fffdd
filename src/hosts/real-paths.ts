/** Which file a path means, however it is spelt. */

import { type BigIntStats, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** More links than this in a row go round in a circle. */
const MAX_LINKS = 40;

/** Where a write to the path would land: through every link, even one to a file that is still to be made. */
export function realPathOf(path: string, linksLeft: number = MAX_LINKS): string {
  const real = unlessFailing(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? resolve(path);
  const folder = realPathOf(dirname(path), linksLeft);
  const target = linksLeft > 0 ? unlessFailing(() => readlinkSync(path)) : undefined;
  return target === undefined
    ? join(folder, basename(path))
    : realPathOf(resolve(folder, target), linksLeft - 1);
}

/** Undefined for whatever cannot be looked at. Whoever goes on to read or write it names the cause. */
export function statsOf(path: string): BigIntStats | undefined {
  return unlessFailing(() => statSync(path, { bigint: true }));
}

/** This sees through hard links too. */
export function isSameFile(one?: BigIntStats, other?: BigIntStats): boolean {
  return one !== undefined && one.dev === other?.dev && one.ino === other.ino;
}

function unlessFailing<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch {
    return undefined;
  }
}
