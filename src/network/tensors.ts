// Every weight of the network, by name. The file, the kernels' addresses and the trainer all follow this table.
import { CODES } from '../kernels/patterns.js';
import {
  ACTIVATION_UNIT,
  BANK,
  CODE_ROWS,
  DISTANCES,
  FEATURE_SHIFT,
  GOAL_ROWS,
  GROUP,
  HIDDEN,
  INPUTS,
  LANES,
  LINK_ROWS,
  LONG_SEGMENT_ROWS,
  MAX_RINGS,
  POLICY_UNIT,
  POOL_INPUT,
  POOLED,
  RAY_ROWS,
  RELAY_ROWS,
  RING_UNIT,
  SCORE_COLUMNS,
  SHORT_SEGMENT_ROWS,
  SIGNAL_UNIT,
  SITUATIONS,
  WEIGHT_SHIFT,
} from '../kernels/shape.js';
import { hasLinks, hasLongSegments, hasRays, hasRings, hasShortSegments, type Shape } from './shape.js';

export interface Learning {
  /** Scales the learning rate. */
  readonly rateScale: number;
  /** Pulls the weights towards where they began, by this share of each step's rate. */
  readonly decay: number;
}

export type SharedRows = 'codes' | 'loudCodes' | 'segments' | 'longSegments' | 'rays' | 'links';

/** A matrix of 16-bit integers, row after row. */
export interface TensorSpec extends Learning {
  readonly rows: number;
  readonly columns: number;
  /** The integer that stands for 1. */
  readonly unit: number;
  /** It has a row for each input, and then one of biases, which count as activations do. */
  readonly isLayer?: boolean;
  /** There is one for each group of channels. */
  readonly isPerGroup?: boolean;
  /** The shapes that use it, if not all do. */
  readonly onlyIn?: (shape: Shape) => boolean;
  /** Its rows are for these, and most are rare. So like rows also learn together, at a rate scale of their own. */
  readonly sharing?: { readonly among: SharedRows; readonly rateScale: number };
  /** What the trainer gives weights that are all zeros, and so could never learn. */
  readonly initial?: { readonly mean?: number; readonly spread?: number };
}

export const WEIGHT_UNIT = 1 << WEIGHT_SHIFT;
export const FEATURE_UNIT = 1 << FEATURE_SHIFT;

const STEADY: Learning = { rateScale: 0.5, decay: 0.01 };
/** For weights that are few and small, and that everything passes through: at the usual rate they only shake. */
const SLOW: Learning = { rateScale: 0.1, decay: 0.01 };

function matrix(rows: number, columns: number, unit: number, learning: Learning): TensorSpec {
  return { rows, columns, unit, ...learning };
}

function layer(inputs: number, units: number, learning: Learning = STEADY): TensorSpec {
  return { ...matrix(inputs + 1, units, WEIGHT_UNIT, learning), isLayer: true };
}

function hiddenLayer(inputs: number, units: number): TensorSpec {
  return { ...layer(inputs, units), initial: { mean: 0.2, spread: 0.15 } };
}

function byCode(unit: number): TensorSpec {
  return {
    ...matrix(CODE_ROWS, GROUP, unit, { rateScale: 0.4, decay: 0.7 }),
    isPerGroup: true,
    sharing: { among: 'loudCodes', rateScale: 0.4 },
    initial: { spread: 0.06 },
  };
}

function bySegment(rows: number, among: SharedRows): TensorSpec {
  return {
    ...matrix(rows, GROUP, FEATURE_UNIT, { rateScale: 0.08, decay: 0.7 }),
    isPerGroup: true,
    sharing: { among, rateScale: 0.3 },
  };
}

