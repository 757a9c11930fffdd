import { isSearched } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { EVEN_SCORE } from '../engine/opening-worth.js';
import type { Analysis, Control, Limits, Patience } from '../engine/types.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { pick, seededRandom } from '../game/random.js';
import { bySide, opponent } from '../game/sides.js';
import { unfinishedRows } from '../game/sudden-wins.js';
import type { Point, Side } from '../game/types.js';
import { balance, nearbyPoints } from './balance.js';
import { informed } from './informed.js';
import { SearchBudget } from './search-budget.js';

/** Place these stones and let the opponent choose, or take a side. */
export type SwapDecision = { readonly stones: readonly Point[] } | { readonly side: Side };

export type SwapOptions = Limits & Control<Analysis> & Patience;

/** The stones on the board when a player may pick a side. The first count is the proposal. */
const CHOICES_AT = { swap2: [3, 5], d: [4] };

/**
 * Takes either seat of a swap opening: D-Pente's if the rule has it, else Swap2 within the rule's limits
 * on the first stones. On an empty board it proposes even stones. After that it takes the better side or,
 * facing three even stones of Swap2, adds two. The time counts from this call; the seed varies proposals.
 */
export async function decideSwap(engine: Engine, game: Game, options: SwapOptions): Promise<SwapDecision> {
  const counts = CHOICES_AT[game.rule.opening.swap === 'd' ? 'd' : 'swap2'];
  if (game.moveCount === 0) return { stones: await propose(engine, game, counts[0], options) };
  if (!counts.includes(game.moveCount)) {
    throw new InputError(`a side is chosen after ${counts.join(' or ')} stones, not ${game.moveCount}`);
  }

  if (game.moveCount === counts.at(-1)) return { side: await betterSide(engine, game, options) };
  const share = halved(options);
  const score = await scoreOf(engine, game, share);
  if (score !== undefined && Math.abs(score) < EVEN_SCORE) {
    const added = await balance(engine, game, 2, { ...share, patienceMs: 0 });
    if (isSearched(added) && Math.abs(added.score) < EVEN_SCORE) return { stones: added.best };
  }
  return { side: sideAhead(game, score) };
}

export async function betterSide(engine: Engine, game: Game, options: SwapOptions): Promise<Side> {
  return sideAhead(game, await scoreOf(engine, game, options));
}

function sideAhead(game: Game, score: number | undefined): Side {
  if (score === undefined) return sideWithMoreRoom(game);
  return score >= 0 ? game.toMove : opponent(game.toMove);
}

/** For when no search got through: the side whose stones have begun more rows, and longer ones. */
function sideWithMoreRoom(game: Game): Side {
  const { rule } = game;
  const room = bySide((side) =>
    unfinishedRows(game.grid(), rule, side).reduce(
      (sum, gaps) => sum + 2 ** (rule.rowLength - gaps.length),
      0,
    ),
  );
  return room.first === room.second ? game.toMove : room.first > room.second ? 'first' : 'second';
}

/** The first stones fall by lot, and a search finds the last two. */
async function propose(engine: Engine, start: Game, count: number, options: SwapOptions): Promise<Point[]> {
  const random = seededRandom(options.seed ?? 0);
  const drawn: Point[] = [];
  let game = start;
  while (drawn.length < count - 2) {
    drawn.push(pick(random, nearbyPoints(game, drawn.length === 0 ? game.size.width / 3 : 2)));
    game = start.playAll(drawn);
  }
  return [...drawn, ...(await balance(engine, game, 2, options)).best];
}

async function scoreOf(engine: Engine, game: Game, options: SwapOptions): Promise<number | undefined> {
  const { onProgress } = options;
  const analysis = await informed(
    options,
    (limits) => SearchBudget.of(engine, limits).analyse(game, { onProgress }),
    isSearched,
  );
  return isSearched(analysis) ? analysis.score : undefined;
}

function halved(options: SwapOptions): SwapOptions {
  const { timeMs, nodes } = options;
  return { ...options, timeMs: timeMs && timeMs / 2, nodes: nodes && Math.ceil(nodes / 2) };
}
