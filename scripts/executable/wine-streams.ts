/** Under Wine, Node cannot open a Unix pipe as a standard stream, but can read and write it as a file. */

import { createReadStream, writeSync } from 'node:fs';
import { Writable } from 'node:stream';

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
    Object.defineProperty(process, name, { value: fd === 0 ? createReadStream('', { fd }) : fileWriter(fd) });
  }
}
