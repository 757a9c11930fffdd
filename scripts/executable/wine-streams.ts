/** Under Wine, Node cannot open a Unix pipe as a standard stream, but can read and write it as a file. */

import { read, writeSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';

const CHUNK_BYTES = 2 ** 12;

/** A read that is waiting holds up the exit, so each starts only after the last has had its effect. */
function fileReader(fd: number): Readable {
  const readChunk = (): void =>
    read(fd, { buffer: Buffer.alloc(CHUNK_BYTES) }, (error, length, buffer) => {
      stream.push(error || length === 0 ? null : buffer.subarray(0, length));
    });
  const stream = new Readable({ read: () => void setTimeout(readChunk) });
  return stream;
}

/** Writes at once, so that nothing is lost when the process ends. */
function fileWriter(fd: number): Writable {
  return new Writable({
    write(chunk: Buffer, _encoding: string, done: (error?: Error) => void): void {
      try {
        writeSync(fd, chunk);
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });
}

for (const [fd, name] of (['stdin', 'stdout', 'stderr'] as const).entries()) {
  try {
    void process[name];
  } catch {
    Object.defineProperty(process, name, { value: fd === 0 ? fileReader(fd) : fileWriter(fd) });
  }
}
