/** The file of `--log`. */

import { appendFileSync, closeSync, openSync } from 'node:fs';
import { explainFileError } from '../../hosts/files.js';
import { readInto } from '../../hosts/room.js';

const START_OF_LOG = /^(\d+\.\d{3} game |$)/;
const START_BYTES = 32;

export function isEngineLog(path: string): boolean {
  try {
    return START_OF_LOG.test(String(readInto(() => Buffer.alloc(START_BYTES), path)));
  } catch (error) {
    throw explainFileError(error, `cannot read ${path}`);
  }
}

/** Adds lines to a file, each after the seconds since the command began. */
export function logTo(path: string): (line: string) => void {
  let file: number | undefined;
  try {
    file = openSync(path, 'a');
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
  return (line) => {
    if (file === undefined) return;
    try {
      appendFileSync(file, `${(performance.now() / 1000).toFixed(3)} ${line}\n`);
    } catch (error) {
      // The games are worth more than their log.
      process.stderr.write(`${(explainFileError(error, `cannot write ${path}`) as Error).message}\n`);
      closeSync(file);
      file = undefined;
    }
  };
}
