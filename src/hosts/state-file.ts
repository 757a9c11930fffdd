import type { StateFile } from '../engine/solving/solve-types.js';
import type { StateHeader } from '../engine/solving/state-header.js';
import { InputError } from '../game/errors.js';
import { AppendLog } from './log/append-log.js';
import { LINES } from './log/framing.js';
import { type LogFormat, LogReader } from './log/log-reader.js';

const FORMAT: LogFormat = { ...LINES, kind: 'state file' };

/** The state of a long proof. */
export function stateFileAt(path: string, command: StateHeader['command'] = 'solve'): StateFile {
  return {
    name: path,
    open: () => new AppendLog(path, FORMAT),
    *lines() {
      const reader = new LogReader(path, FORMAT);
      try {
        if (!reader.isEmpty && !reader.recordAt(0))
          throw new InputError(`${path}: not a state file of ${command}, or damaged at line 1`);
        for (const { body } of reader.records()) yield String(body);
      } finally {
        reader.close();
      }
    },
  };
}
