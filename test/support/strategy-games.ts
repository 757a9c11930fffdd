import type { Board } from '../../src/board/board.js';
import { lookUp } from '../../src/engine/strategy/look-up.js';
import type { Strategy } from '../../src/engine/strategy/strategy.js';
import { winBy } from '../../src/engine/strategy/strategy-job.js';
import { Game } from '../../src/game/game.js';
import { distance, pointOf } from '../../src/game/geometry.js';
import { pick, type Random } from '../../src/game/random.js';
import { makesWinningRow } from '../../src/game/rows.js';
import type { Point } from '../../src/game/types.js';

export type Defender = (game: Game, random: Random, strategy: Strategy) => Point;

function blockingOr(choose: Defender): Defender {
  return (game, ...rest) => {
    const grid = game.grid();
    const block = game.legalPoints().find((point) => makesWinningRow(grid, game.rule, point, 'first'));
    return block ?? choose(game, ...rest);
  };
}

function near(game: Game, stones: readonly Point[]): Point[] {
  return game.legalPoints().filter((point) => stones.some((stone) => distance(stone, point) <= 2));
}

export const DEFENDERS: Record<string, Defender> = {
  random: blockingOr((game, random) => pick(random, game.legalPoints())),
  edge: blockingOr((game, random) =>
    pick(
      random,
      game.legalPoints().filter(({ x, y }) => x % 14 === 0 || y % 14 === 0),
    ),
  ),
  /** It builds its own rows, and so makes the threes that are paired off. */
  busy: blockingOr((game, random) =>
    pick(random, near(game, game.stones(game.moveCount > 1 ? 'second' : 'first'))),
  ),
  /** It keeps the game in the strategy for as long as it can, half of the time by the longest defence. */
  stubborn: blockingOr((game, random, strategy) => {
    const before = Game.replay({ ...game.position, moves: game.position.moves.slice(0, -1) });
    const cells = lookUp(strategy, before)?.defences ?? [];
    const listed = cells.map((cell) => pointOf(game.size, cell)).filter((point) => game.allows(point));
    if (listed.length === 0) return pick(random, near(game, game.stones('first')));
    return game.moveCount > 1 && random() < 0.5 ? listed[0] : pick(random, listed);
  }),
};

/** Plays the strategy's side for as long as it keeps its promise. Gives the game, and the largest short solve. */
export function playStrategy(
  strategy: Strategy,
  board: Board,
  start: Game,
  defender: Defender,
  random: Random,
) {
  let [game, turnsLeft, mostNodes] = [start, Infinity, 0];
  while (!game.result) {
    game = game.play(defender(game, random, strategy));
    const win = game.result ? undefined : winBy(strategy, board, game, { turnsLeft });
    if (!win) break;
    [game, turnsLeft, mostNodes] = [game.play(win.moves[0]), win.turns - 1, Math.max(mostNodes, win.nodes)];
  }
  return { game, mostNodes };
}
