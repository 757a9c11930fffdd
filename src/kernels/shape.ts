// The network's sizes and units, which both compilers read. network/tensors.ts lists what has these sizes.
import { ROW_PATTERNS, STONE_CODE } from './patterns.js';

/** The width of one side's accumulator. */
export const LANES = 32;
/** The kernels work out a layer's units a bank at a time. */
export const BANK = 16;
export const HIDDEN = 2 * BANK;

/** A feature map's channels come in groups. */
export const GROUP = 16;
export const MAX_GROUPS = 2;

/** A ring is four points at one distance: first the straight neighbours, then the diagonal ones. */
export const RING_REACH = 2;
export const MAX_RINGS = 2 * RING_REACH;
/** A ray goes so far each way along a line, and no signal goes further. */
export const RAY_REACH = 4;
/** A ray has weights for each distance, as rings have, and for each gate: the mover's pattern in its line, then the opponent's. */
export const RAY_STEPS = 2 * RAY_REACH;
export const RAY_ROWS = ROW_PATTERNS * ROW_PATTERNS * RAY_STEPS;
/** The trainer lists a point that sends rays as its place, and then a byte for each gate. */
export const SENDER_WORDS = 3;

/** A segment is so many points of a line, centred on one. */
export const SHORT_SEGMENT = 7;
export const LONG_SEGMENT = 9;
/** For each centre (empty, the mover's, the opponent's), the pairs of ways in which stones and the edge can fill a side. */
export const SHORT_SEGMENT_ROWS = 3 * ((40 * 41) >> 1);
/** Of the straight lines. The diagonals have as many more. */
export const LONG_SEGMENT_ROWS = 3 * ((121 * 122) >> 1);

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
