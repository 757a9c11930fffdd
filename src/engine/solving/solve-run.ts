import type { Board } from '../../board/board.js';
import type { Game } from '../../game/game.js';
import type { Rule } from '../../game/types.js';
import { Searcher } from '../../search/searcher.js';
import { Table } from '../../search/table.js';
import { Solver } from '../../solver/solver.js';
import type { SolveRequest, SolveResult } from '../../solver/types.js';
import { now } from '../time.js';
import type { JobContext } from '../workers/context.js';
import type { SolveOptions, SolveProgress } from './solve-types.js';

const REPORT_EVERY_MS = 100;
const MOMENT_NODES = 1000;

export interface RunOrder
  extends Pick<SolveOptions, 'mode' | 'timeMs' | 'nodes' | 'depth' | 'only' | 'exclude'> {
  /** A power of two, which the solver and its guide share equally. */
  readonly tableBytes: number;
  readonly weightsFile?: string;
  /** Jobs with the same number belong to one proof, so the guide keeps what it has learnt. */
  readonly runId: number;
}

/** Solves one position after another on one thread, all within the limits of one order. */
export class SolveRun {
  private readonly startedAt = now();
  private reportedAt = this.startedAt;
  private nodes = 0;

  private constructor(
    private readonly solver: Solver,
    private readonly order: RunOrder,
    private readonly context: JobContext<SolveProgress>,
  ) {}

  static async start(rule: Rule, order: RunOrder, context: JobContext<SolveProgress>): Promise<SolveRun> {
    const weights = await context.assets.weights(rule, order.weightsFile);
    const { solver, searcher } = toolsFor(context.board, order);
    searcher.prepareGuide(weights);
    return new SolveRun(solver, order, context);
  }

  get progress(): SolveProgress {
    return { nodes: this.nodes, timeMs: Math.round(now() - this.startedAt) };
  }

  get isOver(): boolean {
    return this.nodes >= (this.order.nodes ?? Infinity) || this.mustStop(0);
  }

  solve(
    game: Game,
    wishes: Pick<SolveRequest, 'detail' | 'nodes' | 'model' | 'takesFirstWin' | 'only' | 'exclude'>,
  ): SolveResult {
    const { mode, depth, only, exclude, nodes = Infinity } = this.order;
    const solved = this.solver.solve({
      only,
      exclude,
      ...wishes,
      position: game.snapshot(),
      mode,
      depth,
      nodes: Math.min(wishes.nodes ?? Infinity, nodes - this.nodes),
      // Whatever the time limit, a win that takes a moment is found.
      shouldStop: (more) => more >= MOMENT_NODES && this.mustStop(more),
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

interface Tools {
  readonly solver: Solver;
  readonly searcher: Searcher;
  readonly table: Table;
  readonly tableBytes: number;
  runId: number;
}

const toolsByBoard = new WeakMap<Board, Tools>();

function toolsFor(board: Board, { tableBytes, runId, mode }: RunOrder): Tools {
  const kept = toolsByBoard.get(board);
  if (kept?.tableBytes === tableBytes) {
    // A search for fours asks for no advice, and is often quicker than clearing the table.
    if (kept.runId !== runId && mode !== 'vcf') kept.table.clear();
    kept.runId = runId;
    return kept;
  }
  const table = new Table(new ArrayBuffer(tableBytes / 2));
  const searcher = new Searcher(board, table);
  const tools = {
    solver: new Solver(board, tableBytes / 2, searcher.guide),
    searcher,
    table,
    tableBytes,
    runId,
  };
  toolsByBoard.set(board, tools);
  return tools;
}
