import type { Board } from '../board/board.js';
import type { Evaluator } from '../eval/evaluator.js';
import { CALM, MAKES_FOUR, TAKES, UNDECIDED, WINS } from '../kernels/patterns.js';
import type { Correction } from './correction.js';
import type { Limiter } from './limiter.js';
import type { Margins } from './margins.js';
import type { Ply } from './plies.js';
import { isDecided } from './score.js';
import { discounted, futilityMargin, isHopeless, volatileExtension } from './selectivity.js';

/** Scores a node at rest without trying its moves, where that can be trusted. */
export class StaticScorer {
  private glanced = 0;

  constructor(
    private readonly board: Board,
    private readonly evaluator: Evaluator,
    private readonly correction: Correction,
    private readonly limiter: Limiter,
    private readonly margins: Margins,
    private readonly plies: readonly Ply[],
  ) {}

  /** Comes first at each node. Returns the depth that the node gains, or loses if it is placid. */
  look(ply: number): number {
    const { evaluator } = this;
    const { amount } = this.correction;
    this.plies[ply].correction = amount;
    this.glanced = evaluator.glance() + amount;
    return volatileExtension(this.margins, evaluator.volatility());
  }

  /** Most shallow nodes are so far from their window that they need no evaluation and no probe. */
  byGlance(depth: number, alpha: number, beta: number, ply: number): number {
    const { glanced, margins } = this;
    if (depth >= margins.glanceDepth || beta - alpha > 1 || isDecided(beta)) return UNDECIDED;
    const surplus = glanced - beta - margins.glanceMargin;
    const shortfall = alpha - glanced - margins.glanceMargin;
    if (depth <= 0) return surplus >= 0 || shortfall >= 0 ? this.horizon(glanced, beta, ply) : UNDECIDED;
    if (surplus - this.caution >= futilityMargin(margins, depth, this.isImproving(glanced, ply)))
      return discounted(margins, glanced, beta);
    return isHopeless(margins, shortfall, depth) ? this.horizon(glanced, beta, ply) : UNDECIDED;
  }

  /** Its parent's evaluation has a share: two err less than one, and a search seeks out errors. */
  leaf(beta: number, ply: number): number {
    const value = this.evaluator.value() + this.plies[ply].correction;
    const disagreement = value + this.plies[ply - 1].evaluation;
    return this.horizon(value - ((disagreement * this.margins.parentShare) >> 4), beta, ply);
  }

  /** The entry to the VCF search, which counts as a node of its own. */
  horizon(evaluation: number, beta: number, ply: number): number {
    this.limiter.count(1);
    const win = evaluation < beta ? this.vcf() : 0;
    return win > 0 ? win - ply : evaluation;
  }

  /** The score of a short win by fours, counted from this node, or 0. */
  vcf(): number {
    const { board } = this;
    if ((board.threats(board.side) & (WINS | MAKES_FOUR | TAKES)) === 0) return 0;
    const win = board.kernels.findVcf(this.margins.leafVcfNodes, this.margins.leafVcfPlies, 0);
    this.limiter.count(this.margins.leafVcfNodes - board.kernels.vcfNodesLeft());
    return win;
  }

  isImproving(evaluation: number, ply: number): boolean {
    const lastTurn = ply - 2 * this.board.rule.stonesPerTurn;
    return lastTurn >= 0 && evaluation > this.plies[lastTurn].evaluation;
  }

  /** How much less an evaluation is trusted to stand. */
  get caution(): number {
    return this.board.pressure === CALM ? 0 : this.margins.threatenedMargin;
  }
}
