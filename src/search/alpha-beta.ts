import type { Board } from '../board/board.js';
import { cellOfRank, type Evaluator, policyOfRank } from '../eval/evaluator.js';
import { NO_CELL, NO_RANK, TOP_RANK } from '../kernels/layout.js';
import { CALM, FORCED, MAKES_FOUR, TAKES, UNDECIDED, WIN } from '../kernels/patterns.js';
import type { History } from './history.js';
import type { Limits } from './limits.js';
import { MAX_SEARCH_PLY, Ply } from './plies.js';
import { delayed, INFINITE, isDecided, LIKELY, unproven } from './score.js';
import { EXACT, LOWER, type Table, UPPER } from './table.js';
import { lateReduction, moveCountLimit, PLY, TUNING } from './tuning.js';

/** The search below the root. Scores are for the side to move, and wins count their stones from the root. */
export class AlphaBeta {
  readonly plies: readonly Ply[] = Array.from({ length: MAX_SEARCH_PLY + 2 }, () => new Ply());

  constructor(
    private readonly board: Board,
    private readonly evaluator: Evaluator,
    private readonly table: Table,
    private readonly history: History,
    private readonly limits: Limits,
  ) {}

  /** `expectCut` is true at a node that is expected to fail high. */
  search(depth: number, alpha: number, beta: number, ply: number, expectCut: boolean): number {
    const { board } = this;
    this.limits.count(1);
    this.plies[ply].lineLength = 0;
    const verdict = board.verdict();
    if (verdict !== UNDECIDED) return delayed(verdict, ply);
    if (ply >= MAX_SEARCH_PLY) return this.evaluator.value();
    if (alpha >= WIN - ply - 1) return alpha;
    if (beta <= ply + 1 - WIN) return beta;
    if (depth <= 0 && this.isAtRest()) return this.horizon(this.evaluator.value(), beta, ply);
    return this.expand(depth, alpha, beta, ply, expectCut);
  }

  /** Only such a position has an evaluation: a turn is about to start, and it is not forced. */
  private isAtRest(): boolean {
    const { board } = this;
    return board.pressure !== FORCED && board.stonesLeft === board.rule.stonesPerTurn;
  }

  /** The entry to the VCF search, which counts as a node of its own. */
  private horizon(evaluation: number, beta: number, ply: number): number {
    const { board } = this;
    this.limits.count(1);
    if (evaluation >= beta || (board.threats(board.side) & (MAKES_FOUR | TAKES)) === 0) return evaluation;
    const win = board.kernels.findVcf(TUNING.leafVcfNodes, TUNING.leafVcfPlies, 0);
    this.limits.count(TUNING.leafVcfNodes - board.kernels.vcfNodesLeft());
    return win > 0 ? win - ply : evaluation;
  }

  /** Tries to settle a node by the table or its evaluation, before any move is searched. */
  private expand(fullDepth: number, alpha: number, beta: number, ply: number, expectCut: boolean): number {
    const { board, table } = this;
    const here = this.plies[ply];
    const isPv = beta - alpha > 1;
    const isKnown = table.probe(board.keyLow, board.keyHigh, ply);
    const hint = isKnown ? table.move : NO_CELL;
    const bound = isKnown ? table.bound : 0;
    const { score, depth: knownDepth } = table;
    const boundHolds = (bound & (score >= beta ? LOWER : UPPER)) !== 0;
    const isSettled = knownDepth >= fullDepth || (score >= beta ? score >= LIKELY : score <= -LIKELY);
    if (!isPv && boundHolds && isSettled) return score;

    let depth = fullDepth;
    if (this.isAtRest()) {
      here.evaluation = isKnown ? table.evaluation : this.evaluator.value();
      const isSharper = (bound & (score > here.evaluation ? LOWER : UPPER)) !== 0 && !isDecided(score);
      const estimate = isSharper ? score : here.evaluation;
      if (!isPv && !isDecided(beta)) {
        const plannedDepth = this.isImproving(ply) ? depth - PLY / 2 : depth;
        if (
          board.pressure === CALM &&
          estimate - ((TUNING.futilityMargin * Math.max(plannedDepth, 0)) >> 4) >= beta
        )
          return estimate;
        if (
          estimate + TUNING.razorMargin + ((TUNING.razorMarginPerPly * depth) >> 4) < alpha &&
          depth < 4 * PLY
        ) {
          return this.horizon(estimate, beta, ply);
        }
      }
      if (hint === NO_CELL && depth >= 4 * PLY) depth -= TUNING.unknownNodeReduction;
    } else {
      const above = this.plies[ply - 1].evaluation;
      here.evaluation = board.stonesLeft === board.rule.stonesPerTurn ? -above : above;
    }

    let extension = 0;
    const mayBeSingular =
      depth >= TUNING.singularDepth && (bound & LOWER) !== 0 && knownDepth >= depth - 3 * PLY;
    if (mayBeSingular && hint !== NO_CELL && board.pressure !== FORCED && !isDecided(score)) {
      const bar = score - ((TUNING.singularMarginPerPly * depth) >> 4);
      here.excluded = hint;
      const rival = this.searchMoves(depth >> 1, bar - 1, bar, ply, expectCut, NO_CELL, 0);
      here.excluded = NO_CELL;
      if (rival < bar) extension = TUNING.singularExtension;
      else if (bar >= beta) return bar;
    }
    return this.searchMoves(depth, alpha, beta, ply, expectCut, hint, extension);
  }

  private isImproving(ply: number): boolean {
    const turnBefore = ply - 2 * this.board.rule.stonesPerTurn;
    return turnBefore >= 0 && this.plies[ply].evaluation > this.plies[turnBefore].evaluation;
  }

