import type { Board } from '../board/board.js';
import { Evaluator } from '../eval/evaluator.js';
import type { Weights } from '../eval/weights.js';
import type { Guide } from '../solver/guide.js';
import { AlphaBeta } from './alpha-beta.js';
import { Pace } from './clock.js';
import { Correction } from './correction.js';
import { type GuideStyle, SearchGuide, THREAT_GUIDE } from './guide.js';
import { History } from './history.js';
import { Limiter } from './limiter.js';
import { marginsFrom } from './margins.js';
import { Root } from './root.js';
import { hasOneWayOut, RootLister } from './root-turns.js';
import { distanceOf, isDecided } from './score.js';
import type { Table } from './table.js';
import { tableLine } from './table-line.js';
import type { Line, SearchHooks, SearchRequest, SearchResult } from './types.js';

const MAX_DEPTH = 120;
/** A decided game is searched this many depths more, for a shorter win or a longer defence. */
const DEPTHS_AFTER_DECISION = 4;

/** Iterative deepening on one thread. */
export class Searcher {
  /** For a solver on the same board. It shares the table, and the weights of the last search or `prepareGuide`. */
  readonly guide: Guide;
  private readonly evaluator: Evaluator;
  private readonly history: History;
  private readonly correction: Correction;
  private readonly limiter = new Limiter();
  private readonly margins = marginsFrom();
  private readonly alphaBeta: AlphaBeta;

  constructor(
    private readonly board: Board,
    private readonly table: Table,
  ) {
    this.evaluator = new Evaluator(board);
    this.history = new History(board, this.margins);
    this.correction = new Correction(board, this.margins);
    this.alphaBeta = new AlphaBeta(
      board,
      this.evaluator,
      table,
      this.history,
      this.correction,
      this.limiter,
      this.margins,
    );
    this.guide = new SearchGuide(board, this.evaluator, table, this.alphaBeta, this.limiter);
  }

  search(request: SearchRequest, weights: Weights, hooks: SearchHooks = {}): SearchResult {
    const { limiter } = this;
    const { depth: lastDepth = MAX_DEPTH, time, hurry, thread = 0 } = request;
    limiter.start(request, hooks);
    const root = this.prepare(request, weights);
    const drawRate = this.evaluator.drawRate();
    const result = (depth: number): SearchResult => ({
      lines: root.lines(),
      isBound: root.isBound,
      drawRate,
      depth,
      nodes: limiter.nodes,
      timeMs: limiter.elapsedMs,
    });
    if (root.size === 0 || (hurry && root.size === 1)) return result(0);

    const pace = time && thread === 0 ? new Pace(time, this.margins) : undefined;
    let finished = 0;
    let decidedFor = 0;
    for (let depth = 1; depth <= Math.min(lastDepth, MAX_DEPTH); depth += stride(depth, thread)) {
      root.search(depth);
      if (limiter.stopped) break;
      finished = depth;
      hooks.onIteration?.(result(depth));
      if (hooks.isEnough?.(root.turns, limiter.nodes)) break;
      const { best } = root;
      decidedFor = root.isDecided() ? decidedFor + 1 : 0;
      if (decidedFor > DEPTHS_AFTER_DECISION || (decidedFor > 0 && distanceOf(best.score) <= 3)) break;
      if (hurry && !isDecided(best.score) && hasOneWayOut(root.turns)) break;
      if (pace?.isTimeToMove(limiter.elapsedMs, best.cells[0], best.score, best.nodes / limiter.nodes)) break;
    }
    return result(finished);
  }

  /** A line of the search just made, with as much of its sequel as the table holds, up to `length` stones. */
  continued(line: Line, length: number): Line {
    return { ...line, moves: tableLine(this.board, this.table, line.moves, length) };
  }

  prepareGuide(weights: Weights, { margins, quietCost }: GuideStyle = THREAT_GUIDE): void {
    this.evaluator.use(weights);
    Object.assign(this.margins, marginsFrom({ ...weights.margins, ...margins }));
    this.alphaBeta.quietCost = quietCost;
    this.history.clear();
    this.correction.clear();
  }

  /** Each search otherwise starts from what the earlier ones learnt. */
  forget(): void {
    this.table.clear();
    this.history.clear();
    this.correction.clear();
  }

  private prepare(request: SearchRequest, weights: Weights): Root {
    const { board, evaluator } = this;
    const { seed, thread = 0 } = request;
    board.load(request.position);
    evaluator.use(weights);
    Object.assign(this.margins, marginsFrom({ ...weights.margins, ...request.margins }));
    this.alphaBeta.quietCost = 0;
    this.table.startSearch(board.stones);
    this.history.fade(thread === 0 ? seed : (seed ?? 0) + thread);
    const turns = new RootLister(board, evaluator, request).list();
    return new Root(board, this.alphaBeta, this.limiter, turns, request, evaluator.value());
  }
}

/** Helpers skip some depths, each its own, so that they fill the table ahead of the main thread. */
function stride(depth: number, thread: number): number {
  return thread > 0 && (depth + thread) % 3 === 0 ? 2 : 1;
}
