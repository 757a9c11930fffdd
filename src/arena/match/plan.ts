import { z } from 'zod';
import type { Rule, Size } from '../../game/types.js';
import type { PlayerSettings } from '../players/settings.js';
import type { SprtBounds } from '../statistics.js';
import { gameOutcome } from './job.js';

export interface MatchPlan {
  readonly rule: Rule;
  readonly size: Size;
  readonly engines: readonly PlayerSettings[];
  /** The first engine meets each of the others. Otherwise all meet all. */
  readonly gauntlet: boolean;
  readonly gamesPerPairing: number;
  readonly drawAfter?: number;
  /** Engines whose losses by time or a crash are not counted. */
  readonly excused: readonly string[];
  readonly sprt?: SprtBounds;
}

/** Two engines, by their places in the plan. */
export type Pairing = readonly [number, number];

const fixture = z.object({
  /** Counted from 1. It does not depend on the match's length, so a match can be extended. */
  number: z.int().positive(),
  /** Every pairing plays a round's opening twice, once from each seat. */
  round: z.int().nonnegative(),
  seats: z.tuple([z.int(), z.int()]).readonly(),
});

export const playedGame = z.object({ ...fixture.shape, opening: z.string(), ...gameOutcome.shape });

export type Fixture = z.infer<typeof fixture>;
export type PlayedGame = z.infer<typeof playedGame>;

export function pairingsOf({ engines, gauntlet }: Pick<MatchPlan, 'engines' | 'gauntlet'>): Pairing[] {
  const all = engines.flatMap((_, one) => engines.map((_, other): Pairing => [one, other]));
  return all.filter(([one, other]) => one < other && (one === 0 || !gauntlet));
}

/** For each pairing, where no number is given. An SPRT is meant to end by its verdict. */
export function usualGames(sprt: SprtBounds | undefined): number {
  return sprt ? 20_000 : 10;
}

export function gameCount(plan: MatchPlan): number {
  return pairingsOf(plan).length * plan.gamesPerPairing;
}

export function* fixturesOf(plan: MatchPlan): Generator<Fixture> {
  const pairings = pairingsOf(plan);
  for (let round = 0; 2 * round < plan.gamesPerPairing; round++) {
    for (const [index, [one, other]] of pairings.entries()) {
      const number = 2 * (round * pairings.length + index) + 1;
      yield { number, round, seats: [one, other] };
      if (2 * round + 1 < plan.gamesPerPairing) yield { number: number + 1, round, seats: [other, one] };
    }
  }
}