  private searchMoves(
    depth: number,
    floor: number,
    beta: number,
    ply: number,
    expectCut: boolean,
    hint: number,
    extension: number,
  ): number {
    const { board, evaluator } = this;
    const here = this.plies[ply];
    const isPv = beta - floor > 1;
    const mostMoves = moveCountLimit(depth, isPv || this.isImproving(ply));
    const widestGap = TUNING.policyGapBase + ((TUNING.policyGapPerPly * depth) >> 4);
    let alpha = floor;
    let best = -INFINITE;
    let bestCell = NO_CELL;
    let rank = TOP_RANK;
    let topPolicy = 0;
    let gap = 0;
    here.triedCount = 0;

    for (let cell = hint; ; cell = cellOfRank(rank)) {
      if (this.isWorthTrying(cell, ply) && (rank === TOP_RANK || cell !== hint)) {
        const tried = here.triedCount;
        const next = depth - this.costOfMove() + (tried === 0 ? extension : 0);
        here.noteTried(cell);
        const score =
          tried === 0
            ? this.scoreOf(cell, next, alpha, beta, ply, !isPv && !expectCut)
            : this.scoreOfLater(
                cell,
                next,
                this.reductionOf(depth, tried, gap, isPv, expectCut),
                alpha,
                beta,
                ply,
              );
        if (this.limits.stopped) return 0;
        best = Math.max(best, score);
        if (score > alpha) {
          alpha = score;
          bestCell = cell;
          if (isPv) here.setLine(cell, this.plies[ply + 1]);
          if (score >= beta) break;
        }
      }

      const isFirstPick = rank === TOP_RANK;
      if (isFirstPick) evaluator.rankMoves();
      rank = evaluator.rankBelow(rank);
      if (rank === NO_RANK) break;
      if (isFirstPick) topPolicy = policyOfRank(rank);
      gap = topPolicy - policyOfRank(rank);
      // Nothing is pruned until some move holds, so that a loss is a true one.
      if (best > -LIKELY && board.pressure !== FORCED && (here.triedCount >= mostMoves || gap > widestGap))
        break;
    }

    if (here.excluded !== NO_CELL) return best;
    if (best < beta && !board.listIsComplete)
      best = here.triedCount === 0 ? this.scoreWithoutMoves(ply) : unproven(best);
    else if (here.triedCount === 0) best = ply + 4 - WIN;
    if (best >= beta && bestCell !== NO_CELL) this.reward(bestCell, depth, here);
    const bound = best >= beta ? LOWER : bestCell !== NO_CELL ? EXACT : UPPER;
    this.table.store(
      board.keyLow,
      board.keyHigh,
      bestCell === NO_CELL ? hint : bestCell,
      bound,
      depth,
      delayed(best, -ply),
      here.evaluation,
    );
    return best;
  }

  private isWorthTrying(cell: number, ply: number): boolean {
    const { board } = this;
    if (cell >= board.area || board.cells[cell] !== 0 || cell === this.plies[ply].excluded) return false;
    // A pair of stones was searched already if its second stone has been the first.
    const isSecondStone = board.stonesLeft < board.rule.stonesPerTurn;
    if (isSecondStone && board.pressure === CALM && this.plies[ply - 1].hasTried(cell)) return false;
    return board.allows(cell);
  }

  /** No row can be built anywhere, or each pair of stones from here has been searched in its other order. */
  private scoreWithoutMoves(ply: number): number {
    return this.board.listLength === 0 ? 0 : unproven(ply + 100 - WIN);
  }

  private costOfMove(): number {
    const { pressure, rule } = this.board;
    if (pressure === CALM) return PLY;
    if (pressure !== FORCED) return TUNING.defenceCost;
    return rule.stonesPerTurn === 1 && this.board.listLength === 1 ? TUNING.forcedReplyCost : PLY / 4;
  }

  private reductionOf(depth: number, tried: number, gap: number, isPv: boolean, expectCut: boolean): number {
    if (depth < 2 * PLY) return 0;
    const reduction = lateReduction(depth, tried) + ((gap * TUNING.reductionPerGap) >> 8);
    return isPv ? reduction - TUNING.pvRelief : expectCut ? reduction + TUNING.cutNodeReduction : reduction;
  }

  /** A later move must first beat alpha in a narrow, shallow search. */
  private scoreOfLater(
    cell: number,
    depth: number,
    reduction: number,
    alpha: number,
    beta: number,
    ply: number,
  ): number {
    const reduced = Math.min(depth, Math.max(depth - reduction, 1));
    let score = this.scoreOf(cell, reduced, alpha, alpha + 1, ply, true);
    if (score > alpha && reduced < depth) score = this.scoreOf(cell, depth, alpha, alpha + 1, ply, false);
    return score > alpha && score < beta ? this.scoreOf(cell, depth, alpha, beta, ply, false) : score;
  }

  /** The sign changes only when the turn does. */
  private scoreOf(
    cell: number,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectCut: boolean,
  ): number {
    const { board } = this;
    const endsTurn = board.stonesLeft === 1;
    board.make(cell);
    const score = endsTurn
      ? 0 - this.search(depth, 0 - beta, 0 - alpha, ply + 1, expectCut)
      : this.search(depth, alpha, beta, ply + 1, !expectCut && beta - alpha === 1);
    board.undo();
    return score;
  }

  private reward(cell: number, depth: number, here: Ply): void {
    const { side, pressure } = this.board;
    if (pressure === FORCED) return;
    const change = Math.min((TUNING.historyGain * (depth + PLY)) >> 4, TUNING.historyLimit >> 2);
    for (let index = 0; index < here.triedCount; index++) {
      this.history.adjust(side, here.tried[index], here.tried[index] === cell ? change : -change);
    }
  }
}
