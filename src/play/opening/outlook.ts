/** What the rest of a Renju opening is worth, if both players take each of its steps as well as they can. */

import type { Game } from '../../game/game.js';
import { distinctPoints } from '../../game/offers.js';
import type { Player } from '../../game/players.js';
import type { Round } from '../../game/round.js';
import type { OpeningStep, Point } from '../../game/types.js';
import type { SearchBudget } from '../search-budget.js';
import { bestPoints } from './fifths.js';

/** After four stones: Black's score for each of the best distinct fifths, best first. */
interface Fifths {
  readonly fifths: readonly number[];
}

/** What searches have found of a position of four stones, or of White's best fourths after three. */
export type Outlook = Fifths | { readonly fourths: readonly Fifths[] };

/** The engine declares no more than this, which is enough to even any opening. */
const MOST_DECLARED = 12;

/** Whoever must place one even fifth stone misses by about this score, and the other player picks. */
const EVEN_FIFTH_ERROR = 10;

/**
 * White picks out whichever offer the search has overrated. In 20 positions, longer searches put the worst of n
 * offers about this much below the nth line for each offer after the first.
 */
const DOUBT_PER_OFFER = 15;

/** The part of a survey that finds the fourth stones. */
const LISTING_SHARE = 0.3;

export function countsUpTo(most: number): number[] {
  return Array.from({ length: Math.min(most, MOST_DECLARED) }, (_, index) => index + 1);
}

/** White's best distinct fourth stones. */
export async function likelyFourths(
  budget: SearchBudget,
  game: Game,
  count: number,
): Promise<readonly Point[]> {
  return (await bestPoints(budget.part(LISTING_SHARE), game, distinctPoints(game), count)).points;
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

function mostOffers(steps: readonly OpeningStep[]): number {
  const offersOf = (step: OpeningStep): number => {
    if (step.kind === 'declare') return countsUpTo(step.most).length;
    if (step.kind === 'swap') return mostOffers(step.instead?.steps ?? []);
    return step.kind === 'offer' ? (step.stones ?? 1) : 1;
  };
  return Math.max(1, ...steps.map(offersOf));
}

/** As a score. */
export function worthTo(player: Player, round: Round, outlook: Outlook): number {
  const worth = worthToBlack(round.steps, outlook, round.declared);
  return round.heldBy(player) === 'first' ? worth : -worth;
}

/** For whoever holds Black before these steps. */
function worthToBlack([step, ...rest]: readonly OpeningStep[], outlook: Outlook, declared = 1): number {
  const best = step.by === 'first' ? Math.max : Math.min;
  if (step.kind === 'declare') {
    return best(...countsUpTo(step.most).map((count) => worthToBlack(rest, outlook, count)));
  }
  if (step.kind === 'swap') {
    const staying = worthToBlack(rest, outlook, declared);
    return best(staying, -staying, step.instead ? worthToBlack(step.instead.steps, outlook) : staying);
  }
  if ('fourths' in outlook) return best(...outlook.fourths.map((each) => worthToBlack(rest, each, declared)));
  const { fifths } = outlook;
  // White keeps the worst of the offers. A single fifth stone is followed by a swap, so it had better be even.
  if (step.kind === 'offer') return fifths[Math.min(step.stones ?? declared, fifths.length) - 1];
  return Math.min(fifths[0], -EVEN_FIFTH_ERROR);
}
