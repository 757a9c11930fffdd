import { InputError, quoted } from '../game/errors.js';

/** Depth is counted in sixteenths of a ply, so that it stays a small integer. */
export const PLY = 16;

/** A margin's value where the weights give none, its least and greatest, and how far tuning nudges it. */
export type MarginRange = readonly [usual: number, least: number, most: number, nudge: number];

/** Scores are 200 to the logit, policy gaps 256, and depths are in sixteenths. */
export const MARGIN_RANGES = {
  aspirationWindow: [20, 4, 200, 6],

  /** A glance this far from the bound that matters spares the evaluation. */
  glanceMargin: [45, -50, 1000, 20],
  glanceDepth: [48, 1, 160, 16],

  /** In sixteenths: of the mean errors after the last stone and the last two, and of a leaf's parent in its value. */
  stoneCorrection: [6, 0, 24, 3],
  pairCorrection: [6, 0, 24, 3],
  parentShare: [4, 0, 12, 2],
  /** Near the leaves, what a free move's score loses for each logit by which its policy trails the best. */
  gapPenalty: [16, 0, 80, 9],
  gapPenaltyDepth: [48, 0, 160, 16],
  /** The depth that a node gains for each factor of e by which its value is more volatile than usual. */
  volatileDepth: [10, 0, 32, 4],

  /** How far above beta an evaluation must be to stand, for each ply of depth beyond the grace. */
  futilityMargin: [55, 5, 300, 14],
  futilityGrace: [12, 0, 64, 6],
  improvingGrace: [12, 0, 64, 6],
  /** In sixteenths: how much of its lead over beta such an evaluation gives up. */
  futilityDiscount: [8, 0, 16, 3],
  /** Added when the opponent has a three. */
  threatenedMargin: [80, 0, 400, 30],
  /** How far below alpha an evaluation must be for only a VCF to be worth looking for. */
  razorMargin: [20, 0, 400, 20],
  razorMarginPerPly: [35, 0, 200, 14],
  razorDepth: [48, 0, 160, 14],

  /** Moves tried before the rest are pruned: this many sixteenths, and more with depth. */
  moveCountBase: [40, 8, 160, 10],
  moveCountGrowth: [12, 2, 48, 3],
  improvingMoveCount: [26, 16, 48, 5],
  /** A move this far below the best in policy is pruned. The gap widens with each ply of depth. */
  policyGapBase: [500, 0, 2000, 110],
  policyGapPerPly: [110, 10, 400, 28],
  /** In sixteenths: the gap that is added for each point by which the best move so far trails the evaluation. */
  widening: [16, 0, 64, 7],
  rootPolicyGap: [150, 0, 1500, 100],

  /** The depth that a move costs. Less than nothing gives back part of the four before it. */
  forcedReplyCost: [-4, -12, 16, 3],
  forcedChoiceCost: [4, 0, 16, 3],
  blockCost: [4, 0, 16, 3],
  defenceCost: [16, 2, 24, 3],

  reductionScale: [12, 0, 40, 3],
  /** For each logit by which a move's policy trails the best. */
  reductionPerGap: [8, 0, 60, 4],
  cutNodeReduction: [20, 0, 64, 7],
  worseningReduction: [8, 0, 48, 6],
  pvRelief: [20, 0, 64, 7],
  leastReducedDepth: [8, 0, 32, 5],
  /** A reduced move that beats alpha by this much is searched again half a ply deeper than usual. */
  surpriseMargin: [70, 0, 400, 30],

  unknownNodeReduction: [8, 0, 48, 6],
  /** For each ply by which a principal node's entry is too shallow. */
  staleEntryReduction: [4, 0, 16, 2],
  raisedAlphaReduction: [12, 0, 48, 6],
  failHighReduction: [16, 0, 48, 6],
  failHighMarginPerPly: [16, 0, 80, 7],

  singularDepth: [104, 48, 240, 16],
  singularMarginPerPly: [2, 0, 24, 2],
  singularExtension: [16, 0, 24, 5],
  commonMoveReduction: [16, 0, 48, 6],

  historyLimit: [400, 40, 2000, 110],
  historyGain: [6, 0, 60, 3],
  /** In sixteenths of that gain: the loss of the moves tried before, and the gain of the same cell for the opponent. */
  historyLoss: [20, 0, 48, 5],
  enemyHistoryGain: [8, 0, 24, 4],
  leafVcfNodes: [60, 4, 400, 20],
  leafVcfPlies: [24, 2, 60, 6],

  /** In hundredths of the clock's share for a turn: the usual time, and what a new best move adds to it. */
  usualTime: [115, 20, 300, 18],
  doubtTime: [60, 0, 200, 25],
  /** What a clear lead for either side adds, in hundredths of that time. */
  leadTime: [0, 0, 400, 50],
  /** A score that falls by this much would double the time. */
  worryingDrop: [120, 30, 600, 40],
} as const satisfies Record<string, MarginRange>;

export type MarginName = keyof typeof MARGIN_RANGES;
export type Margins = Record<MarginName, number>;
export type SomeMargins = Readonly<Partial<Margins>>;

export const MARGIN_NAMES = Object.keys(MARGIN_RANGES) as readonly MarginName[];

export function withinRange(name: MarginName, value: number): number {
  const [, least, most] = MARGIN_RANGES[name];
  return Math.min(Math.max(value, least), most);
}

/** The usual margins but for those given, as small integers within their ranges. */
export function marginsFrom(given: SomeMargins = {}): Margins {
  const entries = MARGIN_NAMES.map((name) => [
    name,
    withinRange(name, given[name] ?? MARGIN_RANGES[name][0]) | 0,
  ]);
  return Object.fromEntries(entries);
}

/** In any letter case. */
export function marginNamed(text: string): MarginName {
  const name = MARGIN_NAMES.find((known) => known.toLowerCase() === text.toLowerCase());
  if (!name) throw new InputError(`no margin is called ${quoted(text)}`);
  return name;
}

/** A list such as `futilityMargin=60,razorDepth=32`, which may be empty. */
export function parseMargins(text: string): SomeMargins {
  const items = text.replace(/\s*=\s*/g, '=').match(/[^\s,;]+/g) ?? [];
  return Object.fromEntries(
    items.map((item) => {
      const [, word = item, digits] = /^(.*)=([+-]?\d+)$/.exec(item) ?? [];
      const name = marginNamed(word.split('=')[0]);
      const value = Number(digits);
      const [, least, most] = MARGIN_RANGES[name];
      if (value !== withinRange(name, value))
        throw new InputError(`${name} is a whole number from ${least} to ${most}`);
      return [name, value];
    }),
  );
}
