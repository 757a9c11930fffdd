// The formulas by which the search prunes and reduces. They work in small integers, which are never boxed.
import { type Margins, PLY } from './margins.js';

const TABLED = 64;
const LEAST_VOLATILITY = -400;
const MOST_VOLATILITY = 256;
const GREATEST_LETDOWN = 400;
/** In sixteenths. */
const LOGS = Int16Array.from({ length: TABLED }, (_, count) => 16 * Math.log(Math.max(count, 1)));
const GROWTH = Int16Array.from({ length: TABLED }, (_, plies) => 16 * plies ** 1.35);

function pliesIn(depth: number): number {
  return Math.min(Math.max((depth + PLY / 2) >> 4, 0), TABLED - 1);
}

/** `amount` for each ply of `depth`. */
export function perPly(amount: number, depth: number): number {
  return (amount * depth) >> 4;
}

/** It stays under what a quiet move costs, so that a line soon ends. */
export function volatileExtension(margins: Margins, volatility: number): number {
  const bounded = Math.min(Math.max(volatility, LEAST_VOLATILITY), MOST_VOLATILITY);
  return Math.min((bounded * margins.volatileDepth) >> 8, PLY / 2);
}

export function futilityMargin(margins: Margins, depth: number, isImproving: boolean): number {
  const grace = margins.futilityGrace + (isImproving ? margins.improvingGrace : 0);
  return perPly(margins.futilityMargin, Math.max(depth - grace, 0));
}

/** What an evaluation that stands is returned as. No move has borne out its lead, so that counts only in part. */
export function discounted(margins: Margins, evaluation: number, beta: number): number {
  return evaluation - (((evaluation - beta) * margins.futilityDiscount) >> 4);
}

export function isHopeless(margins: Margins, shortfall: number, depth: number): boolean {
  return (
    depth < margins.razorDepth && shortfall > margins.razorMargin + perPly(margins.razorMarginPerPly, depth)
  );
}

export function moveCountLimit(margins: Margins, depth: number, isImproving: boolean): number {
  const limit = margins.moveCountBase + ((margins.moveCountGrowth * GROWTH[pliesIn(depth)]) >> 4);
  return (limit * (isImproving ? margins.improvingMoveCount : 16)) >> 8;
}

export function policyGapLimit(margins: Margins, depth: number): number {
  return margins.policyGapBase + perPly(margins.policyGapPerPly, depth);
}

/** More of a gap, for a node whose favourites fall short of its evaluation by `letdown`. Each logit adds a move too. */
export function widening(margins: Margins, letdown: number): number {
  return (Math.min(Math.max(letdown, 0), GREATEST_LETDOWN) * margins.widening) >> 4;
}

/** When a shallow search likes a move that the policy does not, it is often the search that errs. */
export function gapPenalty(margins: Margins, depth: number, gap: number): number {
  return depth < margins.gapPenaltyDepth ? (gap * margins.gapPenalty) >> 8 : 0;
}

/** For a move that comes after `tried` others, and trails the best by `gap` in policy. */
export function lateReduction(margins: Margins, depth: number, tried: number, gap: number): number {
  const lateness = LOGS[pliesIn(depth)] * LOGS[Math.min(tried + 1, TABLED - 1)];
  return (margins.reductionScale * lateness + margins.reductionPerGap * gap) >> 8;
}

/** A principal line that the last depths did not follow is not trusted with all of this one. */
export function staleReduction(margins: Margins, depth: number, knownDepth: number): number {
  return Math.min(perPly(margins.staleEntryReduction, Math.max(depth - knownDepth - PLY, 0)), 3 * PLY);
}
