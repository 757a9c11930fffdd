import { shapeOf } from '../../book/book.js';
import type { Engine } from '../../engine/engine.js';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { proposedStones } from '../../game/opening-rules.js';
import { type Random, seededRandom } from '../../game/random.js';
import { drawOpening } from './draw.js';

export interface Recipe {
  readonly seed: number;
  /** The search that an opening must pass. No clock is read, so a seed gives the same openings again. */
  readonly nodes: number;
  /** The `shapeOf` each opening that is not wanted. */
  readonly avoid?: ReadonlySet<string>;
  /** Draws a lot. By default its stones lie around the centre. */
  readonly draw?: (start: Game, stones: number, random: Random) => Game;
}

export interface RandomOpening {
  readonly game: Game;
  /** It is even, and neither it nor a mirror image was made before or is to be avoided. */
  readonly isSound: boolean;
}

/** A win rate between 44% and 56%. */
const EVEN_SCORE = 50;
/** Short searches with wide margins throw out most lots cheaply. Each takes this share of the nodes. */
const TRIALS = [
  { share: 1 / 64, margin: 2 * EVEN_SCORE },
  { share: 1 / 8, margin: 1.4 * EVEN_SCORE },
  { share: 1, margin: EVEN_SCORE },
];
const MAX_LOTS = 200;
/** How far a stone may fall from the others. */
export const OPENING_REACH = 3;
/** Keeps the openings of one seed apart from those of the next. */
const OPENINGS_PER_SEED = 2 ** 20;

const USUAL_LENGTHS = [4, 5, 6];
/** After this many failures in a row, the rule and the lengths have no more to give. */
const PATIENCE = 6;

function drawNearCentre(start: Game, stones: number, random: Random): Game {
  return drawOpening(start, stones, random, { first: start.size.width / 3, later: OPENING_REACH });
}

/** Draws stones by lot until a search finds the game even. */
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
   * In Connect6 it adds a stone where that ends the turn. If no lot is sound, it gives the most even
   * new one, or else an old one. Call it for one opening at a time.
   */
  async make(index: number, stones: number, signal?: AbortSignal): Promise<RandomOpening> {
    const random = seededRandom(this.recipe.seed * OPENINGS_PER_SEED + index);
    const { draw = drawNearCentre } = this.recipe;
    const tried = new Set<string>();
    let best: { readonly game: Game; readonly lead: number } | undefined;
    for (let lot = 0; lot < MAX_LOTS && !(best && best.lead <= EVEN_SCORE); lot++) {
      const game = draw(this.start, stones, random);
      const shape = shapeOf(game);
      if (game.result || tried.has(shape)) continue;
      tried.add(shape);
      const lead = this.known.has(shape) ? Infinity : await this.leadIn(game, signal);
      if (!best || lead < best.lead) best = { game, lead };
    }
    if (!best) throw new InputError(`${stones} random stones end the game on this board`);
    this.known.add(shapeOf(best.game));
    return { game: best.game, isSound: best.lead <= EVEN_SCORE };
  }

  /** Sound openings of these lengths in turn, until no more are found. By default a swap rule's are its proposal. */
  async *sound(lengths?: readonly number[], signal?: AbortSignal): AsyncGenerator<Game> {
    const proposal = proposedStones(this.start.rule.opening);
    const stones = lengths ?? (proposal ? [proposal] : USUAL_LENGTHS);
    for (let index = 0, failures = 0; failures < PATIENCE; index++) {
      const { game, isSound } = await this.make(index, stones[index % stones.length], signal);
      failures = isSound ? 0 : failures + 1;
      if (isSound) yield game;
    }
  }

  /** How far either side is ahead, by the first trial that the game fails, or else by the last. */
  private async leadIn(game: Game, signal?: AbortSignal): Promise<number> {
    let lead = 0;
    this.engine.clear();
    for (const { share, margin } of TRIALS) {
      const { score } = await this.engine.analyse(game, {
        nodes: Math.ceil(this.recipe.nodes * share),
        signal,
      });
      signal?.throwIfAborted();
      lead = score === null ? Infinity : Math.abs(score);
      if (lead > margin) break;
    }
    return lead;
  }
}
