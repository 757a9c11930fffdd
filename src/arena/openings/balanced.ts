import { balance, nearbyPoints } from '../../engine/balance.js';
import { shapeOf } from '../../engine/book.js';
import type { Engine } from '../../engine/engine.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { pick, type Random, randomBelow, seededRandom } from '../../game/random.js';

export interface OpeningOrder {
  /** In Connect6 one more may be needed to end the turn. */
  readonly stones: number;
  readonly seed: number;
  /** What each attempt may search. The result depends on no clock, so a seed repeats it. */
  readonly nodes: number;
  /** The `shapeOf` each opening that is not wanted, because it has been had or is kept for tests. */
  readonly avoid: ReadonlySet<string>;
  readonly signal?: AbortSignal;
}

export interface BalancedOpening {
  readonly game: Game;
  /** For the side to move. */
  readonly score: number;
}

/** A win rate between 44% and 56%. */
export const EVEN_SCORE = 50;

const ATTEMPTS = 8;
const LOT_REACH = 3;

/**
 * Random stones, and a last one that a search picks to leave the game even. Where the rule or the number
 * of stones leaves no such opening, it gives the most even new one that it met, or else an old one.
 */
export async function balancedOpening(
  engine: Engine,
  start: Game,
  order: OpeningOrder,
): Promise<BalancedOpening> {
  const random = seededRandom(order.seed);
  const isNew = ({ game }: BalancedOpening): boolean => !order.avoid.has(shapeOf(game));
  const met: BalancedOpening[] = [];
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const opening = await attemptOpening(engine, start, order, random);
    order.signal?.throwIfAborted();
    if (opening && isNew(opening) && Math.abs(opening.score) <= EVEN_SCORE) return opening;
    if (opening) met.push(opening);
  }
  if (met.length === 0) throw new InputError(`${order.stones} random stones end the game on this board`);
  met.sort((a, b) => Math.abs(a.score) - Math.abs(b.score));
  return met.find(isNew) ?? met[0];
}

async function attemptOpening(
  engine: Engine,
  start: Game,
  { stones, nodes, signal }: OpeningOrder,
  random: Random,
): Promise<BalancedOpening | undefined> {
  let drawn = start;
  while (!drawn.result && (drawn.moveCount < stones - 1 || drawn.stonesLeft > 1)) {
    const reach = drawn.moveCount === 0 ? start.size.width / 3 : LOT_REACH;
    drawn = drawn.play(pick(random, nearbyPoints(drawn, reach)));
  }
  if (drawn.result) return undefined;

  engine.clear();
  const { best } = await balance(engine, drawn, 1, { nodes, signal, seed: randomBelow(random, 2 ** 31) });
  const game = drawn.playAll(best);
  // The most even of many noisy scores flatters itself, so a fresh search has the last word.
  engine.clear();
  const { score } = await engine.analyse(game, { nodes, signal });
  return { game, score };
}
