/** Renju's fifth stones: the best ones to offer, and what those on offer are worth. */

import { isSearched } from '../../engine/analysis.js';
import { isAmong } from '../../engine/fallback.js';
import type { Analysis } from '../../engine/types.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { distinctPoints } from '../../game/offers.js';
import { MAX_OFFERS } from '../../game/opening-rules.js';
import type { Point } from '../../game/types.js';
import type { Line } from '../../search/types.js';
import type { SearchBudget, SearchChoice } from '../search-budget.js';

/** Narrows a search to the `count` best fifth stones, of which no two clash. */
export function offersSearch(
  game: Game,
  count: number,
  { only, exclude, balance }: SearchChoice & { readonly balance?: number },
): SearchChoice {
  if (balance) throw new InputError('ask for offers or for a balance, not for both');
  const stones = [game.stones('first').length, game.stones('second').length];
  if (!game.rule.renjuBans)
    throw new InputError(`fifth stones are offered in renju, not in ${game.rule.name}`);
  if (stones.some((own) => own !== 2) || game.toMove !== 'first')
    throw new InputError('fifth stones are offered after two stones of each colour, with Black to move');
  if (count > MAX_OFFERS) throw new InputError(`at most ${MAX_OFFERS} fifth stones are offered`);
  const among = (only ?? game.legalPoints()).filter((point) => !isAmong(point, exclude));
  return { only: distinctPoints(game, [], among), lines: count };
}

export interface Ranking {
  /** As many as were asked for, best first, however little time there was. */
  readonly points: readonly Point[];
  /** The line of each, or none if no search has valued them all. */
  readonly lines: readonly Line[];
}

/** The best `count` of these points. */
export async function bestPoints(
  budget: SearchBudget,
  game: Game,
  only: readonly Point[],
  count: number,
  onProgress?: (analysis: Analysis) => void,
): Promise<Ranking> {
  const analysis = await budget.analyse(game, { only, lines: count, onProgress });
  const found = analysis?.lines.filter(({ moves }) => isAmong(moves[0], only)) ?? [];
  const firsts = found.map(({ moves }) => moves[0]);
  const points = [...firsts, ...only.filter((point) => !isAmong(point, firsts))].slice(0, count);
  return { points, lines: isSearched(analysis) && found.length === points.length ? found : [] };
}
