// The games that test a change are as good to learn from as any, and cost nothing more to keep.
import { InputError } from '../../game/errors.js';
import type { Rule, Size } from '../../game/types.js';
import { openData } from '../data-file.js';
import { gameFlags } from '../recipe.js';
import type { PairRunner } from './game-runner.js';
import type { PairOrder, PlayedPair } from './orders.js';

/** The same runner, but that it adds every pair's games to a data file. */
export async function keepingGames(
  runner: PairRunner,
  path: string,
  rule: Rule,
  size: Size,
): Promise<PairRunner> {
  const data = await openData(path, { rule: rule.name, size, nodes: 1, seed: 0, isKept: true }, (begun) => {
    const flags = gameFlags(begun.rule, begun.size);
    if (!begun.isKept) throw new InputError(`${path} was begun by selfplay; name another file`);
    if (flags !== gameFlags(rule.name, size))
      throw new InputError(`${path} holds games of ${flags}; name another file`);
  });
  let number = data.games.size;
  return {
    concurrency: runner.concurrency,
    offer: runner.offer.bind(runner),
    async playPair(order: PairOrder, signal: AbortSignal): Promise<PlayedPair> {
      const pair = await runner.playPair(order, signal);
      for (const game of pair.games) data.add(number++, game);
      return pair;
    },
  };
}
