// The games that training asks for. An order names weights by their fingerprint, and never a file.
import { z } from 'zod';
import type { JobKind } from '../../arena/queue/runner.js';
import { MARGIN_NAMES } from '../../search/margins.js';
import { FINGERPRINT, SETTINGS, SIZE } from '../data-file.js';
import { SELF_PLAY_GAME, type SelfPlayGame } from '../self-play-game.js';

const SELF_PLAY_ORDER = z.object({ settings: SETTINGS, number: z.int().min(0) });

/** Nodes for each turn, or a clock for the whole game. */
export const ALLOWANCE = z.union([
  z.object({ nodes: z.int().min(1) }),
  z.object({ gameMs: z.number().positive() }),
]);

const CONTENDER = z.object({
  weights: FINGERPRINT,
  margins: z.partialRecord(z.enum(MARGIN_NAMES), z.int()).optional(),
  allowance: ALLOWANCE,
});

const PAIR_ORDER = z.object({
  rule: z.string(),
  size: SIZE,
  seed: z.int().min(0),
  contenders: z.tuple([CONTENDER, CONTENDER]),
});

/** The first contender's scores from one opening, with each colour, and those games. */
const PLAYED_PAIR = z.object({
  scores: z.array(z.literal([0, 0.5, 1])).length(2),
  games: z.array(SELF_PLAY_GAME),
});

export type SelfPlayOrder = z.infer<typeof SELF_PLAY_ORDER>;
export type SearchAllowance = z.infer<typeof ALLOWANCE>;
export type Contender = z.infer<typeof CONTENDER>;
export type PairOrder = z.infer<typeof PAIR_ORDER>;
export type PlayedPair = z.infer<typeof PLAYED_PAIR>;

/** An order that names no weights is played with the worker's own. */
export const SELF_PLAY_JOB: JobKind<SelfPlayOrder, SelfPlayGame> = {
  name: 'selfplay',
  input: SELF_PLAY_ORDER,
  output: SELF_PLAY_GAME,
};

export const PAIR_JOB: JobKind<PairOrder, PlayedPair> = {
  name: 'pair',
  input: PAIR_ORDER,
  output: PLAYED_PAIR,
};
