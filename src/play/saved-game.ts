/** A live game as JSON: enough to go on with the opening, the clocks and the match. */

import * as z from 'zod/mini';
import type { Coords } from '../game/notation.js';
import { roundsFromJson } from '../record/saved-round.js';
import { checked } from '../record/schema.js';
import { MAX_LEVEL } from './levels.js';
import { LiveGame } from './live-game.js';

const ms = z.number().check(z.nonnegative());
const usedMs = z.tuple([z.number(), z.number()]);

/** What `LiveGame.toJSON` adds to its rounds. */
const liveSchema = z.object({
  level: z.int().check(z.gte(1), z.lte(MAX_LEVEL)),
  seed: z.number(),
  clocks: z.object({
    control: z.partial(z.object({ turnMs: ms, gameMs: ms, incrementMs: ms })),
    usedMs,
    turnUsedMs: ms,
  }),
  /** For each action: the game's time that the players had used, and the turn's. */
  clockLog: z.optional(z.array(usedMs)),
  turnLog: z.optional(z.array(ms)),
});

/** The JSON has standard coordinates. `coords` is the notation that the game then keeps. */
export function restoreGame(json: unknown, coords?: Coords): LiveGame {
  const rounds = roundsFromJson(json, coords);
  const latest = rounds[rounds.length - 1];
  const { turnLog, ...state } = checked(liveSchema, json);
  // The log only keeps undo from giving time back, so one that does not fit is no reason to lose the game.
  const gameLog = state.clockLog?.length === latest.round.actions.length ? state.clockLog : undefined;
  const clockLog = gameLog?.map((usedMs, index) => ({ usedMs, turnUsedMs: turnLog?.[index] ?? 0 }));
  return LiveGame.resume({ ...state, ...latest, clockLog, earlierRounds: rounds.slice(0, -1) });
}
