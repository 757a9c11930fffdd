/** A live game as JSON: enough to go on with the opening, the clocks and the match. */

import * as z from 'zod';
import { atPlace, InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { type Coords, formatPoint, parsePoints } from '../game/notation.js';
import { Round, SWAP_CHOICES } from '../game/round.js';
import { checked, gameFromJson, positionToJson } from '../record/position-json.js';
import { refuseNewer } from '../record/versions.js';
import { MAX_LEVEL } from './levels.js';
import { LiveGame } from './live-game.js';

const FORMAT = 'tessera-play';
const VERSION = 1;

const player = z.literal([0, 1]);
const count = z.int().nonnegative();
const seat = z.enum(['person', 'engine']);
const ms = z.number().nonnegative();
const usedMs = z.tuple([z.number(), z.number()]);

const headSchema = z.object({ format: z.literal(FORMAT), version: z.int().positive() });

const savedSchema = z.object({
  seats: z.tuple([seat, seat]),
  level: z.int().min(1).max(MAX_LEVEL),
  seed: z.number(),
  standing: z.object({ totals: z.tuple([count, count]), roundsPlayed: count, opener: player }),
  clocks: z.object({
    control: z.object({ turnMs: ms, gameMs: ms, incrementMs: ms }).partial(),
    usedMs,
    turnUsedMs: ms,
  }),
  /** For each action: the game's time that the players had used, and the turn's. */
  clockLog: z.array(usedMs).optional(),
  turnLog: z.array(ms).optional(),
  forfeit: z.object({ loser: player, by: z.enum(['time', 'resignation']) }).optional(),
  /** How many of the moves came with the starting position. */
  movesGiven: count,
  choices: z.array(z.enum(SWAP_CHOICES)),
  declared: count.optional(),
  offers: z.array(z.string()).default([]),
});

/** It is also a position, as `--batch` reads one. */
export function savedGame(live: LiveGame): object {
  const { game, round, seats, level, seed, standing, clocks, clockLog, forfeit } = live;
  return {
    format: FORMAT,
    version: VERSION,
    ...positionToJson(game.position),
    movesGiven: live.start.moveCount,
    choices: round.choices,
    declared: round.declared,
    offers: round.offers.length > 0 ? round.offers.map((offer) => formatPoint(offer, game.size)) : undefined,
    ...{ seats, level, seed, standing, clocks, forfeit },
    clockLog: live.isTimed ? clockLog.map(({ usedMs }) => usedMs) : undefined,
    turnLog: live.isTimed ? clockLog.map(({ turnUsedMs }) => turnUsedMs) : undefined,
  };
}

/** The JSON has standard coordinates. `coords` is the notation that the game then keeps. */
export function restoreGame(json: unknown, coords?: Coords): LiveGame {
  const head = headSchema.safeParse(json).data;
  if (!head) throw new InputError('not a game that tessera play saved');
  refuseNewer('a saved game', head.version, VERSION);

  const { movesGiven, choices, declared, offers, turnLog, ...state } = checked(savedSchema, json);
  const { position, moves, size } = gameFromJson(json);
  const start = Game.replay({ ...position, moves: moves.slice(0, movesGiven) }, coords);
  const decisions = { choices, declared, offers: atPlace('offers', () => parsePoints(offers, size)) };
  const round = Round.start(start, state.standing.opener).replay(moves.slice(movesGiven), decisions);
  // The log only keeps undo from giving time back, so one that does not fit is no reason to lose the game.
  const gameLog = state.clockLog?.length === round.actions.length ? state.clockLog : undefined;
  const clockLog = gameLog?.map((usedMs, index) => ({ usedMs, turnUsedMs: turnLog?.[index] ?? 0 }));
  return LiveGame.resume({ ...state, round, clockLog });
}
