import type { Board } from '../board/board.js';
import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import type { Position } from '../game/types.js';
import { mainLineOf } from '../proof/lines.js';
import { findDefences } from '../solver/defences.js';
import { Solver } from '../solver/solver.js';
import type { SolveRequest, SolveResult } from '../solver/types.js';
import { NO_DEFENCES, type Solution, type SolveOptions, type SolveProgress } from './solve-types.js';
import { now } from './time.js';
import type { JobContext } from './workers/context.js';

const REPORT_EVERY_MS = 100;

export interface SolveOrder extends Omit<SolveOptions, 'signal' | 'onProgress'> {
  readonly position: Position;
  readonly tableBytes: number;
}

/** Solves one position after another, all within the limits of one order. */
export class SolveRun {
  private readonly startedAt = now();
  private reportedAt = this.startedAt;
  private nodes = 0;

  constructor(
    private readonly solver: Solver,
    private readonly order: SolveOrder,
    private readonly context: JobContext<SolveProgress>,
  ) {}

  get progress(): SolveProgress {
    return { nodes: this.nodes, timeMs: Math.round(now() - this.startedAt) };
  }

  get isOver(): boolean {
    return this.nodes >= (this.order.nodes ?? Infinity) || this.mustStop(0);
  }

  solve(game: Game, detail: SolveRequest['detail'], mostNodes = Infinity): SolveResult {
    const { mode, depth, nodes = Infinity } = this.order;
    const solved = this.solver.solve({
      position: game.snapshot(),
      mode,
      depth,
      detail,
      nodes: Math.min(mostNodes, nodes - this.nodes),
      // Whatever the time limit, a win that takes a moment is found.
      shouldStop: (more) => more > 0 && this.mustStop(more),
    });
    this.nodes += solved.nodes;
    return solved;
  }

  private mustStop(moreNodes: number): boolean {
    const { timeMs } = this.progress;
    if (now() - this.reportedAt >= REPORT_EVERY_MS) {
      this.reportedAt = now();
      this.context.report({ nodes: this.nodes + moreNodes, timeMs });
    }
    return timeMs >= (this.order.timeMs ?? Infinity) || (this.context.signals?.stopped ?? false);
  }
}

export function solveJob(order: SolveOrder, context: JobContext<SolveProgress>): Solution {
  const run = new SolveRun(solverFor(context.board, order.tableBytes), order, context);
  const given = Game.replay(order.position);
  if (given.result) throw new InputError('the game has ended, so there is nothing to solve');
  const game = order.threat || order.defend ? given.skipTurn() : given;

  // In Boat, a five that is left standing has already won.
  const wantsTree = order.proof || (order.defend && given.stonesLeft === 2);
  const { result, attack }: SolveResult = game.result
    ? { result: game.result.winner ? 'win' : 'none', nodes: 0 }
    : run.solve(game, wantsTree ? 'tree' : 'line');
  return {
    result,
    moves: attack ? mainLineOf(game, attack) : [],
    ...(attack && order.proof && { proof: { position: game.position, root: attack } }),
    ...(order.defend && (result === 'win' ? findDefences(run, given, attack) : NO_DEFENCES)),
    ...run.progress,
  };
}

const solvers = new WeakMap<Board, Solver>();

function solverFor(board: Board, tableBytes: number): Solver {
  const kept = solvers.get(board);
  if (kept?.tableBytes === tableBytes) return kept;
  const solver = new Solver(board, tableBytes);
  solvers.set(board, solver);
  return solver;
}
