import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ImportedFile } from '../database/items.js';
import { isClutter } from '../formats/zip.js';
import { InputError } from '../game/errors.js';
import { MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { isDatabaseFile, openSource } from './database.js';
import { explainFileError } from './files.js';
import { realPathOf, statsOf } from './real-paths.js';

/** A file, or all that a folder holds, but the `target` database. What cannot be read fails when it is asked for. */
export function filesAt(path: string, target?: string): ImportedFile[] {
  const own = target === undefined ? [] : ['', '-wal', '-shm'].map((ending) => realPathOf(target) + ending);
  const isOwn = ({ name }: ImportedFile): boolean => own.includes(realPathOf(name));
  return Array.from(walk(path), (file) => (isOwn(file) ? { ...file, isPassedOver: true } : file));
}

function* walk(path: string, isFound = false, seen = new Set<string>()): Generator<ImportedFile> {
  let names: string[] | undefined;
  let isPassedOver = isFound && basename(path).startsWith('.');
  try {
    const kind = statSync(path);
    if (!kind.isDirectory()) isPassedOver ||= isFound && !kind.isFile();
    else if (!isPassedOver) {
      // A link may lead back to a folder above.
      if (seen.has(realpathSync(path))) return;
      seen.add(realpathSync(path));
      names = readdirSync(path).filter((name) => !isClutter(name));
    }
  } catch {
    // Reading it as a file fails too, and names the cause.
  }
  if (!names)
    yield { name: path, isFound, isPassedOver, read: () => readFile(path), database: databaseAt(path) };
  for (const name of names?.sort() ?? []) yield* walk(join(path, name), true, seen);
}

/** It may be of any size, and may have a log beside it. */
function databaseAt(path: string): ImportedFile['database'] {
  if (!isDatabaseFile(path)) return undefined;
  const stamps = [path, `${path}-wal`]
    .map(statsOf)
    .map((file) => (file?.size ? [file.size, file.mtimeMs] : []));
  return { stamp: `${realPathOf(path)} ${stamps}`, open: () => openSource(path) };
}

function readFile(path: string): Uint8Array {
  try {
    const file = statSync(path);
    if (file.isCharacterDevice() || file.isBlockDevice()) throw new InputError('it is a device');
    if (file.size > MAX_FILE_BYTES)
      throw new InputError(`larger than the limit of ${megabytes(MAX_FILE_BYTES)}`);
    return readFileSync(path);
  } catch (error) {
    throw explainFileError(error, 'cannot read it');
  }
}
