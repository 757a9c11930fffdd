import { Board } from '../../src/board/board.js';
import type { Game } from '../../src/game/game.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { Solver } from '../../src/solver/solver.js';
import type { SolveMode, SolveRequest } from '../../src/solver/types.js';

export function newSolver(tableBytes = 2 ** 22) {
  const solver = new Solver(new Board(loadKernels()), tableBytes);
  return (game: Game, mode: SolveMode, extras: Partial<SolveRequest> = {}) =>
    solver.solve({ position: game.snapshot(), mode, detail: 'tree', ...extras });
}
