/** Seeded positions for the solver's property tests. */

import { Game } from '../../src/game/game.js';
import { allPoints } from '../../src/game/geometry.js';
import { type Random, randomBelow, shuffled } from '../../src/game/random.js';
import { opponent } from '../../src/game/sides.js';
import type { Point, Rule, Side } from '../../src/game/types.js';
import type { SolveMode } from '../../src/solver/types.js';
import { newSolver } from './support.js';

const solve = newSolver();

/** So many stones at random, three in five of them for the side to move, in a game that has not ended. */
export function randomPosition(random: Random, rule: Rule, side: number, stones: number): Game {
  const size = { width: side, height: side };
  for (;;) {
    const toMove = random() < 0.5 ? 'first' : 'second';
    const points = shuffled(random, allPoints(size)).slice(0, stones);
    const own = points.splice(0, Math.round(0.6 * stones));
    const [first, second] = toMove === 'first' ? [own, points] : [points, own];
    const taken = () => (rule.captures ? rule.captures.goal - 1 - randomBelow(random, 8) : 0);
    const captured = { first: taken(), second: taken() };
    const stonesLeft = random() < 0.8 ? rule.stonesPerTurn : 1;
    const game = Game.start(rule, size, { first, second, toMove, captured, stonesLeft });
    if (!game.result) return game;
  }
}

export function withStone(game: Game, point: Point, side: Side): Game {
  const setup = game.toSetup();
  return Game.start(game.rule, game.size, { ...setup, [side]: [...setup[side], point] });
}

/**
 * A win of three or more turns, which for `vct` needs a three. Stones are added for as long as it stays one,
 * so that few points are left for an exhaustive search.
 */
export function crowdedWin(random: Random, rule: Rule, mode: SolveMode, depth?: number): Game {
  const isConnect6 = rule.stonesPerTurn === 2;
  const answer = (game: Game, kind: SolveMode, turns?: number) =>
    solve(game, kind, { depth: turns, detail: 'nothing', nodes: 1000 }).result;
  const isLongWin = (game: Game) =>
    !game.result &&
    answer(game, 'vcf', mode === 'vct' && !isConnect6 ? depth : 2) !== 'win' &&
    answer(game, mode, depth) === 'win';

  for (;;) {
    let game = randomPosition(random, rule, isConnect6 ? 8 : 7, 16 + randomBelow(random, 8));
    if (!isLongWin(game)) continue;
    for (const point of shuffled(random, game.grid().pointsWith('empty'))) {
      for (const side of [opponent(game.toMove), game.toMove]) {
        const next = game.at(point) ? undefined : withStone(game, point, side);
        if (next && isLongWin(next)) game = next;
      }
    }
    if (game.grid().pointsWith('empty').length <= 12) return game;
  }
}
