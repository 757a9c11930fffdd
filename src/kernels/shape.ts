// The shape of the weights: 16-bit integers, in the same order in a file and in the kernels' memory.
import { CODES } from './patterns.js';

/** The width of one side's accumulator. */
export const LANES = 32;
export const HIDDEN = 16;

/** After a row for each code come rows for the pairs that a side still has to take. */
export const GOAL_ROWS = 8;
export const ROWS = CODES + GOAL_ROWS;

/** Activations count in 256ths, and a layer's weights in 512ths. */
export const ACTIVATION_UNIT = 256;
export const WEIGHT_SHIFT = 9;
export const LANE_CEILING = 2047;
export const HIDDEN_CEILING = 8191;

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

// One block holds everything for one side. A rule that treats the sides alike needs only one.
export const EMBEDDING_AT = 0;
/** Ordered by pair of inputs, then unit, then input within the pair, as the dot product reads them. */
export const HIDDEN_WEIGHTS_AT = EMBEDDING_AT + ROWS * LANES;
export const HIDDEN_BIAS_AT = HIDDEN_WEIGHTS_AT + 2 * LANES * HIDDEN;
export const OUTPUT_WEIGHTS_AT = HIDDEN_BIAS_AT + HIDDEN;
export const OUTPUT_BIAS_AT = OUTPUT_WEIGHTS_AT + HIDDEN;
export const POLICY_AT = OUTPUT_BIAS_AT + 1;
export const BLOCK_SIZE = (POLICY_AT + SITUATIONS * POLICY_SIZE + 31) & ~31;
