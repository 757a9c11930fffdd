import { appendFileSync, existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { filledLines, type TextLine } from '../../formats/text.js';
import { InputError } from '../../game/errors.js';
import { explainFileError, readText, writeFileAtomically } from '../../hosts/files.js';
import { type PlayedGame, playedGame } from './plan.js';

const FORMAT = 'tessera-match';
const VERSION = 1;

/** Whatever must stay the same for two runs to be one match, under the names that a message gives. */
export type Terms = Readonly<Record<string, unknown>>;

const header = z.object({
  format: z.literal(FORMAT),
  version: z.number(),
  terms: z.record(z.string(), z.unknown()).optional(),
});

/** A match on disk, as JSON lines: its terms, then each game as it ends. */
export class MatchState {
  private constructor(
    private readonly path: string,
    readonly played: readonly PlayedGame[],
  ) {}

  /** Resumes the match in the file, or starts one if there is none. */
  static async open(path: string, terms: Terms): Promise<MatchState> {
    const text = existsSync(path) ? await readText(path) : '';
    const [first, ...rest] = filledLines(text);
    if (first) checkHeader(path, first, terms);
    // A kill in the middle of a write leaves part of a line, and that game is played again.
    if (!text.endsWith('\n') && rest.length > 0 && jsonOf(rest[rest.length - 1]) === undefined) rest.pop();
    const played = rest.map((line) => gameOf(path, line));
    await writeFileAtomically(
      path,
      [{ format: FORMAT, version: VERSION, terms }, ...played].map(lineOf).join(''),
    );
    return new MatchState(path, played);
  }

  add(game: PlayedGame): void {
    try {
      appendFileSync(this.path, lineOf(game));
    } catch (error) {
      throw explainFileError(error, `cannot write ${this.path}`);
    }
  }
}

function checkHeader(path: string, line: TextLine, terms: Terms): void {
  const { data } = header.safeParse(jsonOf(line));
  if (!data) throw new InputError(`${path}: it is not the state of a match`);
  if (data.version !== VERSION) {
    throw new InputError(
      `${path}: it is a match state of version ${data.version}, and this Tessera reads ${VERSION}`,
    );
  }
  const given = JSON.parse(JSON.stringify(terms));
  const changed = Object.keys(terms).filter((key) => !isDeepStrictEqual(data.terms?.[key], given[key]));
  if (changed.length > 0) {
    throw new InputError(`${path}: it holds another match, which differs in: ${changed.join(', ')}`);
  }
}

function gameOf(path: string, line: TextLine): PlayedGame {
  const { data } = playedGame.safeParse(jsonOf(line));
  if (!data) throw new InputError(`${path}: line ${line.number}: the game is damaged`);
  return data;
}

function jsonOf({ text }: TextLine): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function lineOf(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}
