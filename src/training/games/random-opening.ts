// Openings for training's games. No file of openings is read, so those of the tests stay out.
import { drawOpening } from '../../arena/openings/draw.js';
import { Game } from '../../game/game.js';
import { cellOf } from '../../game/geometry.js';
import { FREE } from '../../game/opening-rules.js';
import { type Random, randomBelow } from '../../game/random.js';
import type { Point, Rule, Size } from '../../game/types.js';

const MAX_OPENING_STONES = 8;
/** An opening is balanced when its score is within this. The bound widens with each one that is not. */
const BALANCE = 120;
const BALANCE_GROWTH = 15;

/** A few stones, under no opening rule, that `scoreOf` finds about even. */
export function randomOpening(
  rule: Rule,
  size: Size,
  random: Random,
  scoreOf: (game: Game) => number | undefined,
): Game {
  const start = Game.start({ ...rule, opening: FREE }, size);
  for (let bound = BALANCE; ; bound += BALANCE_GROWTH) {
    // Half start anywhere, so that many lie at the edge, as those of tournaments do.
    const scatter = { first: random() < 0.5 ? Infinity : 2, later: 2 + randomBelow(random, 2) };
    const game = drawOpening(start, 2 + randomBelow(random, MAX_OPENING_STONES - 1), random, scatter);
    if (!game.result && Math.abs(scoreOf(game) ?? Infinity) <= bound) return game;
  }
}

export function cellsOf(opening: Game): number[] {
  return (opening.moves as Point[]).map((point) => cellOf(opening.size, point));
}
