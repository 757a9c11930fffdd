/** The part of a saved game that tells what happened on the board, and the record that it comes to. */

import * as z from 'zod/mini';
import { atPlace, InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { type Coords, formatPoint, parsePoints } from '../game/notation.js';
import { type ByPlayer, type Forfeit, nameOf, otherPlayer, type Seat } from '../game/players.js';
import { Round, SWAP_CHOICES } from '../game/round.js';
import { type Standing, totalsBySide } from '../game/scoring.js';
import { bySide } from '../game/sides.js';
import { gameFromJson, positionToJson } from './position-json.js';
import { type GameInfo, type GameRecord, recordOf } from './record.js';
import { COUNT, checked } from './schema.js';
import { refuseNewer } from './versions.js';

export const SAVED_FORMAT = 'tessera-play';
const VERSION = 1;
const MAX_ROUNDS = 1000;

export interface PlayedRound {
  readonly round: Round;
  readonly seats: ByPlayer<Seat>;
  /** Before this round. */
  readonly standing: Standing;
  readonly forfeit?: Forfeit;
}

const player = z.literal([0, 1]);
const seat = z.enum(['person', 'engine']);

const headSchema = z.object({ format: z.literal(SAVED_FORMAT), version: z.int().check(z.positive()) });
const matchSchema = z.object({
  earlierRounds: z.prefault(z.array(z.unknown()).check(z.maxLength(MAX_ROUNDS)), []),
});

const roundSchema = z.object({
  seats: z.tuple([seat, seat]),
  standing: z.object({ totals: z.tuple([COUNT, COUNT]), roundsPlayed: COUNT, opener: player }),
  forfeit: z.optional(z.object({ loser: player, by: z.enum(['time', 'resignation']) })),
  /** How many of the moves came with the starting position. */
  movesGiven: COUNT,
  choices: z.array(z.enum(SWAP_CHOICES)),
  declared: z.optional(COUNT),
  offers: z.prefault(z.array(z.string()), []),
});

/** It is also the position of its latest round, as `--batch` reads one. */
export function roundsToJson(rounds: readonly PlayedRound[]): object {
  const [latest, ...earlier] = rounds.map(roundToJson).reverse();
  const earlierRounds = earlier.length > 0 ? earlier.reverse() : undefined;
  return { format: SAVED_FORMAT, version: VERSION, ...latest, earlierRounds };
}

function roundToJson({ round, seats, standing, forfeit }: PlayedRound): object {
  const { game, history, choices, declared, offers } = round;
  return {
    ...positionToJson(game.position),
    movesGiven: history[0].game.moveCount,
    ...{ choices, declared, seats, standing, forfeit },
    offers: offers.length > 0 ? offers.map((offer) => formatPoint(offer, game.size)) : undefined,
  };
}

/** In playing order. The JSON has standard coordinates, and `coords` is the notation that the games then keep. */
export function roundsFromJson(json: unknown, coords?: Coords): PlayedRound[] {
  const head = headSchema.safeParse(json).data;
  if (!head) throw new InputError('not a game that tessera play saved');
  refuseNewer('a saved game', head.version, VERSION);
  const earlier = checked(matchSchema, json).earlierRounds.map((each, index) =>
    atPlace(`round ${index + 1}`, () => roundFromJson(each, coords)),
  );
  return [...earlier, roundFromJson(json, coords)];
}

function roundFromJson(json: unknown, coords?: Coords): PlayedRound {
  const { movesGiven, choices, declared, offers, ...facts } = checked(roundSchema, json);
  const { position, moves, size } = gameFromJson(json);
  const start = Game.replay({ ...position, moves: moves.slice(0, movesGiven) }, coords);
  const decisions = { choices, declared, offers: atPlace('offers', () => parsePoints(offers, size)) };
  const round = Round.start(start, facts.standing.opener).replay(moves.slice(movesGiven), decisions);
  return { ...facts, round };
}

export function recordOfRound(played: PlayedRound): GameRecord {
  return recordOf(played.round.game.position, infoOf(played));
}

/** Every field is there, if only as undefined, so that it replaces what an earlier state of the game said. */
export function infoOf({ round, seats, standing, forfeit }: PlayedRound): GameInfo {
  const { result, rule } = round.game;
  const by = forfeit && (forfeit.by === 'time' ? 'T' : 'R');
  const winner = forfeit ? round.heldBy(otherPlayer(forfeit.loser)) : result?.winner;
  return {
    players: bySide((side) => nameOf(round.holderOf(side), seats)),
    result: winner === undefined ? undefined : { winner, by },
    totalsBySide: rule.points ? totalsBySide(standing, round) : undefined,
    ...openingInfoOf(round),
  };
}

/** What a round's moves do not tell of its opening. */
export function openingInfoOf(round: Round): GameInfo {
  const swaps = round.history.flatMap((after) => {
    const before = after.previous;
    return before?.task.kind === 'choose' ? [before.holderOf('first') !== after.holderOf('first')] : [];
  });
  const kept = round.history.find(({ previous }) => previous?.task.kind === 'keep')?.game.lastMove;
  const offers = round.offers.filter((offer) => !kept || kept === 'pass' || !samePoint(offer, kept));
  return {
    openingStones: round.choices.includes('add') ? round.openingStones : undefined,
    swaps: swaps.length > 0 ? swaps : undefined,
    offers: offers.length > 0 ? offers : undefined,
    offerCount: round.declared,
  };
}
