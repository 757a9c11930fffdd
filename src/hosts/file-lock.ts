/**
 * A lock between processes that a killed holder does not keep. Each contender puts a file with its own
 * name in a folder, and holds the lock if it then sees no living other. So no stale lock is ever raced for.
 */

import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';

const RETRY_MS = 10;
const HOST = encodeURIComponent(hostname());
const OWN_NAME = `${process.pid}@${HOST}`;

/** Waits up to `patienceMs`. Gives the name of the process that is in the way, or undefined once it is ours. */
export function takeLock(folder: string, patienceMs: number): string | undefined {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    announce(folder);
    const holder = readdirSync(folder).find((name) => name !== OWN_NAME && stillHolds(folder, name));
    if (holder === undefined) return undefined;
    releaseLock(folder);
    if (performance.now() >= deadline) return holder;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS * (1 + Math.random()));
  }
}

export function releaseLock(folder: string): void {
  rmSync(join(folder, OWN_NAME), { force: true });
  try {
    rmdirSync(folder);
  } catch {
    // Another contender is in it, and will remove it.
  }
}

function announce(folder: string): void {
  for (;;) {
    try {
      mkdirSync(folder);
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    try {
      writeFileSync(join(folder, OWN_NAME), '');
      return;
    } catch (error) {
      // The last holder may have removed the folder just now.
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
}

/** Clears the file of a process that has died. Of one on another machine we cannot tell. */
function stillHolds(folder: string, name: string): boolean {
  const [, pid, host] = /^(\d+)@(.*)$/.exec(name) ?? [];
  const file = statSync(join(folder, name), { throwIfNoEntry: false });
  if (!pid || !file) return false;
  const isSinceBoot = file.mtimeMs > Date.now() - 1000 * (uptime() + 1);
  if (host !== HOST || (isSinceBoot && isRunning(Number(pid)))) return true;
  rmSync(join(folder, name), { force: true });
  return false;
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process keeps its number until its parent asks after it.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));
  } catch (error) {
    return codeOf(error) !== 'ESRCH';
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
