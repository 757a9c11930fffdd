/** The file of `--log`. */

import { appendFileSync, closeSync, openSync } from 'node:fs';
import { explainFileError, explainingFileErrors } from '../../hosts/files.js';
import { readInto } from '../../hosts/scratch-buffer.js';
import { note } from '../common/output.js';

const START_OF_LOG = /^(\d+\.\d{3} game |$)/;
const START_BYTES = 32;

export function isEngineLog(path: string): boolean {
  const start = explainingFileErrors(`cannot read ${path}`, () =>
    readInto(() => Buffer.alloc(START_BYTES), path),
  );
  return START_OF_LOG.test(String(start));
}

/** Adds lines to a file, each after the seconds since the command began. */
export function logTo(path: string): (line: string) => void {
  let file: number | undefined = explainingFileErrors(`cannot write ${path}`, () => openSync(path, 'a'));
  return (line) => {
    if (file === undefined) return;
    try {
      appendFileSync(file, `${(performance.now() / 1000).toFixed(3)} ${line}\n`);
    } catch (error) {
      // The games are worth more than their log.
      note((explainFileError(error, `cannot write ${path}`) as Error).message);
      closeSync(file);
      file = undefined;
    }
  };
}
