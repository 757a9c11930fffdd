import type { Board } from '../board/board.js';
import { cellOfRank, type Evaluator, policyOfRank } from '../eval/evaluator.js';
import { NO_CELL, NO_RANK, TOP_RANK } from '../kernels/layout.js';
import { CALM, FORCED, UNDECIDED, WIN } from '../kernels/patterns.js';
import type { Correction } from './correction.js';
import type { History } from './history.js';
import type { Limiter } from './limiter.js';
import { type Margins, PLY } from './margins.js';
import { MAX_SEARCH_PLY, Ply } from './plies.js';
import { delayed, INFINITE, isDecided, LIKELY, lessened, unproven } from './score.js';
import {
  discounted,
  futilityMargin,
  gapPenalty,
  isHopeless,
  lateReduction,
  moveCountLimit,
  perPly,
  policyGapLimit,
  staleReduction,
  widening,
} from './selectivity.js';
import { StaticScorer } from './static-scorer.js';
import { EXACT, LOWER, type Table, UPPER } from './table.js';

/** The search below the root. Scores are for the side to move, and wins count their stones from the root. */
export class AlphaBeta {
  readonly plies: readonly Ply[] = Array.from({ length: MAX_SEARCH_PLY + 2 }, () => new Ply());
  /** What a move of the root's side loses in depth if it threatens nothing. Only for one stone a turn. */
  quietCost = 0;
  private readonly scorer: StaticScorer;

  constructor(
    private readonly board: Board,
    private readonly evaluator: Evaluator,
    private readonly table: Table,
    private readonly history: History,
    private readonly correction: Correction,
    private readonly limiter: Limiter,
    readonly margins: Margins,
  ) {
    this.scorer = new StaticScorer(board, evaluator, correction, limiter, margins, this.plies);
  }

  search(depth: number, alpha: number, beta: number, ply: number, expectsCut: boolean): number {
    const here = this.plies[ply];
    here.lineLength = 0;
    here.expectsCut = expectsCut;
    this.limiter.count(1);
    const tacticalScore = this.board.tacticalScore();
    if (tacticalScore !== UNDECIDED) return delayed(tacticalScore, ply);
    if (ply >= MAX_SEARCH_PLY) return this.evaluator.value();
    if (alpha >= WIN - ply - 1) return alpha;
    if (beta <= ply + 1 - WIN) return beta;
    if (!this.board.isAtRest) return this.prune(depth, alpha, beta, ply);
    const isAfterQuiet = (ply & 1) === 1 && this.board.pressure === CALM;
    const deserved = depth + this.scorer.look(ply) - (isAfterQuiet ? this.quietCost : 0);
    const glanced = this.scorer.byGlance(deserved, alpha, beta, ply);
    if (glanced !== UNDECIDED) return glanced;
    return deserved <= 0 ? this.scorer.leaf(beta, ply) : this.prune(deserved, alpha, beta, ply);
  }

