// Arithmetic on eight 16-bit lanes that the parts of the network share.
import { WEIGHT_SHIFT } from '../shape';

export function positive(lanes: v128): v128 {
  return i16x8.max_s(lanes, i16x8.splat(0));
}

export function within(lanes: v128, least: i32, most: i32): v128 {
  return i16x8.min_s(i16x8.max_s(lanes, i16x8.splat(<i16>least)), i16x8.splat(<i16>most));
}

/** Adds a pair of inputs, times their weights at an address, to the sums of four units. */
export function weighed(sums: v128, pair: v128, weights: i32): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(pair, v128.load(weights)));
}

/** Turns the sums of eight units into activations, with the biases at an address. */
export function biased(low: v128, high: v128, biases: i32): v128 {
  const units = i16x8.narrow_i32x4_s(i32x4.shr_s(low, WEIGHT_SHIFT), i32x4.shr_s(high, WEIGHT_SHIFT));
  return i16x8.add_sat_s(units, v128.load(biases));
}

/** The sum of four 32-bit lanes. */
export function total(lanes: v128): i32 {
  const halves = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}
