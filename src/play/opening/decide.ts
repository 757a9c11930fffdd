/** The engine's answer to whichever step of an opening rule is due. */

import type { Engine } from '../../engine/engine.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { distinctPoints } from '../../game/offers.js';
import { seededRandom } from '../../game/random.js';
import type { Action, Round } from '../../game/round.js';
import type { Point } from '../../game/types.js';
import { balance } from '../balance.js';
import type { Decision } from '../decision.js';
import { informed } from '../informed.js';
import { SearchBudget } from '../search-budget.js';
import { betterSide, decideSwap, type SwapOptions } from '../swap.js';
import { bestPoints, type Ranking } from './fifths.js';
import { placeStones, weighAction } from './renju.js';

/** The limits are those of the whole decision, and the time counts from this call. The seed varies proposals. */
export async function decideOpening(engine: Engine, round: Round, options: SwapOptions): Promise<Decision> {
  const { game, task, offers } = round;
  if (task.kind === 'move' || task.kind === 'over') throw new InputError('no step of the opening is due');
  if (task.kind === 'keep') return keepOffer(engine, game, offers, options);
  if (task.kind === 'offer') {
    const prepared = offers.length === 0 && engine.preparation?.fifths(game, task.stones, options);
    if (prepared) return { actions: prepared.map(({ moves }) => moves[0]), rated: prepared };
    const { points, lines } = await rank(engine, game, distinctPoints(game, offers), task.stones, options);
    return { actions: points, rated: lines };
  }
  const decide = game.rule.opening.squares ? renjuActions : swapActions;
  return { actions: await decide(engine, round, options), rated: [] };
}

/** Keeps the offer that is worst for Black. It does not ask whether any two clash. */
export async function keepOffer(
  engine: Engine,
  game: Game,
  offers: readonly Point[],
  options: SwapOptions,
): Promise<Decision & { readonly actions: readonly Point[] }> {
  if (offers.length === 1) return { actions: offers, rated: [] };
  const { points, lines } = await rank(engine, game, offers, offers.length, options);
  return { actions: points.slice(-1), rated: lines };
}

function rank(
  engine: Engine,
  game: Game,
  among: readonly Point[],
  count: number,
  options: SwapOptions,
): Promise<Ranking> {
  return informed(
    options,
    (limits) => bestPoints(SearchBudget.of(engine, limits), game, among, count, options.onProgress),
    ({ lines }) => lines.length > 0,
  );
}

async function renjuActions(engine: Engine, round: Round, options: SwapOptions): Promise<readonly Action[]> {
  const { game, task } = round;
  if (task.kind === 'choose' && game.moveCount === 5) return [await betterSide(engine, game, options)];
  if (task.kind === 'place' && game.moveCount === 4) {
    const only = game.legalPoints().filter((point) => !round.whyIllegal(point));
    return (await balance(engine, game, 1, { ...options, only })).best;
  }
  const decide = task.kind === 'place' ? placeStones : weighAction;
  const seed = (options.seed ?? 0) * 8 + game.moveCount;
  const { actions } = await informed(
    options,
    (limits) => decide(SearchBudget.of(engine, limits), round, seededRandom(seed)),
    ({ isGuess }) => !isGuess,
  );
  return actions;
}

/** Swap2 and D-Pente. */
async function swapActions(
  engine: Engine,
  { game, task }: Round,
  options: SwapOptions,
): Promise<readonly Action[]> {
  if (task.kind === 'place' && game.moveCount > 0) {
    return (await balance(engine, game, task.stones > 1 ? 2 : 1, options)).best;
  }
  const decision = await decideSwap(engine, game, options);
  if ('side' in decision) return [decision.side];
  return task.kind === 'choose' ? ['add', ...decision.stones] : decision.stones;
}
