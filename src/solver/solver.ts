import type { Board } from '../board/board.js';
import { MAX_PLY, NO_CELL } from '../kernels/layout.js';
import { PerPly } from './cell-list.js';
import { FourSearch } from './fours.js';
import type { Guide } from './guide.js';
import { type Equipment, type Method, methodFor } from './methods.js';
import { CUT, FAILS } from './outcome.js';
import { SolverBoard } from './solver-board.js';
import { Node } from './space.js';
import { SolverTable } from './table.js';
import type { SolveRequest, SolveResult } from './types.js';

/** The longest win that fits the board's plies, at four stones a turn in Connect6. */
export const MAX_TURNS = MAX_PLY / 4 - 8;

/** The search for a shorter win gets this share of the nodes that the first one took, beyond its own. */
const SHORTENING_SHARE = 0.25;

/** Finds forced wins. An answer depends on an earlier one only through what the guide remembers. */
export class Solver {
  private equipment: Equipment;

  constructor(board: Board, tableBytes: number, guide: Guide) {
    const solverBoard = new SolverBoard(board);
    const table = new SolverTable(tableBytes);
    const fours = new FourSearch(solverBoard, table);
    this.equipment = { solverBoard, table, fours, nodes: new PerPly(() => new Node()), guide };
  }

  useGuide(guide: Guide): void {
    this.equipment = { ...this.equipment, guide };
  }

  solve(request: SolveRequest): SolveResult {
    const { solverBoard, table } = this.equipment;
    const { budget } = solverBoard;
    const { mode, depth = Infinity, detail } = request;
    solverBoard.start(request);
    table.clear();
    budget.start(request.nodes, request.shouldStop);

    const method = methodFor(request, this.equipment);
    const outcome = solverBoard.within(Infinity, () => method.prove(Math.min(depth, MAX_TURNS)));
    if (outcome === FAILS || (outcome === CUT && mode === 'any' && depth <= MAX_TURNS))
      return { result: 'none', nodes: budget.nodes };
    if (outcome === undefined || outcome === CUT)
      return { result: 'unknown', nodes: budget.nodes, guess: this.guessOf(method) };
    if (detail === 'nothing') return { result: 'win', turns: outcome, nodes: budget.nodes };

    const turns = request.takesFirstWin ? outcome : this.shorten(method, outcome);
    const { nodes } = budget;
    budget.lift();
    return { result: 'win', turns, attack: method.write(turns, detail === 'tree'), nodes };
  }

  private shorten(method: Method, found: number): number {
    const { solverBoard } = this.equipment;
    let length = found;
    solverBoard.within(method.shorteningNodes + solverBoard.budget.nodes * SHORTENING_SHARE, () => {
      while (length > 1) {
        const shorter = method.prove(length - 1);
        if (shorter <= 0) return;
        length = shorter;
      }
    });
    return length;
  }

  private guessOf({ advice }: Method): SolveResult['guess'] {
    if (!advice || advice.cell === NO_CELL) return undefined;
    return { point: this.equipment.solverBoard.board.pointOf(advice.cell), score: advice.score };
  }
}
