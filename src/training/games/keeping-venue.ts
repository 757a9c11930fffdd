// The games that test a change are as good to learn from as any, and cost nothing more to keep.
import { InputError } from '../../game/errors.js';
import type { Rule, Size } from '../../game/types.js';
import { openData } from '../data-file.js';
import { gameFlags } from '../recipe.js';
import type { PairOrder, PlayedPair } from './orders.js';
import type { PairVenue } from './venue.js';

/** The same venue, but that it adds every pair's games to a data file. */
export async function keepingGames(
  venue: PairVenue,
  path: string,
  rule: Rule,
  size: Size,
): Promise<PairVenue> {
  const data = await openData(path, { rule: rule.name, size, nodes: 1, seed: 0, isKept: true }, (begun) => {
    const flags = gameFlags(begun.rule, begun.size);
    if (!begun.isKept) throw new InputError(`${path} was begun by selfplay; name another file`);
    if (flags !== gameFlags(rule.name, size))
      throw new InputError(`${path} holds games of ${flags}; name another file`);
  });
  let number = data.games.size;
  return {
    concurrency: venue.concurrency,
    offer: venue.offer.bind(venue),
    async playPair(order: PairOrder, signal: AbortSignal): Promise<PlayedPair> {
      const pair = await venue.playPair(order, signal);
      for (const game of pair.games) data.add(number++, game);
      return pair;
    },
  };
}
