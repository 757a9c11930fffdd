/** The searches behind the steps of a Renju opening. */

import { isAmong } from '../../engine/fallback.js';
import { nearbyFourths, SCREENING_NODES, screenFourths } from '../../engine/fourth-screening.js';
import { type Fifths, mostOffers, type Outlook, worthToBlack } from '../../engine/opening-worth.js';
import type { Game } from '../../game/game.js';
import { clashingOffer, distinctPoints } from '../../game/offers.js';
import type { Player } from '../../game/players.js';
import type { Round } from '../../game/round.js';
import type { Point } from '../../game/types.js';
import type { SearchBudget } from '../search-budget.js';
import { bestPoints } from './fifths.js';

/**
 * White picks out whichever offer the search has overrated. In 20 positions, longer searches put the worst of n
 * offers about this much below the nth line for each offer after the first.
 */
const DOUBT_PER_OFFER = 15;

/** The part of a survey that finds the fourth stones. */
const LISTING_SHARE = 0.3;

/** White's best distinct fourth stones: the prepared ones, and then those that short searches favour. */
export async function likelyFourths(
  budget: SearchBudget,
  game: Game,
  count: number,
  among: readonly Point[] = game.legalPoints(),
): Promise<readonly Point[]> {
  const prepared = (budget.preparation?.fourths(game) ?? []).filter((stone) => isAmong(stone, among));
  if (prepared.length >= count) return prepared.slice(0, count);
  const points = await listFourths(budget.part(LISTING_SHARE), game, count, among);
  const others = points.filter((stone) => !clashingOffer(game, stone, prepared));
  return [...prepared, ...others].slice(0, count);
}

/** The best first. A budget that is too small to screen them goes by the free game. */
async function listFourths(
  budget: SearchBudget,
  game: Game,
  count: number,
  among: readonly Point[],
): Promise<readonly Point[]> {
  const nearby = nearbyFourths(game, among);
  if (nearby.length >= count && budget.affords(nearby.length, SCREENING_NODES.least))
    return screenFourths(game, nearby, (after, options, left) =>
      budget.part(1 / left).analyse(after, options),
    );
  return (await bestPoints(budget, game, distinctPoints(game, [], among), count)).points;
}

/** Searches a round of three or four stones, with `breadth` fourths. Undefined if the budget ran out first. */
export async function survey(
  budget: SearchBudget,
  round: Round,
  breadth: number,
): Promise<Outlook | undefined> {
  const { game, steps, declared } = round;
  const fifthsOf = async (position: Game, part: SearchBudget): Promise<Fifths | undefined> => {
    const count = declared ?? mostOffers(steps);
    const prepared = part.preparation?.fifths(position, count, part.limits);
    if (prepared)
      return {
        fifths: prepared.map(
          ({ score, isChecked }, rank) => score - (isChecked ? 0 : rank * DOUBT_PER_OFFER),
        ),
      };
    const { lines } = await bestPoints(part, position, distinctPoints(position), count);
    return lines.length > 0
      ? { fifths: lines.map(({ score }, rank) => score - rank * DOUBT_PER_OFFER) }
      : undefined;
  };
  if (game.moveCount > 3) return fifthsOf(game, budget);
  const positions = (await likelyFourths(budget, game, breadth)).map((stone) => game.play(stone));
  const fourths = await budget.spread(positions, fifthsOf);
  return fourths.length > 0 ? { fourths } : undefined;
}

/** As a score. */
export function worthTo(player: Player, round: Round, outlook: Outlook): number {
  const worth = worthToBlack(round.steps, outlook, round.declared);
  return round.heldBy(player) === 'first' ? worth : -worth;
}
