import type { Board } from '../board/board.js';
import type { Kernels } from '../kernels/kernels.js';
import { RANK_SHIFT, WEIGHTS } from '../kernels/layout.js';
import { ACTIVATION_UNIT } from '../kernels/shape.js';
import { BLOCK_BYTES, placeTensors } from '../network/placement.js';
import { groupsIn, hasLinks } from '../network/shape.js';
import type { Weights } from './weights.js';

/** A score is this many times the logit of the win rate. */
export const SCORE_PER_LOGIT = 200;
/** What a draw output of 0 stands for: about one game in fifty. */
export const USUAL_DRAW_LOGIT = -4;
export const MAX_EVALUATION = 6000;

export function chanceOf(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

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

/** Tells the kernels which weights now lie in their memory. They forget all that they have worked out. */
export function adoptPlaced(kernels: Kernels, { shape, blocks }: Weights): void {
  kernels.adoptWeights(blocks.length, groupsIn(shape), shape.reach, shape.segment, Number(hasLinks(shape)));
}

const inUse = new WeakMap<Board, Weights>();

/** What a board's position and its moves are worth. */
export class Evaluator {
  private readonly kernels: Kernels;

  constructor(private readonly board: Board) {
    this.kernels = board.kernels;
  }

  use(weights: Weights): void {
    if (inUse.get(this.board) === weights) return;
    inUse.set(this.board, weights);
    const { shape, blocks } = weights;
    for (const [side, tensors] of blocks.entries())
      placeTensors(new Int16Array(this.board.memory, WEIGHTS + side * BLOCK_BYTES), tensors, shape);
    adoptPlaced(this.kernels, weights);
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

  /** The chance of a draw, as the position stands. */
  drawRate(): number {
    return chanceOf(USUAL_DRAW_LOGIT + this.kernels.draw() / ACTIVATION_UNIT);
  }

  /** After a tactical score of UNDECIDED, lists the moves worth trying and returns how many. Some may be forbidden. */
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
