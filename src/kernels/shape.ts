// The shape of the weights: 16-bit integers, in the same order in a file and in the kernels' memory.
import { CODES, STONE_CODE } from './patterns.js';

/** The width of one side's accumulator. */
export const LANES = 32;
/** A layer's units come in banks. The glance has one, and the main head two. */
export const BANK = 16;
export const HIDDEN = 2 * BANK;

/** The neighbourhood's channels come in groups. A point reaches this far at most along its four lines. */
export const GROUP = 16;
export const MAX_GROUPS = 2;
export const MAX_REACH = 2;
/** A ring is four points at one distance: first the straight neighbours, then the diagonal ones. */
export const MAX_RINGS = 2 * MAX_REACH;

/** A segment is a point and this many on each side of it along a line. */
export const SEGMENT_REACH = 3;
export const SEGMENT = 2 * SEGMENT_REACH + 1;
/** The ways in which stones and the edge can fill one side of a segment. */
const HALVES = 40;
export const HALF_PAIRS = (HALVES * (HALVES + 1)) >> 1;
/** Those with an empty centre, then the mover's stone there, then the opponent's. */
export const SEGMENT_ROWS = 3 * HALF_PAIRS;

/** Both accumulators, then for each group its channels' sums over the board, and their peaks. */
export const POOL_INPUT = 2 * LANES;
export const POOLED = 2 * GROUP;
export const INPUTS = POOL_INPUT + MAX_GROUPS * POOLED;

/** After a row for each code, and one for a stone, come rows for the pairs that a side still has to take. */
export const CODE_ROWS = STONE_CODE + 1;
export const GOAL_ROWS = 8;
export const ROWS = CODE_ROWS + GOAL_ROWS;

/** Activations count in 256ths, and a layer's weights in 512ths. */
export const ACTIVATION_UNIT = 256;
export const WEIGHT_SHIFT = 9;
export const LANE_CEILING = 2047;
export const HIDDEN_CEILING = 8191;

/** A point's signal and a ring's weight count in 32nds, so that their product is a feature, with no shift. */
export const SIGNAL_UNIT = 32;
export const RING_UNIT = 32;
export const FEATURE_SHIFT = 10;
/** Turns the sum of a channel's features, which stops at 65,535, into an activation of an eighth of it. */
export const POOL_SHIFT = 5;
export const PEAK_SHIFT = 2;
export const QUERY_CEILING = 2047;

// The policy has a table for each situation that a move can be chosen in.
export const FREE_MOVE = 0;
export const DEFENCE = 1;
export const SECOND_STONE = 2;
export const SITUATIONS = 3;
/** A move's policy score is its logit in 256ths. */
export const POLICY_UNIT = 256;
/** Offsets of up to five points each way, whatever their direction. */
export const DISTANCES = 21;
export const OWN_CODE_AT = 0;
export const ENEMY_CODE_AT = CODES;
export const LAST_DISTANCE_AT = 2 * CODES;
export const EARLIER_DISTANCE_AT = LAST_DISTANCE_AT + DISTANCES;
export const POLICY_SIZE = EARLIER_DISTANCE_AT + DISTANCES;

// One block holds everything for one side: a base and, if there are groups, the main head and then those.
// A rule that treats the sides alike needs only one. A layer's weights go by bank, pair of inputs, unit, and input
// within the pair, as SIMD reads them. Its biases follow, and in a head the output's weights and bias.
export const EMBEDDING_AT = 0;
export const GLANCE_AT = EMBEDDING_AT + ROWS * LANES;
export const GLANCE_BIAS_AT = GLANCE_AT + POOL_INPUT * BANK;
export const GLANCE_OUTPUT_AT = GLANCE_BIAS_AT + BANK;
export const POLICY_AT = GLANCE_OUTPUT_AT + BANK + 1;
const BASE_END = POLICY_AT + SITUATIONS * POLICY_SIZE;
export const BASE_SIZE = (BASE_END + 31) & ~31;

export const HIDDEN_AT = BASE_SIZE;
export const HIDDEN_BIAS_AT = HIDDEN_AT + INPUTS * HIDDEN;
export const OUTPUT_AT = HIDDEN_BIAS_AT + HIDDEN;
/** A second layer, over the hidden units. Its output is added to theirs. */
export const DEEP_AT = (OUTPUT_AT + HIDDEN + 1 + 31) & ~31;
export const DEEP_BIAS_AT = DEEP_AT + HIDDEN * BANK;
export const DEEP_OUTPUT_AT = DEEP_BIAS_AT + BANK;
/** A second output of the glance's units. */
export const VOLATILITY_AT = DEEP_OUTPUT_AT + BANK + 1;
export const GROUPS_AT = (VOLATILITY_AT + BANK + 1 + 31) & ~31;

/** A group starts with a row for each code: a signal and a feature as the mover's, then as the opponent's. */
export const POINT_ROW = 4 * GROUP;
export const RING_WEIGHTS_AT = CODE_ROWS * POINT_ROW;
/** For each situation, the layer from the hidden units to the policy's query: its weights, then its biases. */
export const QUERIES_AT = RING_WEIGHTS_AT + MAX_RINGS * GROUP;
export const QUERY_BIAS_AT = HIDDEN * GROUP;
export const QUERY_SIZE = QUERY_BIAS_AT + GROUP;
export const GROUP_SIZE = (QUERIES_AT + SITUATIONS * QUERY_SIZE + 31) & ~31;

/** If the shape has segments, each group's rows for them follow the last group. */
export const SEGMENTS_SIZE = (SEGMENT_ROWS * GROUP + 31) & ~31;

export const MAX_BLOCK_SIZE = GROUPS_AT + MAX_GROUPS * (GROUP_SIZE + SEGMENTS_SIZE);
