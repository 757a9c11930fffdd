// The formulas by which the search prunes and reduces. They work in small integers, which are never boxed.
import { PLY, TUNING } from './tuning.js';

const TABLED = 64;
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

export function futilityMargin(depth: number, isImproving: boolean): number {
  const grace = TUNING.futilityGrace + (isImproving ? TUNING.improvingGrace : 0);
  return perPly(TUNING.futilityMargin, Math.max(depth - grace, 0));
}

export function isHopeless(shortfall: number, depth: number): boolean {
  return (
    depth < TUNING.razorDepth && shortfall > TUNING.razorMargin + perPly(TUNING.razorMarginPerPly, depth)
  );
}

export function moveCountLimit(depth: number, isImproving: boolean): number {
  const limit = TUNING.moveCountBase + ((TUNING.moveCountGrowth * GROWTH[pliesIn(depth)]) >> 4);
  return (limit * (isImproving ? TUNING.improvingMoveCount : 16)) >> 8;
}

export function policyGapLimit(depth: number): number {
  return TUNING.policyGapBase + perPly(TUNING.policyGapPerPly, depth);
}

/** For a move that comes after `tried` others, and trails the best by `gap` in policy. */
export function lateReduction(depth: number, tried: number, gap: number): number {
  const lateness = LOGS[pliesIn(depth)] * LOGS[Math.min(tried + 1, TABLED - 1)];
  return (TUNING.reductionScale * lateness + TUNING.reductionPerGap * gap) >> 8;
}

/** A principal line that the last depths did not follow is not trusted with all of this one. */
export function staleReduction(depth: number, knownDepth: number): number {
  return Math.min(perPly(TUNING.staleEntryReduction, Math.max(depth - knownDepth - PLY, 0)), 3 * PLY);
}
