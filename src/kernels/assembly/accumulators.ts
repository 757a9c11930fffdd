// A side's accumulator is the sum of a row of weights for its code at every point. Each ply keeps its own.
import { ACCUMULATORS } from '../layout';
import { GOAL_ROWS, LANE_CEILING, LANES } from '../shape';
import { capturedBy, Frame, frame, frameBefore, plyOf } from './frame';
import { within } from './lanes';
import { area } from './lines';
import * as offsets from './offsets';
import { CHANGE_BYTES, codesAt, NEW_CODES, OLD_CODES } from './points';
import { captureGoal, hasCaptures } from './rule';
import { ROW_PLANE } from './tables';
import { blockOf } from './weights';

const ROW_BYTES = LANES * 2;

export function forgetAccumulators(): void {
  for (let some = frame, ply = plyOf(frame); ply >= 0; ply--, some = frameBefore(some))
    some.accumulated = false;
}

function accumulatorOf(some: Frame, side: i32): i32 {
  return ACCUMULATORS + ((plyOf(some) << 1) + side) * ROW_BYTES;
}

function rebuild(some: Frame, side: i32): void {
  const sum = accumulatorOf(some, side);
  memory.fill(sum, 0, ROW_BYTES);
  for (let plane = ROW_PLANE; plane <= i32(hasCaptures()); plane++) {
    for (let cell = 0; cell < area; cell++) {
      const row =
        blockOf(side) + offsets.embedding + ((codesAt(plane, cell) >> (side << 4)) & 0xffff) * ROW_BYTES;
      for (let at = 0; at < ROW_BYTES; at += 16)
        v128.store(sum + at, i16x8.add(v128.load(sum + at), v128.load(row + at)));
    }
  }
}

function replay(some: Frame, side: i32): void {
  const earlier = frameBefore(some);
  const from = accumulatorOf(earlier, side);
  const rows = blockOf(side) + offsets.embedding;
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
  return min(max(pairs, 1), GOAL_ROWS) - 1;
}

function activate(side: i32, to: i32): void {
  const sum = accumulatorOf(frame, side);
  const goal = blockOf(side) + offsets.goals + goalRow(side) * ROW_BYTES;
  for (let at = 0; at < ROW_BYTES; at += 16) {
    v128.store(to + at, within(i16x8.add(v128.load(sum + at), v128.load(goal + at)), 0, LANE_CEILING));
  }
}

/** Writes the activations of the mover's accumulator, and then the opponent's. */
export function activateAccumulators(to: i32): void {
  if (!catchUp(frame)) {
    rebuild(frame, 0);
    rebuild(frame, 1);
    frame.accumulated = true;
  }
  activate(frame.side, to);
  activate(frame.side ^ 1, to + ROW_BYTES);
}
