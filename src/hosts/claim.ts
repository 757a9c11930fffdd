/**
 * Keeping a file or a folder to one process. The locks are the system's, so one lasts however busy its holder
 * is, and ends with the holder however that dies.
 */

import { closeSync, constants, fstatSync, openSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { InputError } from '../game/errors.js';
import { explainFileError } from './files.js';
import { isSameFile, realPathOf } from './real-paths.js';

/** Past the end of any file, because Windows keeps readers away from the bytes that are locked. */
const LOCKED_BYTE = 2 ** 50;
/** Leaves room for the lock's ending in the longest name that a disk takes. */
const NAME_LENGTH = 80;

export interface Claim {
  release(): void;
}

const held = new Set<Claim>();
process.once('exit', () => {
  for (const each of held) each.release();
});

/**
 * Lasts until it is released or the process ends. The path may not exist yet, and may be replaced whole, so
 * the lock is on a hidden file beside it.
 */
export function claim(path: string): Claim {
  const real = realPathOf(path);
  const lockPath = join(dirname(real), `.${basename(real).slice(-NAME_LENGTH)}.lock`);
  for (;;) {
    const descriptor = openLocked(lockPath, path);
    const named = statSync(lockPath, { bigint: true, throwIfNoEntry: false });
    if (isSameFile(named, fstatSync(descriptor, { bigint: true }))) return heldClaim(lockPath, descriptor);
    // The last holder removed this file between our opening and our locking it.
    closeSync(descriptor);
  }
}

function heldClaim(lockPath: string, descriptor: number): Claim {
  const own = {
    release(): void {
      if (!held.delete(own)) return;
      rmSync(lockPath, { force: true });
      closeSync(descriptor);
    },
  };
  held.add(own);
  return own;
}

/** Opens a file for writing, and locks it until it is closed. A missing one is made. */
export function openLocked(path: string, name: string = path): number {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT);
    if (tryLock(descriptor, LOCKED_BYTE, 1)) return descriptor;
    throw new InputError(`${name} is in use by another process`);
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    throw explainFileError(error, `cannot write ${name}`);
  }
}
