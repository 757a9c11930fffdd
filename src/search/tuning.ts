/** Depth is counted in sixteenths of a ply, so that it stays a small integer. */
export const PLY = 16;

/** The search's margins. Scores are 200 to the logit, policy gaps 256, and depths are in sixteenths. */
export const TUNING = {
  aspirationWindow: 20,

  /** How far above beta an evaluation must be to stand, for each ply of depth beyond the grace. */
  futilityMargin: 55,
  futilityGrace: 12,
  improvingGrace: 12,
  /** Added when the opponent has a three. */
  threatenedMargin: 80,
  /** How far below alpha an evaluation must be for only a VCF to be worth looking for. */
  razorMargin: 20,
  razorMarginPerPly: 35,
  razorDepth: 48,

  /** Moves tried before the rest are pruned: this many sixteenths, and more with depth. */
  moveCountBase: 40,
  moveCountGrowth: 12,
  improvingMoveCount: 26,
  /** A move this far below the best in policy is pruned. The gap widens with each ply of depth. */
  policyGapBase: 500,
  policyGapPerPly: 110,
  rootPolicyGap: 150,

  /** The depth that a move costs. Less than nothing gives back part of the four before it. */
  forcedReplyCost: -4,
  forcedChoiceCost: 4,
  blockCost: 4,
  defenceCost: 16,

  reductionScale: 12,
  /** For each logit by which a move's policy trails the best. */
  reductionPerGap: 8,
  cutNodeReduction: 20,
  worseningReduction: 8,
  pvRelief: 20,
  leastReducedDepth: 8,
  /** A reduced move that beats alpha by this much is searched again half a ply deeper than usual. */
  surpriseMargin: 70,

  unknownNodeReduction: 8,
  /** For each ply by which a principal node's entry is too shallow. */
  staleEntryReduction: 4,
  raisedAlphaReduction: 12,
  failHighReduction: 16,
  failHighMarginPerPly: 16,

  singularDepth: 104,
  singularMarginPerPly: 2,
  singularExtension: 16,
  commonMoveReduction: 16,

  historyLimit: 400,
  historyGain: 6,
  leafVcfNodes: 60,
  leafVcfPlies: 24,
};
