import { Board } from '../../src/board/board.js';
import type { Game } from '../../src/game/game.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { Searcher } from '../../src/search/searcher.js';
import { Table } from '../../src/search/table.js';
import { Solver } from '../../src/solver/solver.js';
import type { SolveMode, SolveRequest } from '../../src/solver/types.js';

export function newSolver(tableBytes = 2 ** 22) {
  const board = new Board(loadKernels());
  const table = new Table(new ArrayBuffer(tableBytes > 2 ** 22 ? 2 ** 23 : 2 ** 16));
  const searcher = new Searcher(board, table);
  const solver = new Solver(board, tableBytes, searcher.guide);
  return (game: Game, mode: SolveMode, extras: Partial<SolveRequest> = {}) => {
    table.clear();
    searcher.prepareGuide(loadWeights(game.rule));
    return solver.solve({ position: game.snapshot(), mode, detail: 'tree', ...extras });
  };
}
