// The value network. A side's accumulator is the sum of a row of weights for its code at every point.
import { ACCUMULATORS, ACTIVATIONS, WEIGHTS } from '../layout';
import { CODES } from '../patterns';
import {
  BLOCK_SIZE,
  GOAL_ROWS,
  HIDDEN_BIAS_AT,
  HIDDEN_CEILING,
  HIDDEN_WEIGHTS_AT,
  LANE_CEILING,
  LANES,
  OUTPUT_BIAS_AT,
  OUTPUT_WEIGHTS_AT,
  WEIGHT_SHIFT,
} from '../shape';
import { capturedBy, Frame, frame, frameBefore, plyOf } from './frame';
import { area } from './lines';
import { CHANGE_BYTES, codesAt, NEW_CODES, OLD_CODES } from './points';
import { captureGoal, hasCaptures } from './rule';
import { ROW_PLANE } from './tables';

const ROW_BYTES = LANES * 2;

let secondBlock: i32 = 0;

/** Call it after writing new weights, of one block or two. */
export function adoptWeights(blocks: i32): void {
  secondBlock = (blocks - 1) * BLOCK_SIZE * 2;
  for (let some = frame, ply = plyOf(frame); ply >= 0; ply--, some = frameBefore(some))
    some.accumulated = false;
}

export function blockOf(side: i32): i32 {
  return WEIGHTS + side * secondBlock;
}

function accumulatorOf(some: Frame, side: i32): i32 {
  return ACCUMULATORS + ((plyOf(some) << 1) + side) * ROW_BYTES;
}

function rebuild(some: Frame, side: i32): void {
  const sum = accumulatorOf(some, side);
  memory.fill(sum, 0, ROW_BYTES);
  for (let plane = ROW_PLANE; plane <= i32(hasCaptures()); plane++) {
    for (let cell = 0; cell < area; cell++) {
      const row = blockOf(side) + ((codesAt(plane, cell) >> (side << 4)) & 0xffff) * ROW_BYTES;
      for (let at = 0; at < ROW_BYTES; at += 16)
        v128.store(sum + at, i16x8.add(v128.load(sum + at), v128.load(row + at)));
    }
  }
}

function replay(some: Frame, side: i32): void {
  const earlier = frameBefore(some);
  const from = accumulatorOf(earlier, side);
  const rows = blockOf(side);
  let a = v128.load(from);
  let b = v128.load(from, 16);
  let c = v128.load(from, 32);
  let d = v128.load(from, 48);
  for (let log = earlier.pointLogEnd + (side << 1), end = some.pointLogEnd; log < end; log += CHANGE_BYTES) {
    const gone = rows + <i32>load<u16>(log, OLD_CODES) * ROW_BYTES;
    const come = rows + <i32>load<u16>(log, NEW_CODES) * ROW_BYTES;
    a = i16x8.add(a, i16x8.sub(v128.load(come), v128.load(gone)));
    b = i16x8.add(b, i16x8.sub(v128.load(come, 16), v128.load(gone, 16)));
    c = i16x8.add(c, i16x8.sub(v128.load(come, 32), v128.load(gone, 32)));
    d = i16x8.add(d, i16x8.sub(v128.load(come, 48), v128.load(gone, 48)));
  }
  const to = accumulatorOf(some, side);
  v128.store(to, a);
  v128.store(to, b, 16);
  v128.store(to, c, 32);
  v128.store(to, d, 48);
}

/** Brings a ply's accumulators up to date from an earlier ply's, if there is one that is. */
function catchUp(some: Frame): bool {
  if (some.accumulated) return true;
  if (plyOf(some) === 0 || !catchUp(frameBefore(some))) return false;
  replay(some, 0);
  replay(some, 1);
  some.accumulated = true;
  return true;
}

/** The row for the pairs that a side has still to take. Without captures it is the last. */
export function goalRow(side: i32): i32 {
  const pairs = hasCaptures() ? (captureGoal - capturedBy(side) + 1) >> 1 : GOAL_ROWS;
  return CODES + min(max(pairs, 1), GOAL_ROWS) - 1;
}

function clamped(lanes: v128, ceiling: i32): v128 {
  return i16x8.min_s(i16x8.max_s(lanes, i16x8.splat(0)), i16x8.splat(<i16>ceiling));
}

function activate(side: i32, to: i32): void {
  const sum = accumulatorOf(frame, side);
  const goal = blockOf(side) + goalRow(side) * ROW_BYTES;
  for (let at = 0; at < ROW_BYTES; at += 16) {
    v128.store(to + at, clamped(i16x8.add(v128.load(sum + at), v128.load(goal + at)), LANE_CEILING));
  }
}

function hiddenOutput(block: i32, low: v128, high: v128): v128 {
  const units = i16x8.narrow_i32x4_s(i32x4.shr_s(low, WEIGHT_SHIFT), i32x4.shr_s(high, WEIGHT_SHIFT));
  const biased = i16x8.add_sat_s(units, v128.load(block, HIDDEN_BIAS_AT << 1));
  return i32x4.dot_i16x8_s(clamped(biased, HIDDEN_CEILING), v128.load(block, OUTPUT_WEIGHTS_AT << 1));
}

/** The logit of the side to move's win rate, in 256ths. */
export function evaluate(): i32 {
  if (!catchUp(frame)) {
    rebuild(frame, 0);
    rebuild(frame, 1);
    frame.accumulated = true;
  }
  activate(frame.side, ACTIVATIONS);
  activate(frame.side ^ 1, ACTIVATIONS + ROW_BYTES);

  const block = blockOf(frame.side);
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let pair = 0, weights = block; pair < 2 * ROW_BYTES; pair += 4, weights += 64) {
    const inputs = v128.load32_splat(pair, ACTIVATIONS);
    a = i32x4.add(a, i32x4.dot_i16x8_s(inputs, v128.load(weights, HIDDEN_WEIGHTS_AT * 2)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(inputs, v128.load(weights, HIDDEN_WEIGHTS_AT * 2 + 16)));
    c = i32x4.add(c, i32x4.dot_i16x8_s(inputs, v128.load(weights, HIDDEN_WEIGHTS_AT * 2 + 32)));
    d = i32x4.add(d, i32x4.dot_i16x8_s(inputs, v128.load(weights, HIDDEN_WEIGHTS_AT * 2 + 48)));
  }
  let sum = i32x4.add(hiddenOutput(block, a, b), hiddenOutput(block + 16, c, d));
  sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1));
  const total = i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1);
  return (total >> WEIGHT_SHIFT) + load<i16>(block, OUTPUT_BIAS_AT << 1);
}
