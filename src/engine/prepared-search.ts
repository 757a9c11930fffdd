import type { Game } from '../game/game.js';
import { isScored } from './analysis.js';
import type { Analysis, Finding, Limits, Preparation, TurnOptions } from './types.js';

/**
 * A search that starts from what is prepared, and adds to it. None is made if an earlier one went as far as
 * `enough`.
 */
export async function preparedSearch(
  preparation: Preparation | undefined,
  game: Game,
  options: TurnOptions,
  enough: Limits,
  search: (asked: TurnOptions) => Promise<Finding>,
): Promise<Finding> {
  if (!preparation || options.unprepared) return search(options);
  const recall = preparation.recall(game, options);
  const known = recall?.answerWithin(enough);
  if (known) return known;
  const improved = (found: Analysis): Analysis => recall?.improve(found) ?? found;
  const onProgress = (found: Analysis): void => options.onProgress?.(improved(found));
  const asked = { ...options, ...recall?.narrowed, onProgress };
  const found = await search(asked);
  if (!isScored(found)) return found;
  preparation.keep(game, found, asked);
  return improved(found);
}