  /** Settles a node by the table or by its evaluation if it can, and otherwise chooses its depth. */
  private prune(depth: number, alpha: number, beta: number, ply: number): number {
    const { board, table } = this;
    const here = this.plies[ply];
    const isPv = beta - alpha > 1;
    const isKnown = table.probe(board.keyLow, board.keyHigh, ply);
    if (!isPv && table.settles(depth, beta)) return table.score;
    here.tableMove = table.move;
    if (!board.isAtRest) {
      const above = this.plies[ply - 1];
      here.evaluation = board.isMidTurn ? above.evaluation : 0 - above.evaluation;
      here.isImproving = above.isImproving;
      return this.expand(depth, alpha, beta, ply);
    }

    here.evaluation = isKnown ? table.evaluation : this.evaluator.value();
    here.isImproving = this.scorer.isImproving(here.evaluation, ply);
    const estimate = table.sharpened(here.evaluation + here.correction);
    let reduction = here.tableMove === NO_CELL && depth >= 4 * PLY ? this.margins.unknownNodeReduction : 0;
    if (isPv && here.tableMove !== NO_CELL) reduction = staleReduction(this.margins, depth, table.depth);
    if (!isPv && !isDecided(beta)) {
      const surplus = estimate - beta - this.scorer.caution;
      if (surplus >= futilityMargin(this.margins, depth, here.isImproving))
        return discounted(this.margins, estimate, beta);
      if (isHopeless(this.margins, alpha - estimate, depth)) return this.scorer.horizon(estimate, beta, ply);
      if (here.expectsCut && surplus >= perPly(this.margins.failHighMarginPerPly, depth))
        reduction += this.margins.failHighReduction;
    }
    // A new node must not miss a win that it would see as a leaf.
    const win = isKnown ? 0 : this.scorer.vcf();
    if (win === 0 || win - ply < beta) return this.expand(depth - reduction, alpha, beta, ply);
    table.store(board.keyLow, board.keyHigh, board.kernels.vcfMove(), LOWER, depth, win, here.evaluation);
    return win - ply;
  }

  /** Searches a node's moves, with more depth for the table's if no other comes near it, and stores the result. */
  private expand(depth: number, alpha: number, beta: number, ply: number): number {
    const { board, table } = this;
    const here = this.plies[ply];
    here.extension = 0;
    if (
      depth >= this.margins.singularDepth &&
      board.pressure !== FORCED &&
      table.vouchesForMove(depth - 3 * PLY)
    ) {
      const known = table.score;
      const bar = known - perPly(this.margins.singularMarginPerPly, depth);
      if (this.searchMoves(depth >> 1, bar - 1, bar, ply, NO_CELL) < bar)
        here.extension = this.margins.singularExtension;
      else if (bar >= beta) return bar;
      else if (known >= beta) here.extension = -this.margins.commonMoveReduction;
    }

    let score = this.searchMoves(depth, alpha, beta, ply, here.tableMove);
    if (this.limiter.stopped) return 0;
    if (here.triedCount === 0) score = this.scoreWithoutMoves(ply);
    if (score < beta && !board.listIsComplete) score = unproven(score);
    if (score >= beta && board.pressure !== FORCED) this.history.reward(here, depth);
    const bound = score >= beta ? LOWER : score > alpha ? EXACT : UPPER;
    if (board.isAtRest && bound !== (score > here.evaluation + here.correction ? UPPER : LOWER))
      this.correction.learn(score - here.evaluation, depth);
    const move = here.best === NO_CELL ? here.tableMove : here.best;
    table.store(board.keyLow, board.keyHigh, move, bound, depth, delayed(score, -ply), here.evaluation);
    return score;
  }

  /** Tries `first`, then the ranked moves but for the table's. */
  private searchMoves(fullDepth: number, floor: number, beta: number, ply: number, first: number): number {
    const { board, evaluator } = this;
    const here = this.plies[ply];
    const isPv = beta - floor > 1;
    const mostMoves = moveCountLimit(this.margins, fullDepth, isPv || here.isImproving);
    const widestGap = policyGapLimit(this.margins, fullDepth);
    let depth = fullDepth;
    let alpha = floor;
    let best = -INFINITE;
    let rank = TOP_RANK;
    let topPolicy = 0;
    let gap = 0;
    here.triedCount = 0;
    here.best = NO_CELL;

    for (let cell = first; ; cell = cellOfRank(rank)) {
      if ((rank === TOP_RANK || cell !== here.tableMove) && this.isWorthTrying(cell, ply)) {
        const isFree = board.pressure === CALM && !isDecided(alpha) && !isDecided(beta);
        const penalty = isFree ? gapPenalty(this.margins, fullDepth, gap) : 0;
        const score = lessened(
          this.searchMove(cell, depth, gap, alpha + penalty, beta + penalty, ply),
          penalty,
        );
        best = Math.max(best, score);
        if (score > alpha) {
          alpha = score;
          here.best = cell;
          if (isPv) here.setLine(cell, this.plies[ply + 1]);
          if (depth > 3 * PLY && !isDecided(score)) depth -= this.margins.raisedAlphaReduction;
        }
        if (score >= beta || this.limiter.stopped) return best;
      }

      const isFirstPick = rank === TOP_RANK;
      if (isFirstPick) evaluator.rankMoves();
      rank = evaluator.rankBelow(rank);
      if (isFirstPick) topPolicy = policyOfRank(rank);
      gap = topPolicy - policyOfRank(rank);
      // Nothing is pruned until some move holds, so that a loss is a true one.
      const mayPrune = best > -LIKELY && board.pressure !== FORCED;
      const wider = widening(this.margins, here.evaluation - best);
      const isTooLate = here.triedCount >= mostMoves + (wider >> 8) || gap > widestGap + wider;
      if (rank === NO_RANK || (mayPrune && isTooLate)) return best;
    }
  }

