/** Text that may be too long to hold. */

import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import split from 'split2';
import { InputError } from '../game/errors.js';
import { megabytes } from '../record/limits.js';
import { explainFileError, sourceName } from './files.js';

/** A file's first bytes, and a way to go through all its lines if there are more. */
export interface LongText {
  readonly head: Uint8Array;
  readonly lines?: AsyncIterable<string>;
  close(): void;
}

/** Reads a file, or standard input for `-`, until it ends or passes `maxBytes`, which is also the limit on a line. */
export async function readLongText(path: string, maxBytes: number): Promise<LongText> {
  const name = sourceName(path);
  const stream = path === '-' ? process.stdin : createReadStream(path);
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
      chunks.push(chunk);
      length += chunk.length;
      if (length > maxBytes) break;
    }
  } catch (error) {
    throw explainFileError(error, `cannot read ${name}`);
  }
  async function* everything(): AsyncGenerator<Buffer> {
    yield* chunks.splice(0);
    yield* stream;
  }
  const close = (): void => void stream.destroy();
  if (length <= maxBytes) return { head: Buffer.concat(chunks), close };
  return { head: chunks[0], lines: linesIn(everything(), maxBytes), close };
}

export async function* linesIn(chunks: AsyncIterable<Buffer>, maxLength: number): AsyncGenerator<string> {
  try {
    // The loop sees any error of the pipeline's.
    yield* pipeline(chunks, split({ maxLength }), () => undefined);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw explainFileError(error, 'cannot read it');
    throw new InputError(`a line is longer than the limit of ${megabytes(maxLength)}`);
  }
}
