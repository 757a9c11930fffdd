import { balance, nearbyPoints } from '../../engine/balance.js';
import { shapeOf } from '../../engine/book.js';
import type { Engine } from '../../engine/engine.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { pick, type Random, randomBelow, seededRandom } from '../../game/random.js';

export interface Recipe {
  readonly seed: number;
  /** What each attempt may search. No clock is read, so a seed gives the same openings again. */
  readonly nodes: number;
  /** The `shapeOf` each opening that is not wanted. */
  readonly avoid?: ReadonlySet<string>;
}

export interface RandomOpening {
  readonly game: Game;
  /** For the side to move. */
  readonly score: number;
  /** Neither it nor a mirror image was made before, or is to be avoided. */
  readonly isNew: boolean;
}

/** A win rate between 44% and 56%. */
export const EVEN_SCORE = 50;

const ATTEMPTS = 8;
const LOT_REACH = 3;
/** Keeps the openings of one seed apart from those of the next. */
const OPENINGS_PER_SEED = 2 ** 20;

/** Makes openings of random stones, and a last one that a search picks to leave the game even. */
export class OpeningMaker {
  private readonly known: Set<string>;

  constructor(
    private readonly engine: Engine,
    private readonly start: Game,
    private readonly recipe: Recipe,
  ) {
    this.known = new Set(recipe.avoid);
  }

  /**
   * In Connect6 it adds a stone where that ends the turn. If no attempt is both new and even, it gives
   * the most even new one, or else an old one. Call it for one opening at a time.
   */
  async make(index: number, stones: number, signal?: AbortSignal): Promise<RandomOpening> {
    const random = seededRandom(this.recipe.seed * OPENINGS_PER_SEED + index);
    let best: RandomOpening | undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const opening = await this.attempt(stones, random, signal);
      signal?.throwIfAborted();
      if (opening && (!best || isBetter(opening, best))) best = opening;
      if (best?.isNew && Math.abs(best.score) <= EVEN_SCORE) break;
    }
    if (!best) throw new InputError(`${stones} random stones end the game on this board`);
    this.known.add(shapeOf(best.game));
    return best;
  }

  private async attempt(
    stones: number,
    random: Random,
    signal?: AbortSignal,
  ): Promise<RandomOpening | undefined> {
    const { engine, start, recipe } = this;
    let drawn = start;
    while (!drawn.result && (drawn.moveCount < stones - 1 || drawn.stonesLeft > 1)) {
      const reach = drawn.moveCount === 0 ? start.size.width / 3 : LOT_REACH;
      drawn = drawn.play(pick(random, nearbyPoints(drawn, reach)));
    }
    if (drawn.result) return undefined;

    const limits = { nodes: recipe.nodes, seed: randomBelow(random, 2 ** 31), signal };
    engine.clear();
    const game = drawn.playAll((await balance(engine, drawn, 1, limits)).best);
    // The most even of many noisy scores flatters itself, so a fresh search has the last word.
    engine.clear();
    const { score } = await engine.analyse(game, limits);
    return { game, score, isNew: !this.known.has(shapeOf(game)) };
  }
}

function isBetter(one: RandomOpening, other: RandomOpening): boolean {
  return one.isNew === other.isNew ? Math.abs(one.score) < Math.abs(other.score) : one.isNew;
}
