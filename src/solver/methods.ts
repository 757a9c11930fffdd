/** The ways to look for a win, one for each mode. */

import type { Attack } from '../proof/proof.js';
import { type Attempt, forWinsOnly, takeTurns } from './attempts.js';
import type { PerPly } from './cell-list.js';
import { DoubleThreatSpace } from './doubles.js';
import { ExhaustiveSearch } from './exhaustive.js';
import type { FourSearch } from './fours.js';
import type { Advice, Guide } from './guide.js';
import { GuidedSearch } from './guided.js';
import { CUT } from './outcome.js';
import { ProofBuilder } from './proof-builder.js';
import { Prover } from './prover.js';
import { Replies } from './replies.js';
import type { SolverBoard } from './solver-board.js';
import type { Node } from './space.js';
import type { SolverTable } from './table.js';
import { ThreeSpace } from './threes.js';
import type { SolveRequest } from './types.js';
import { isWin, type WinOrNot, Wins } from './wins.js';

/** In slices: one piece of advice, a whole turn of the guided search, and a turn of the exhaustive one. */
const SHARES = { advice: 24, guided: 192, exhaustive: 1, exhaustiveToDepth: 16 };
/** A model is worth following to the end, and small slices would give it up at its first hard defence. */
const FIRST_SLICE_WITH_MODEL = 8000;
/** The search for a shorter win gets so many nodes at least. */
const SHORTENING_NODES = { fours: 300_000, threats: 100_000 };

/** What lasts from one solve to the next. */
export interface Equipment {
  readonly solverBoard: SolverBoard;
  readonly table: SolverTable;
  readonly fours: FourSearch;
  readonly nodes: PerPly<Node>;
  readonly guide: Guide;
}

export interface Method {
  readonly shorteningNodes: number;
  /** The outcome within so many turns. */
  prove(turns: number): number;
  /** The last win that `prove` found. */
  write(turns: number, everyDefence: boolean): Attack;
  /** The guide's choice of a first move, if it has been asked. */
  readonly advice?: Advice;
}

export function methodFor(request: SolveRequest, equipment: Equipment): Method {
  const builder = new ProofBuilder(equipment.solverBoard, equipment.fours);
  if (request.position.rule.stonesPerTurn === 2) return byDoubleThreats(equipment, builder);
  return request.mode === 'vcf' ? byFours(equipment, builder) : new MixedMethod(request, equipment, builder);
}

function byFours({ fours }: Equipment, builder: ProofBuilder): Method {
  /** Doubles the limit, so that a short VCF is not missed for the depths of a line that fails. */
  function prove(turns: number): number {
    for (let limit = 4; ; limit *= 2) {
      const outcome = fours.search(Math.min(limit, turns));
      if (outcome !== CUT || limit >= turns) return outcome;
    }
  }
  return { shorteningNodes: SHORTENING_NODES.fours, prove, write: (turns) => builder.fours(turns) };
}

function byDoubleThreats({ solverBoard, table, nodes }: Equipment, builder: ProofBuilder): Method {
  const [narrow, complete] = [false, true].map(
    (isComplete) => new DoubleThreatSpace(solverBoard, builder, isComplete),
  );
  const prover = new Prover(solverBoard, table, nodes, builder, narrow, complete);
  return {
    shorteningNodes: SHORTENING_NODES.threats,
    prove: (turns) => prover.prove(turns),
    write: (turns, everyDefence) => prover.write(turns, everyDefence),
  };
}

/** VCT, or any win: the guided search takes turns with proof numbers and, for any win, with exhaustive search. */
class MixedMethod implements Method {
  readonly shorteningNodes = SHORTENING_NODES.threats;
  private readonly solverBoard: SolverBoard;
  private readonly prover: Prover;
  private readonly guided: GuidedSearch;
  private readonly exhaustive: ExhaustiveSearch;
  /** The last win, unless proof numbers found it: those write theirs down only when asked. */
  private written: Attack | undefined;

  constructor(
    private readonly request: SolveRequest,
    { solverBoard, table, fours, nodes, guide }: Equipment,
    builder: ProofBuilder,
  ) {
    const [narrow, complete] = [false, true].map(
      (isComplete) => new ThreeSpace(solverBoard, fours, builder, guide, isComplete),
    );
    const wins = new Wins(solverBoard, table, fours, builder);
    const replies = new Replies(solverBoard, complete, wins, builder, guide);
    this.solverBoard = solverBoard;
    this.prover = new Prover(solverBoard, table, nodes, builder, narrow, complete);
    this.guided = new GuidedSearch(solverBoard, wins, replies, guide, request.mode === 'any');
    this.exhaustive = new ExhaustiveSearch(solverBoard, table, wins, replies, guide);
  }

  get advice(): Advice | undefined {
    return this.guided.rootAdvice;
  }

  prove(turns: number): number {
    const { mode, depth, model } = this.request;
    const guided = forWinsOnly((slice) =>
      this.within(slice * SHARES.guided, () => this.guided.run(turns, slice * SHARES.advice, model)),
    );
    const byThreats = this.noting(this.prover.attempt(turns));
    if (mode === 'vct') return takeTurns([byThreats, guided]);

    const share = depth === undefined ? SHARES.exhaustive : SHARES.exhaustiveToDepth;
    const exhaustive: Attempt = (slice) => this.within(slice * share, () => this.exhaustive.run(turns));
    return takeTurns([guided, forWinsOnly(byThreats), exhaustive], model && FIRST_SLICE_WITH_MODEL);
  }

  write(turns: number, everyDefence: boolean): Attack {
    return this.written ?? this.prover.write(turns, everyDefence);
  }

  private within(nodes: number, search: () => WinOrNot): number | undefined {
    const result = this.solverBoard.within(nodes, search);
    if (!isWin(result)) return result;
    this.written = result.attack;
    return result.turns;
  }

  private noting(byThreats: Attempt): Attempt {
    return (slice) => {
      const outcome = byThreats(slice);
      if (outcome !== undefined && outcome > 0) this.written = undefined;
      return outcome;
    };
  }
}
