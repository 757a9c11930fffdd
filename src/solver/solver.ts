import type { Board } from '../board/board.js';
import { MAX_PLY } from '../kernels/layout.js';
import type { Attack } from '../proof/proof.js';
import { PerPly } from './cell-list.js';
import { DoubleThreatSpace } from './doubles.js';
import { FourSearch } from './fours.js';
import { CUT, FAILS } from './outcome.js';
import { ProofBuilder } from './proof-builder.js';
import { Prover } from './prover.js';
import { SolverBoard } from './solver-board.js';
import { Node } from './space.js';
import { SolverTable } from './table.js';
import { ThreeSpace } from './threes.js';
import type { SolveRequest, SolveResult } from './types.js';

/** The longest win that fits the board's plies, at four stones a turn in Connect6. */
const MAX_TURNS = MAX_PLY / 4 - 8;

/** The search for a shorter win gets so many nodes, and a share of those that the first win took. */
const SHORTENING = { fourNodes: 300_000, proofNumberNodes: 30_000, share: 0.25 };

/** A way to look for a win. `write` follows a `prove` that found one. */
interface Method {
  readonly shorteningNodes: number;
  prove(turns: number): number;
  write(turns: number, everyDefence: boolean): Attack;
}

/** Finds forced wins. No answer depends on an earlier one. */
export class Solver {
  private readonly solverBoard: SolverBoard;
  private readonly table: SolverTable;
  private readonly fours: FourSearch;
  private readonly nodes = new PerPly(() => new Node());

  constructor(
    board: Board,
    readonly tableBytes: number,
  ) {
    this.solverBoard = new SolverBoard(board);
    this.table = new SolverTable(tableBytes);
    this.fours = new FourSearch(this.solverBoard, this.table);
  }

  solve(request: SolveRequest): SolveResult {
    const { solverBoard } = this;
    const { budget } = solverBoard;
    solverBoard.start(request.position);
    this.table.clear();
    budget.start(request.nodes, request.shouldStop);

    const method = this.methodFor(request);
    const outcome = solverBoard.within(Infinity, () =>
      method.prove(Math.min(request.depth ?? MAX_TURNS, MAX_TURNS)),
    );
    if (outcome === undefined || outcome <= 0)
      return { result: outcome === FAILS ? 'none' : 'unknown', nodes: budget.nodes };
    if (request.detail === 'nothing') return { result: 'win', turns: outcome, nodes: budget.nodes };

    const length = this.shorten(method, outcome);
    const { nodes } = budget;
    budget.lift();
    return { result: 'win', turns: length, attack: method.write(length, request.detail === 'tree'), nodes };
  }

  private shorten(method: Method, found: number): number {
    const { solverBoard } = this;
    let length = found;
    solverBoard.within(method.shorteningNodes + solverBoard.budget.nodes * SHORTENING.share, () => {
      while (length > 1) {
        const shorter = method.prove(length - 1);
        if (shorter <= 0) return;
        length = shorter;
      }
    });
    return length;
  }

  private methodFor({ position, mode }: SolveRequest): Method {
    const { solverBoard, table, fours, nodes } = this;
    const builder = new ProofBuilder(solverBoard, fours);
    const isConnect6 = position.rule.stonesPerTurn === 2;
    if (mode === 'vcf' && !isConnect6) {
      return {
        shorteningNodes: SHORTENING.fourNodes,
        prove: (turns) => this.deepen(turns),
        write: (turns) => builder.fours(turns),
      };
    }
    const [narrow, complete] = [false, true].map((isComplete) =>
      isConnect6
        ? new DoubleThreatSpace(solverBoard, builder, isComplete)
        : new ThreeSpace(solverBoard, fours, builder, isComplete),
    );
    const prover = new Prover(solverBoard, table, nodes, builder, narrow, complete);
    return {
      shorteningNodes: SHORTENING.proofNumberNodes,
      prove: (turns) => prover.prove(turns),
      write: (turns, everyDefence) => prover.write(turns, everyDefence),
    };
  }

  /** Doubles the limit, so that a short VCF is not missed for the depths of a line that fails. */
  private deepen(turns: number): number {
    for (let limit = 4; ; limit *= 2) {
      const outcome = this.fours.search(Math.min(limit, turns));
      if (outcome !== CUT || limit >= turns) return outcome;
    }
  }
}
