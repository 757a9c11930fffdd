import type { Request } from './brain.js';

/** Sends one whole line to the manager. */
export type Say = (line: string) => void;

/** One protocol's commands. Lines come one at a time, trimmed and never empty. */
export interface Dialect {
  /** The lines that end the process, in lower case. */
  readonly farewells: readonly string[];
  /** Whether a line goes on past its line break, as a comment in quotes can. */
  goesOn?(line: string): boolean;
  obey(line: string, request: Request): Promise<void>;
  /** The reply to a line that could not be obeyed. */
  refusal(cause: string): string;
}

/** A line's first word in lower case, and the rest as it came. */
export function splitWord(line: string): [word: string, rest: string] {
  const [word] = line.split(/\s/, 1);
  return [word.toLowerCase(), line.slice(word.length).trim()];
}
