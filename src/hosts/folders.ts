import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ImportedFile } from '../database/items.js';
import { isClutter } from '../formats/zip.js';
import { InputError } from '../game/errors.js';
import { MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { explainFileError } from './files.js';

/** A file, or all that a folder holds. What cannot be read fails when it is asked for. */
export function* filesAt(path: string, isFound = false, seen = new Set<string>()): Generator<ImportedFile> {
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
  if (!names) yield { name: path, isFound, isPassedOver, read: () => readFile(path) };
  for (const name of names?.sort() ?? []) yield* filesAt(join(path, name), true, seen);
}

export function readFile(path: string): Uint8Array {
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
