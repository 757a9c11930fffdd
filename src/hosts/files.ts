import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { access, constants, mkdir, open, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { normaliseText } from '../formats/text.js';
import { InputError } from '../game/errors.js';
import { MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { realPathOf } from './real-paths.js';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'a file has that name',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the disk is read-only',
  EFBIG: 'the file is too large',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

/** Pieces are written as they come. */
type Content = string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string>;

/** What messages call a path that may be `-`. */
export function sourceName(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/** All of a file, or of standard input for `-`. */
export async function readBytes(path: string, maxBytes: number = MAX_FILE_BYTES): Promise<Uint8Array> {
  const tooLarge = new InputError(`${sourceName(path)}: larger than the limit of ${megabytes(maxBytes)}`);
  try {
    if (path !== '-' && (await stat(path)).size > maxBytes) throw tooLarge;
    const chunks: Buffer[] = [];
    let length = 0;
    // Pipes and devices report no size, so count as well.
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      length += chunk.length;
      if (length > maxBytes) throw tooLarge;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw explainFileError(error, `cannot read ${sourceName(path)}`);
  }
}

/** As `readBytes`, for a format of our own: UTF-8, or the UTF-16 with a BOM that Windows may save it in. */
export async function readText(path: string, maxBytes?: number): Promise<string> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  return normaliseText(legacyHookDecode(await readBytes(path, maxBytes)));
}

/** The file holds either its old content or all of the new, whatever happens on the way. */
export async function writeFileAtomically(path: string, content: Content): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    // A pipe or a device must be written to, not replaced.
    if (existing && !existing.isFile()) await writeFile(path, content);
    else await replaceFile(realPathOf(path), content, existing?.mode);
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error) => {
    throw explainFileError(error, `cannot make ${path}`);
  });
}

/** For a file that is written only after long work. */
export async function checkWritable(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory() || /[/\\]$/.test(path))
    throw new InputError(`cannot write ${path}: ${CAUSES.EISDIR}`);
  try {
    if (existing && !existing.isFile()) await access(path, constants.W_OK);
    else await access(`${dirname(realPathOf(path))}${sep}`, constants.W_OK);
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
}

/** A system error as bad input with its cause in words. Any other error is returned as it is. */
export function explainFileError(error: unknown, action: string): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return code && syscall ? new InputError(`${action}: ${CAUSES[code] ?? code}`) : error;
}

export function explainingFileErrors<T>(action: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainFileError(error, action);
  }
}

/** Not by write-file-atomic or atomically: on a full disk both take a short write for a whole one. */
async function replaceFile(path: string, content: Content, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${randomUUID()}.tmp`);
  const file = await open(draft, 'wx', mode);
  try {
    try {
      await writeFile(file, content);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