export const TENSORS = {
  embedding: {
    ...matrix(CODE_ROWS, LANES, ACTIVATION_UNIT, { rateScale: 0.03, decay: 10 }),
    sharing: { among: 'loudCodes', rateScale: 0.015 },
    initial: { spread: 0.004 },
  },
  goals: { ...matrix(GOAL_ROWS, LANES, ACTIVATION_UNIT, STEADY), initial: { mean: 0.5 } },
  glanceUnits: hiddenLayer(POOL_INPUT, BANK),
  glance: layer(BANK, 1, SLOW),
  volatility: layer(BANK, 1, SLOW),

  ownSignals: byCode(SIGNAL_UNIT),
  enemySignals: byCode(SIGNAL_UNIT),
  ownFeatures: byCode(FEATURE_UNIT),
  enemyFeatures: byCode(FEATURE_UNIT),
  segmentFeatures: { ...bySegment(SHORT_SEGMENT_ROWS, 'segments'), onlyIn: hasShortSegments },
  longSegmentFeatures: { ...bySegment(2 * LONG_SEGMENT_ROWS, 'longSegments'), onlyIn: hasLongSegments },
  rings: { ...matrix(MAX_RINGS, GROUP, RING_UNIT, SLOW), isPerGroup: true, onlyIn: hasRings },
  rays: {
    ...matrix(RAY_ROWS, GROUP, RING_UNIT, { rateScale: 0.2, decay: 0.2 }),
    isPerGroup: true,
    sharing: { among: 'rays', rateScale: 0.05 },
    onlyIn: hasRays,
  },

  linkFeatures: {
    ...matrix(LINK_ROWS, GROUP, FEATURE_UNIT, { rateScale: 0.2, decay: 0.7 }),
    sharing: { among: 'links', rateScale: 0.9 },
    onlyIn: hasLinks,
  },
  relays: { ...matrix(RELAY_ROWS, GROUP, RING_UNIT, { rateScale: 1.5, decay: 0.01 }), onlyIn: hasLinks },

  hidden: hiddenLayer(INPUTS, HIDDEN),
  forcingHidden: { ...layer(POOLED, HIDDEN), onlyIn: hasLinks },
  value: layer(HIDDEN, 1, SLOW),
  deepUnits: hiddenLayer(HIDDEN, BANK),
  deepValue: layer(BANK, 1, SLOW),
  draw: layer(HIDDEN, 1, { rateScale: 4, decay: 0.01 }),

  /** For each situation, a score as the mover's code and one as the opponent's. */
  codeScores: {
    ...matrix(CODES, SCORE_COLUMNS, POLICY_UNIT, { rateScale: 2, decay: 0.5 }),
    sharing: { among: 'codes', rateScale: 0.5 },
  },
  /** For each situation, a score as the distance from the last stone and one as that from the stone before. */
  distanceScores: matrix(DISTANCES, SCORE_COLUMNS, POLICY_UNIT, { rateScale: 2, decay: 0 }),
  queries: { ...layer(HIDDEN, SITUATIONS * GROUP), isPerGroup: true },
  forcingQueries: { ...layer(HIDDEN, SITUATIONS * GROUP), onlyIn: hasLinks },
} as const satisfies Record<string, TensorSpec>;

export type TensorName = keyof typeof TENSORS;
export const TENSOR_NAMES = Object.keys(TENSORS) as readonly TensorName[];

/** One side's weights. A group's matrix follows that of the group before, and whatever is missing is zeros. */
export type Tensors = { readonly [name in TensorName]?: Int16Array };

export function specOf(name: TensorName): TensorSpec {
  return TENSORS[name];
}

export function tensorsIn(shape: Shape): TensorName[] {
  return TENSOR_NAMES.filter((name) => specOf(name).onlyIn?.(shape) ?? true);
}

export function lengthOf(name: TensorName): number {
  return TENSORS[name].rows * TENSORS[name].columns;
}

/** A tensor's integers for one group, or zeros. */
export function matrixOf(tensors: Tensors, name: TensorName, group = 0): Int16Array {
  const length = lengthOf(name);
  const values = tensors[name]?.subarray(group * length, (group + 1) * length);
  return values?.length ? values : new Int16Array(length);
}
