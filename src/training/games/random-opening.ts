// Openings for training's games. No file of openings is read, so those of the tests stay out.
import { Game } from '../../game/game.js';
import { cellOf, centreOf } from '../../game/geometry.js';
import { FREE } from '../../game/opening-rules.js';
import { type Random, randomBelow } from '../../game/random.js';
import type { Point, Rule, Size } from '../../game/types.js';

const MAX_OPENING_STONES = 8;
/** An opening is balanced when its score is within this. The bound widens with each one that is not. */
const BALANCE = 120;
const BALANCE_GROWTH = 15;

export function pointNear(game: Game, anchor: Point, reach: number, random: Random): Point | undefined {
  for (let attempt = 0; attempt < 50; attempt++) {
    const offset = (): number => randomBelow(random, 2 * reach + 1) - reach;
    const point = { x: anchor.x + offset(), y: anchor.y + offset() };
    if (game.allows(point)) return point;
  }
  return undefined;
}

/** A cluster of stones anywhere on the board, edges included, with a whole turn to play. */
function scatter(start: Game, random: Random): Game {
  const { width, height } = start.size;
  const anywhere = { x: randomBelow(random, width), y: randomBelow(random, height) };
  const anchor = random() < 0.5 ? anywhere : centreOf(start.size);
  const reach = 2 + randomBelow(random, 3);
  const stones = 2 + randomBelow(random, MAX_OPENING_STONES - 1);
  let game = start;
  while (game.moveCount < stones || game.stonesLeft < game.rule.stonesPerTurn) {
    const point = pointNear(game, anchor, reach, random);
    if (!point) return scatter(start, random);
    game = game.play(point);
  }
  return game;
}

/** A few stones, under no opening rule, that `scoreOf` finds about even. */
export function randomOpening(
  rule: Rule,
  size: Size,
  random: Random,
  scoreOf: (game: Game) => number | undefined,
): Game {
  const start = Game.start({ ...rule, opening: FREE }, size);
  for (let bound = BALANCE; ; bound += BALANCE_GROWTH) {
    const game = scatter(start, random);
    if (!game.result && Math.abs(scoreOf(game) ?? Infinity) <= bound) return game;
  }
}

export function cellsOf(opening: Game): number[] {
  return (opening.moves as Point[]).map((point) => cellOf(opening.size, point));
}
