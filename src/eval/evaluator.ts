import type { Board } from '../board/board.js';
import type { Kernels } from '../kernels/kernels.js';
import { RANK_SHIFT, WEIGHTS } from '../kernels/layout.js';
import { ACTIVATION_UNIT } from '../kernels/shape.js';
import { groupsIn } from './blocks.js';
import { blocksIn, type Weights } from './weights.js';

/** A score is this many times the logit of the win rate. */
export const SCORE_PER_LOGIT = 200;
export const MAX_EVALUATION = 6000;

export function cellOfRank(rank: number): number {
  return rank & ((1 << RANK_SHIFT) - 1);
}

/** The move's logit, in POLICY_UNITs. */
export function policyOfRank(rank: number): number {
  return rank >> RANK_SHIFT;
}

function scoreOf(logit: number): number {
  const score = ((logit * SCORE_PER_LOGIT) / ACTIVATION_UNIT) | 0;
  return Math.max(-MAX_EVALUATION, Math.min(MAX_EVALUATION, score));
}

const inUse = new WeakMap<Board, Weights>();

/** What a board's position and its moves are worth. */
export class Evaluator {
  /** Whether `glance` is cheaper than `value`, and not the same thing. */
  hasGlance = false;
  private readonly kernels: Kernels;

  constructor(private readonly board: Board) {
    this.kernels = board.kernels;
  }

  use(weights: Weights): void {
    this.hasGlance = weights.shape.channels > 0;
    if (inUse.get(this.board) === weights) return;
    inUse.set(this.board, weights);
    new Int16Array(this.board.memory, WEIGHTS).set(weights.values);
    const { shape } = weights;
    this.kernels.adoptWeights(blocksIn(weights), groupsIn(shape), shape.reach, shape.segment);
  }

  /** The score for the side to move, at the start of its turn. */
  value(): number {
    return scoreOf(this.kernels.evaluate());
  }

  /** A rougher value, for a fraction of the cost. */
  glance(): number {
    return scoreOf(this.kernels.glance());
  }

  /** Follows `glance`. How far a search will move the value: 0 is as usual, and 256 is e times as far. */
  volatility(): number {
    return this.kernels.volatility();
  }

  /** After a verdict of UNDECIDED, lists the moves worth trying and returns how many. Some may be forbidden. */
  rankMoves(): number {
    return this.kernels.rankMoves();
  }

  /** The best of this ply's ranks below `limit`, or NO_RANK. Start from TOP_RANK. */
  rankBelow(limit: number): number {
    return this.kernels.rankBelow(limit);
  }

  /** The rank of any empty cell, listed or not. */
  rankOf(cell: number): number {
    return this.kernels.rankOf(cell);
  }
}
