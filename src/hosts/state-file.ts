import { createReadStream } from 'node:fs';
import { appendFile, open, stat, truncate } from 'node:fs/promises';
import type { StateFile } from '../engine/solving/solve-types.js';
import { InputError } from '../game/errors.js';
import { explainFileError } from './files.js';
import { linesIn } from './long-text.js';

const NEWLINE = 10;
const CHUNK_BYTES = 2 ** 16;
/** Near the longest string that V8 makes. */
const MAX_LINE_BYTES = 2 ** 28;

/** A file that grows a line at a time. A last line that a kill cut short is passed over, and then written over. */
export function stateFileAt(path: string): StateFile {
  let isMended = false;
  return {
    name: path,
    async *lines() {
      try {
        const length = await wholeLength(path);
        if (length > 0) yield* linesIn(createReadStream(path, { end: length - 1 }), MAX_LINE_BYTES);
      } catch (error) {
        throw explainFileError(error, `cannot read ${path}`);
      }
    },
    async append(line) {
      try {
        const length = isMended ? 0 : await wholeLength(path);
        if (length > 0) await truncate(path, length);
        isMended = true;
        await appendFile(path, `${line}\n`);
      } catch (error) {
        throw explainFileError(error, `cannot write ${path}`);
      }
    },
  };
}

/** The bytes through the last line end; 0 if there is no file yet. */
async function wholeLength(path: string): Promise<number> {
  const found = await stat(path).catch(() => undefined);
  if (found && !found.isFile()) throw new InputError(`${path}: a state file must be a plain file`);
  if (!found?.size) return 0;
  const file = await open(path);
  try {
    for (let end = found.size; end > 0; end -= CHUNK_BYTES) {
      const start = Math.max(0, end - CHUNK_BYTES);
      const { buffer } = await file.read(Buffer.alloc(end - start), 0, end - start, start);
      if (buffer.includes(NEWLINE)) return start + buffer.lastIndexOf(NEWLINE) + 1;
    }
  } finally {
    await file.close();
  }
  throw new InputError(`${path}: not a state file of solve, or damaged at line 1`);
}
