import { z } from 'zod';
import { usage } from '../players/engine-player.js';
import { FAULT_KINDS } from '../players/fault.js';
import { fingerprint } from '../players/fingerprint.js';
import { playerSettings } from '../players/settings.js';
import type { JobKind } from '../queue/runner.js';

/** Seat 0 opens: it takes the first side, or under a swap rule it proposes the first stones. */
const seat = z.literal([0, 1]);

const gameOrder = z.object({
  /** Counted from 1, in the match's schedule. */
  number: z.int(),
  rule: z.string(),
  size: z.string(),
  opening: z.string(),
  /** A game is drawn once this many stones have been played. */
  drawAfter: z.int().optional(),
  seats: z.tuple([playerSettings, playerSettings]),
});

const turnNote = z.object({
  /** The number of the turn's last stone, from 1. */
  move: z.int(),
  timeMs: z.number(),
  /** As the engine wrote it, from its own side. */
  score: z.string().max(40).optional(),
});

/** What the moves do not tell of the opening, as a record holds it. */
const dialogue = z.object({
  openingStones: z.int().optional(),
  swaps: z.array(z.boolean()).readonly().optional(),
  offers: z
    .array(z.object({ x: z.int(), y: z.int() }))
    .readonly()
    .optional(),
  offerCount: z.int().optional(),
});

export const gameOutcome = z.object({
  /** The opening's too. */
  moves: z.string(),
  /** Who played the first side. */
  firstSeat: seat,
  dialogue: dialogue.optional(),
  winner: seat.nullable(),
  reason: z.enum(['five', 'six', 'captures', 'forbidden', 'full', 'passes', 'length', 'fault']),
  /** The loser's. */
  fault: z.object({ kind: z.enum(FAULT_KINDS), detail: z.string() }).optional(),
  usage: z.tuple([usage, usage]),
  turns: z.array(turnNote).optional(),
  fingerprints: z.tuple([fingerprint, fingerprint]).optional(),
});

export type TurnNote = z.infer<typeof turnNote>;
export type GameOrder = z.infer<typeof gameOrder>;
export type GameOutcome = z.infer<typeof gameOutcome>;

/** One game between two engines, which are named and never described by a command. */
export const GAME_JOB: JobKind<GameOrder, GameOutcome> = {
  name: 'game',
  input: gameOrder,
  output: gameOutcome,
};
