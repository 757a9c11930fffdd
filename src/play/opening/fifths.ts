/** Renju's fifth stones: the best ones to offer, and what those on offer are worth. */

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

/** A line for each of the best `count` of these points, best first, however little time there was. */
export async function bestLines(
  budget: SearchBudget,
  game: Game,
  only: readonly Point[],
  count: number,
  onProgress?: (analysis: Analysis) => void,
): Promise<{ readonly lines: Line[]; readonly isSearched: boolean }> {
  const analysis = await budget.analyse(game, { only, lines: count, onProgress });
  const found = analysis?.lines.filter(({ moves }) => isAmong(moves[0], only)) ?? [];
  const firsts = found.map(({ moves }) => moves[0]);
  const score = found.at(-1)?.score ?? 0;
  const unseen = only.filter((point) => !isAmong(point, firsts));
  const lines = [...found, ...unseen.map((point) => ({ moves: [point], score, mate: null }))];
  return { lines: lines.slice(0, count), isSearched: (analysis?.depth ?? 0) > 0 };
}
