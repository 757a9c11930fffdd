/** Progress as text: one JSON object, with a line for each puzzle. */

import * as z from 'zod/mini';
import { atPlace, InputError } from '../game/errors.js';
import { parseMoves, parsePoints } from '../game/notation.js';
import { parseJson } from '../record/json-text.js';
import { gameFromJson } from '../record/position-json.js';
import { COUNT, checked } from '../record/schema.js';
import { refuseNewer } from '../record/versions.js';
import { MISTAKE_KINDS } from '../review/reasons/explanation.js';
import { namePuzzle, PUZZLE_KINDS, type Puzzle } from './puzzle.js';

/** A puzzle, and what FSRS knows of the player's memory of it. */
export interface Entry {
  readonly puzzle: Puzzle;
  readonly due: Date;
  readonly tried: Date;
  readonly stability: number;
  readonly difficulty: number;
  readonly tries: number;
  readonly lapses: number;
}

const FORMAT = 'tessera-drill';
const VERSION = 1;
const DAMAGED = 'the progress is damaged';

const headSchema = z.object({ format: z.literal(FORMAT), version: z.optional(z.unknown()) });
const fileSchema = z.object({ version: z.literal(VERSION), puzzles: z.array(z.unknown()) });
const entrySchema = z.object({
  puzzle: z.looseObject({
    kind: z.enum(PUZZLE_KINDS),
    solutions: z.array(z.string()),
    leastWinRate: z.optional(z.number()),
    line: z.array(z.string()).check(z.minLength(1)),
    played: z.string(),
    reasonKind: z.enum(MISTAKE_KINDS),
  }),
  due: z.iso.datetime({ offset: true }),
  tried: z.iso.datetime({ offset: true }),
  stability: z.number().check(z.gte(0.001)),
  difficulty: z.number().check(z.gte(1), z.lte(10)),
  tries: COUNT,
  lapses: COUNT,
});

/** Throws an `InputError` that names what is wrong, and where. */
export function readEntries(text: string): Entry[] {
  const json = parseJson(text, `${DAMAGED}: it is not valid JSON`);
  const head = headSchema.safeParse(json);
  if (!head.success) throw new InputError("it is not the progress of Tessera's drills");
  refuseNewer('progress', head.data.version, VERSION);
  return atPlace(DAMAGED, () =>
    checked(fileSchema, json).puzzles.map((each, index) =>
      atPlace(`puzzle ${index + 1}`, () => entryFrom(each)),
    ),
  );
}

export function writeEntries(entries: readonly Entry[]): string {
  const lines = entries.map((entry) => JSON.stringify({ ...entry, puzzle: namePuzzle(entry.puzzle) }));
  return `{"format":"${FORMAT}","version":${VERSION},"puzzles":[\n${lines.join(',\n')}\n]}\n`;
}

function entryFrom(json: unknown): Entry {
  const { puzzle: named, due, tried, ...memory } = checked(entrySchema, json);
  const { kind, leastWinRate, reasonKind } = named;
  const game = gameFromJson(named);
  const solutions = named.solutions.map((turn) => parsePoints(turn, game.size));
  const isPlayable = solutions.every((turn) => turn.length > 0 && turn.every((stone) => game.allows(stone)));
  if (solutions.length === 0 || !isPlayable) throw new InputError('solutions: they cannot all be played');
  const [line, played] = [parsePoints(named.line, game.size), parseMoves(named.played, game.size)];
  const puzzle = { game, kind, solutions, leastWinRate, line, played, reasonKind };
  return { puzzle, due: new Date(due), tried: new Date(tried), ...memory };
}
