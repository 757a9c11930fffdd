import type { Margins } from './margins.js';
import { spendableOfGame, spendableOfTurn } from './reserves.js';
import type { TimeBudget } from './types.js';

export interface Clock {
  /** The limit on this turn. */
  readonly turnMs?: number;
  /** What is left for the whole game. */
  readonly leftMs?: number;
  readonly incrementMs?: number;
}

/** How many ordinary moves' time a hard move may take. */
const HARD_MOVE = 3.5;

/** A lead of this much is clear, and the game is then won or saved within a few moves. */
const CLEAR_LEAD = 400;

/** Most games are decided early, so the first moves get the largest shares. */
function turnsToPlanFor(stones: number): number {
  return 13 + Math.min(stones, 100) / 8;
}

/** How to spend a clock, or undefined if it sets no limit. */
export function budgetFor(
  { turnMs, leftMs, incrementMs = 0 }: Clock,
  stones: number,
): TimeBudget | undefined {
  const turn = turnMs === undefined ? Infinity : spendableOfTurn(turnMs);
  if (leftMs === undefined) return turnMs === undefined ? undefined : { targetMs: turn, limitMs: turn };
  const spendable = spendableOfGame(leftMs);
  const share = spendable / turnsToPlanFor(stones) + 0.8 * incrementMs;
  const limitMs = Math.min(turn, share * HARD_MOVE, spendable / 2);
  return { targetMs: Math.min(share, limitMs), limitMs };
}

/** Decides after each depth whether another is worth its time. */
export class Pace {
  private lastMove = -1;
  private lastScore: number | undefined;
  private doubt = 1;

  constructor(
    private readonly budget: TimeBudget,
    private readonly margins: Margins,
  ) {}

  /** `effort` is the share of the nodes that went to the best move. */
  isTimeToMove(elapsedMs: number, move: number, score: number, effort: number): boolean {
    const { targetMs, limitMs } = this.budget;
    const { usualTime, doubtTime, leadTime, worryingDrop } = this.margins;
    const drop = (this.lastScore ?? score) - score;
    this.doubt = this.doubt * 0.6 + (move === this.lastMove ? 0 : doubtTime / 100);
    this.lastMove = move;
    this.lastScore = score + drop / 2;
    if (targetMs >= limitMs) return false;
    const worry = Math.min(Math.max(1 + drop / worryingDrop, 0.8), 1.6);
    const crisis = 1 + (leadTime / 100) * Math.min(Math.abs(score) / CLEAR_LEAD, 1);
    return elapsedMs > targetMs * (usualTime / 100) * (1 + this.doubt) * worry * crisis * (1.5 - effort);
  }
}
