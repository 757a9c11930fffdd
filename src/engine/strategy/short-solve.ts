import type { Board } from '../../board/board.js';
import type { Game } from '../../game/game.js';
import { NO_CELL } from '../../kernels/layout.js';
import type { Guide } from '../../solver/guide.js';
import { Solver } from '../../solver/solver.js';
import type { SolveRequest, SolveResult } from '../../solver/types.js';

/** Far more than the wins that a strategy leaves out take. */
export const SHORT_SOLVE_NODES = 1_000_000;
const TABLE_BYTES = 2 ** 20;

const NO_GUIDE: Guide = {
  advise: () => ({ cell: NO_CELL, score: 0, wins: false, nodes: 1 }),
  value: () => 0,
  ranked: (cells) => [...cells],
  favourite: () => NO_CELL,
};

const solvers = new WeakMap<Board, Solver>();

/** Finds the wins that a strategy leaves out. It uses no network, so new weights cannot spoil a strategy. */
export function shortSolve(
  board: Board,
  game: Game,
  wishes: Pick<SolveRequest, 'depth' | 'shouldStop'> & Partial<Pick<SolveRequest, 'mode' | 'nodes'>>,
): SolveResult {
  const solver = solvers.get(board) ?? new Solver(board, TABLE_BYTES, NO_GUIDE);
  solvers.set(board, solver);
  const usual = { mode: 'vct', nodes: SHORT_SOLVE_NODES, detail: 'line', takesFirstWin: true } as const;
  return solver.solve({ ...usual, ...wishes, position: game.snapshot() });
}
