// The network's sizes and units, which both compilers read. network/tensors.ts lists what has these sizes.
import { STONE_CODE } from './patterns.js';

/** The width of one side's accumulator. */
export const LANES = 32;
/** The kernels work out a layer's units a bank at a time. */
export const BANK = 16;
export const HIDDEN = 2 * BANK;

/** A feature map's channels come in groups. A point reaches this far at most along its four lines. */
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

/** So many forcing points are heeded at most, which is ten times as many as real games have. */
export const MAX_FORCING = 255;
/** How far along a line a link leads. */
export const LINK_REACH = 4;
export const MAX_LINKS = MAX_FORCING * 2 * 4 * 2 * LINK_REACH;
/** A level ranks the best of a point's patterns, from nothing (0) through twos and threes to an open four. */
export const LEVEL_BITS = 3;
/**
 * A link's row tells, from the high bits down: whether it is the opponent's, its point's level across the line, the
 * pattern that both stones would make less CLOSED_THREE, and the far point's levels across the line, for the link's side and
 * for the other.
 */
export const LINK_ROWS = 2 << (4 * LEVEL_BITS);
/** A relay's row is its link's without the last level, which the far point's own features tell. */
export const RELAY_ROWS = LINK_ROWS >> LEVEL_BITS;

/** Both accumulators, then for each group its channels' sums over the board, and their peaks. */
export const POOL_INPUT = 2 * LANES;
export const POOLED = 2 * GROUP;
export const INPUTS = POOL_INPUT + MAX_GROUPS * POOLED;

/** A row for each code, and one for a stone. */
export const CODE_ROWS = STONE_CODE + 1;
/** A row for each number of pairs that a side still has to take. */
export const GOAL_ROWS = 8;

/** Activations count in 256ths, and a layer's weights in 512ths. */
export const ACTIVATION_UNIT = 256;
export const WEIGHT_SHIFT = 9;
export const LANE_CEILING = 2047;
export const HIDDEN_CEILING = 8191;

/** A point's signal and a ring's weight count in 32nds, so that their product is a feature, with no shift. */
export const SIGNAL_UNIT = 32;
export const RING_UNIT = 32;
export const FEATURE_SHIFT = 10;
/** Turns a forcing point's feature into the signal that it relays. */
export const RELAY_SHIFT = 5;
/** Turns the sum of a channel's features, which stops at 65,535, into an activation of an eighth of it. */
export const POOL_SHIFT = 5;
export const PEAK_SHIFT = 2;
export const QUERY_CEILING = 2047;

// The policy has weights of its own for each situation that a move can be chosen in.
export const FREE_MOVE = 0;
export const DEFENCE = 1;
export const SECOND_STONE = 2;
export const SITUATIONS = 3;
/** A row of policy scores has two for each situation, and is padded to a whole vector. */
export const SCORE_COLUMNS = 8;
/** A move's policy score is its logit in 256ths. */
export const POLICY_UNIT = 256;
/** Offsets of up to five points each way, whatever their direction. */
export const DISTANCES = 21;