  private isWorthTrying(cell: number, ply: number): boolean {
    const { board } = this;
    if (cell >= board.area || board.cells[cell] !== 0) return false;
    // A pair of stones has been searched already if its second stone has been the first.
    if (board.isMidTurn && board.pressure === CALM && this.plies[ply - 1].hasTried(cell)) return false;
    return board.allows(cell);
  }

  /** Each move after the first must beat alpha in a narrow, shallow search before it gets a full one. */
  private searchMove(
    cell: number,
    depth: number,
    gap: number,
    alpha: number,
    beta: number,
    ply: number,
  ): number {
    const here = this.plies[ply];
    const tried = here.triedCount;
    const isPv = beta - alpha > 1;
    let next = depth - this.costOfMove();
    here.noteTried(cell);
    if (tried === 0)
      return this.scoreOf(cell, next + here.extension, alpha, beta, ply, !isPv && !here.expectsCut);

    let reduction = lateReduction(this.margins, depth, tried, gap);
    if (isPv) reduction -= this.margins.pvRelief;
    else
      reduction +=
        (here.expectsCut ? this.margins.cutNodeReduction : 0) +
        (here.isImproving ? 0 : this.margins.worseningReduction);
    const reduced = Math.min(next, Math.max(next - reduction, this.margins.leastReducedDepth));
    let score = this.scoreOf(cell, reduced, alpha, alpha + 1, ply, true);
    if (score > alpha && reduced < next) {
      if (score > alpha + this.margins.surpriseMargin) next += PLY / 2;
      score = this.scoreOf(cell, next, alpha, alpha + 1, ply, !here.expectsCut);
    }
    return score > alpha && score < beta ? this.scoreOf(cell, next, alpha, beta, ply, false) : score;
  }

  private costOfMove(): number {
    const { pressure, rule, listLength } = this.board;
    if (pressure !== FORCED) return pressure === CALM ? PLY : this.margins.defenceCost;
    if (rule.stonesPerTurn > 1) return this.margins.blockCost;
    return listLength === 1 ? this.margins.forcedReplyCost : this.margins.forcedChoiceCost;
  }

  /** The sign changes only when the turn does. */
  private scoreOf(
    cell: number,
    depth: number,
    alpha: number,
    beta: number,
    ply: number,
    expectsCut: boolean,
  ): number {
    const { board } = this;
    const endsTurn = board.stonesLeft === 1;
    board.make(cell);
    const score = endsTurn
      ? 0 - this.search(depth, 0 - beta, 0 - alpha, ply + 1, expectsCut)
      : this.search(depth, alpha, beta, ply + 1, !expectsCut && beta - alpha === 1);
    board.undo();
    return score;
  }

  /** No row can be built anywhere, or else every answer to a threat is forbidden or has been searched. */
  private scoreWithoutMoves(ply: number): number {
    return this.board.listLength === 0 && this.board.pressure === CALM ? 0 : ply + 6 - WIN;
  }
}
