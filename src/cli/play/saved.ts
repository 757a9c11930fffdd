/** The file of a saved game: enough to go on with the dialogue, the clocks and the match. */

import { z } from 'zod';
import { atPlace, InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { Round } from '../../game/round.js';
import { readText } from '../../hosts/files.js';
import { MAX_LEVEL } from '../../play/levels.js';
import type { Sitting } from '../../play/sitting.js';
import { checked, gameFromJson, gameToJson, parseJson } from '../common/position-json.js';

const FORMAT = 'tessera-play';
const VERSION = 1;
const MAX_BYTES = 1 << 20;

const player = z.literal([0, 1]);
const count = z.int().nonnegative();
const seat = z.enum(['person', 'engine']);
const ms = z.number().nonnegative();

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int().positive() });

const savedSchema = z.object({
  seats: z.tuple([seat, seat]),
  level: z.int().min(1).max(MAX_LEVEL),
  seed: z.number(),
  standing: z.object({ totals: z.tuple([count, count]), roundsPlayed: count, opener: player }),
  clocks: z.object({
    control: z.object({ turnMs: ms, gameMs: ms, incrementMs: ms }).partial(),
    usedMs: z.tuple([z.number(), z.number()]),
    turnUsedMs: ms,
  }),
  forfeit: z.object({ loser: player, by: z.enum(['time', 'resignation']) }).optional(),
  /** How many of the moves came with the starting position. */
  movesGiven: count,
  choices: z.array(z.enum(['first', 'second', 'add'])),
});

/** One line that `--batch` also reads as a position. */
export function savedText({ round, ...rest }: Sitting): string {
  let start = round;
  while (start.previous) start = start.previous;
  const dialogue = { movesGiven: start.game.moveCount, choices: round.choices };
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...gameToJson(round.game), ...dialogue, ...rest })}\n`;
}

export async function readSaved(path: string): Promise<Sitting> {
  const text = await readText(path, MAX_BYTES);
  return atPlace(path, () => sittingFrom(parseJson(text)));
}

function sittingFrom(json: unknown): Sitting {
  const head = headSchema.safeParse(json).data;
  if (!head) throw new InputError('not a game that tessera play saved');
  if (head.version > VERSION) throw new InputError(`version ${head.version} needs a newer Tessera`);

  const { movesGiven, choices, ...rest } = checked(savedSchema, json);
  const { position, moves } = gameFromJson(json);
  const start = Game.replay({ ...position, moves: moves.slice(0, movesGiven) });
  return {
    ...rest,
    round: Round.start(start, rest.standing.opener).replay(moves.slice(movesGiven), { choices }),
  };
}
