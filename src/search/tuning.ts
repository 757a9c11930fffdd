/** Depth is counted in sixteenths of a ply, so that it stays a small integer. */
export const PLY = 16;

/** The search's margins. Scores are 200 to the logit, and policy gaps 256. */
export const TUNING = {
  aspirationWindow: 25,
  /** For each ply of depth: how far above beta an evaluation must be to stand without a search. */
  futilityMargin: 55,
  razorMargin: 50,
  razorMarginPerPly: 60,
  /** Moves tried before the rest are pruned: this many, and more with depth. */
  moveCountBase: 3,
  moveCountGrowth: 1,
  /** A move this far below the best in policy is pruned; the gap widens with each ply of depth. */
  policyGapBase: 500,
  policyGapPerPly: 110,
  /** The depth that a forced reply costs. Less than nothing gives back part of the four before it. */
  forcedReplyCost: -4,
  defenceCost: 16,
  reductionScale: 8,
  /** The reduction for each logit of policy gap. */
  reductionPerGap: 6,
  cutNodeReduction: 16,
  pvRelief: 16,
  unknownNodeReduction: 12,
  singularDepth: 7 * PLY,
  singularMarginPerPly: 3,
  singularExtension: 16,
  historyLimit: 400,
  historyGain: 6,
  leafVcfNodes: 60,
  leafVcfPlies: 24,
};

const MAX_TABLED = 64;

/** The late-move reduction, by plies of depth times 64 plus the number of moves tried. */
const REDUCTIONS = Int16Array.from({ length: MAX_TABLED * MAX_TABLED }, (_, index) => {
  const plies = Math.max(index >> 6, 1);
  return TUNING.reductionScale * Math.log(plies) * Math.log((index & 63) + 1);
});

const MOVE_COUNTS = Int16Array.from(
  { length: MAX_TABLED },
  (_, plies) => TUNING.moveCountBase + TUNING.moveCountGrowth * plies ** 1.4,
);

function pliesIn(depth: number): number {
  return Math.min(Math.max((depth + PLY / 2) >> 4, 0), MAX_TABLED - 1);
}

export function lateReduction(depth: number, tried: number): number {
  return REDUCTIONS[(pliesIn(depth) << 6) + Math.min(tried, MAX_TABLED - 1)];
}

export function moveCountLimit(depth: number, improving: boolean): number {
  const limit = MOVE_COUNTS[pliesIn(depth)];
  return improving ? limit : (limit * 3 + 3) >> 2;
}
