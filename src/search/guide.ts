import type { Board } from '../board/board.js';
import { cellOfRank, type Evaluator } from '../eval/evaluator.js';
import { NO_CELL, TOP_RANK } from '../kernels/layout.js';
import { UNDECIDED } from '../kernels/patterns.js';
import type { Advice, AdviceRequest, Guide } from '../solver/guide.js';
import type { AlphaBeta } from './alpha-beta.js';
import type { Limiter } from './limiter.js';
import type { SomeMargins } from './margins.js';
import { Root } from './root.js';
import { RootLister } from './root-turns.js';
import { distanceOf, LIKELY } from './score.js';
import { LOWER, type Table } from './table.js';

export interface GuideStyle {
  readonly margins: SomeMargins;
  /** As in `AlphaBeta`. */
  readonly quietCost: number;
}

/**
 * A hard win runs through positions that look bad, so this guide trusts the network less than a player does. It
 * trusts history more, because the same threats win against many defences, and leaves most of its nodes to threats.
 */
export const THREAT_GUIDE: GuideStyle = {
  margins: {
    futilityMargin: 250,
    razorMargin: 10,
    razorDepth: 48,
    volatileDepth: 4,
    moveCountBase: 36,
    policyGapBase: 600,
    reductionPerGap: 15,
    cutNodeReduction: 20,
    gapPenalty: 0,
    forcedReplyCost: -2,
    leafVcfNodes: 100,
    historyGain: 45,
    historyLimit: 1000,
  },
  quietCost: 30,
};

/** A win from the opening is built on quiet moves, and a wide search leads to a smaller proof of it. */
export const OPENING_GUIDE: GuideStyle = {
  margins: { futilityMargin: 280, moveCountBase: 100, policyGapBase: 900, reductionPerGap: 6, gapPenalty: 0 },
  quietCost: 0,
};

const MAX_DEPTH = 60;
/** A win that is too slow is searched this many depths more, for one that is in time. */
const DEPTHS_AFTER_SLOW_WIN = 8;

/** Advises the solver by short searches of whatever position the board is in. */
export class SearchGuide implements Guide {
  constructor(
    private readonly board: Board,
    private readonly evaluator: Evaluator,
    private readonly table: Table,
    private readonly alphaBeta: AlphaBeta,
    private readonly limiter: Limiter,
  ) {}

  advise({ turns, nodes, barred, shouldStop }: AdviceRequest): Advice {
    const { board, evaluator, limiter } = this;
    const isInTime = (score: number): boolean => score >= LIKELY && distanceOf(score) < 2 * turns;
    const recalled = this.recall();
    if (recalled && isInTime(recalled.score) && !barred.includes(recalled.cell)) return recalled;

    limiter.start({ nodes }, { shouldStop });
    const listed = new RootLister(board, evaluator, {
      exclude: barred.map((cell) => board.pointOf(cell)),
    }).list();
    if (listed.turns.length === 0) return { cell: NO_CELL, score: 0, wins: false, nodes: 1 };
    const evaluation = evaluator.value();
    const root = new Root(board, this.alphaBeta, limiter, listed, {}, evaluation);
    let lastDepth = MAX_DEPTH;
    for (let depth = 1; depth <= lastDepth && !limiter.stopped; depth++) {
      root.search(depth);
      const { score } = root.best;
      if (isInTime(score) || (score <= -LIKELY && !limiter.stopped)) break;
      if (score >= LIKELY) lastDepth = Math.min(lastDepth, depth + DEPTHS_AFTER_SLOW_WIN);
    }
    const score = root.scoreOf(root.best);
    return { cell: root.best.cells[0], score, wins: isInTime(score), nodes: limiter.nodes };
  }

  value(): number {
    return this.evaluator.value();
  }

  ranked(cells: readonly number[]): number[] {
    if (cells.length < 2) return [...cells];
    const { evaluator } = this;
    this.rankMoves();
    const ranks = Int32Array.from(cells, (cell) => evaluator.rankOf(cell));
    return Array.from(ranks.sort().reverse(), cellOfRank);
  }

  favourite(): number {
    return this.rankMoves() > 0 ? cellOfRank(this.evaluator.rankBelow(TOP_RANK)) : NO_CELL;
  }

  private rankMoves(): number {
    return this.board.tacticalScore() === UNDECIDED ? this.evaluator.rankMoves() : 0;
  }

  /** Inside a win that the search has found, the table mostly has the move. */
  private recall(): Advice | undefined {
    const { board, table } = this;
    table.probe(board.keyLow, board.keyHigh, 0);
    const { move, score, bound } = table;
    return (bound & LOWER) !== 0 && board.isPlayable(move)
      ? { cell: move, score, wins: true, nodes: 1 }
      : undefined;
  }
}
