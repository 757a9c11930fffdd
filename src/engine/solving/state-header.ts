/** The first line of a state file, which says what work it keeps. */

import { InputError } from '../../game/errors.js';
import { refuseNewer } from '../../record/versions.js';

export interface StateHeader {
  readonly command: 'solve' | 'prove';
  readonly version: number;
  readonly question: object;
}

export function writeStateHeader({ command, version, question }: StateHeader): string {
  return JSON.stringify({ format: formatOf(command), version, ...question });
}

export function checkStateHeader(line: string, { command, version, question }: StateHeader): void {
  const damaged = new InputError('the state file is damaged at line 1');
  let header: Record<string, unknown> | null = null;
  try {
    header = JSON.parse(line);
  } catch {
    if (line.includes(formatOf(command))) throw damaged;
  }
  if (header?.format !== formatOf(command)) throw new InputError(`not a state file of ${command}`);
  refuseNewer('a state file', header.version, version);
  if (header.version !== version) throw damaged;
  for (const [field, value] of Object.entries(question)) {
    const [kept, asked] = [header[field], value].map((each) => JSON.stringify(each) ?? 'none');
    if (kept !== asked)
      throw new InputError(
        `the state file is of another ${command === 'solve' ? 'solve' : 'proof'}: its ${field} is ${kept}, not ${asked}`,
      );
  }
}

function formatOf(command: StateHeader['command']): string {
  return `tessera-${command}-state`;
}
