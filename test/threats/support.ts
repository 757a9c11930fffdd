import { Board } from '../../src/board/board.js';
import { Game } from '../../src/game/game.js';
import { allPoints } from '../../src/game/geometry.js';
import { type Random, randomBelow, shuffled } from '../../src/game/random.js';
import { makesWinningRow } from '../../src/game/rows.js';
import type { Rule, Side, Size } from '../../src/game/types.js';
import { loadKernels } from '../../src/hosts/assets.js';
import type { Attack } from '../../src/proof/proof.js';
import { Solver } from '../../src/threats/solver.js';
import type { SolveMode, SolveRequest } from '../../src/threats/types.js';

export function newSolver(tableBytes = 2 ** 22) {
  const solver = new Solver(new Board(loadKernels()), tableBytes);
  return (game: Game, mode: SolveMode, extras: Partial<SolveRequest> = {}) =>
    solver.solve({ position: game.snapshot(), mode, detail: 'tree', ...extras });
}

/** The most attacking turns in a line of a proof. */
export function turnsIn({ threats, replies }: Attack): number {
  return 1 + Math.max(0, ...[...threats, ...replies.map(({ answer }) => answer)].map(turnsIn));
}

/** A game that has not ended, with at least so many empty points, and mostly stones of the side to move. */
export function randomPosition(random: Random, rule: Rule, size: Size, empties: number): Game {
  for (;;) {
    const [toMove, other]: Side[] = random() < 0.5 ? ['first', 'second'] : ['second', 'first'];
    const grid = Game.start(rule, size).grid();
    const share = 0.5 + 0.25 * random();
    const allowsFours = random() < 0.2;
    const makesFour = (side: Side) =>
      grid.pointsWith('empty').some((point) => makesWinningRow(grid, rule, point, side));
    for (const point of shuffled(random, allPoints(size)).slice(empties)) {
      for (const side of random() < share ? [toMove, other] : [other, toMove]) {
        if (makesWinningRow(grid, rule, point, side)) continue;
        grid.put(point, side);
        if (allowsFours || !makesFour(side)) break;
        grid.put(point, 'empty');
      }
    }
    const taken = () => (rule.captures ? rule.captures.goal - 1 - randomBelow(random, 8) : 0);
    const game = Game.start(rule, size, {
      first: grid.pointsWith('first'),
      second: grid.pointsWith('second'),
      toMove,
      captured: { first: taken(), second: taken() },
      stonesLeft: random() < 0.8 ? rule.stonesPerTurn : 1,
    });
    if (!game.result) return game;
  }
}
