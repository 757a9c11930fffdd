// Both sides' codes at a point give it a signal and a feature in each channel. The signals of the points around it,
// weighted by ring or by ray, are added to its feature.
import { MAP_GATES, MAP_SOURCES, MAX_CELLS, POINTS, VIEW_POINTS } from '../layout';
import { QUIET_CODES, ROW_CODES } from '../patterns';
import { RAY_REACH, RING_REACH, SENDER_WORDS } from '../shape';
import { frame } from './frame';
import { positive } from './lanes';
import { area } from './lines';
import * as offsets from './offsets';
import { codesAt } from './points';
import { exchangeRays, gatesOf } from './rays';
import { hasCaptures } from './rule';
import { CAPTURE_PLANE, ROW_PLANE } from './tables';
import {
  addAt,
  featureMapOf,
  featuresAt,
  markStale,
  POINT_BYTES,
  placeOfCell,
  rowStride,
  View,
} from './views';
import { groupOf, groups, hasRays } from './weights';

/** From a point's codes to those of its captures. */
const TO_CAPTURE_PLANE = MAX_CELLS * 8;

/** Sends a change of signal to the four points of a ring, which lie `one` and `other` bytes each way. */
function addToRing(centre: i32, one: i32, other: i32, weights: i32, low: v128, high: v128): void {
  const weightedLow = i16x8.mul(low, v128.load(weights));
  const weightedHigh = i16x8.mul(high, v128.load(weights, 16));
  addAt(centre - one, weightedLow, weightedHigh);
  addAt(centre + one, weightedLow, weightedHigh);
  addAt(centre - other, weightedLow, weightedHigh);
  addAt(centre + other, weightedLow, weightedHigh);
}

/** Half of the mover's row of signals and of the opponent's, added. */
function signalLanes(own: i32, enemy: i32): v128 {
  return i16x8.add(v128.load(own, offsets.ownSignals), v128.load(enemy, offsets.enemySignals));
}

function featureLanes(own: i32, enemy: i32): v128 {
  return i16x8.add(v128.load(own, offsets.ownFeatures), v128.load(enemy, offsets.enemyFeatures));
}

/** Keeps new lanes, and returns by how much they differ from the old. */
function exchange(kept: i32, lanes: v128): v128 {
  const old = v128.load(kept);
  v128.store(kept, lanes);
  return i16x8.sub(lanes, old);
}

function addToRings(centre: i32, down: i32, weights: i32, low: v128, high: v128): void {
  addToRing(centre, POINT_BYTES, down, weights, low, high);
  addToRing(centre, down + POINT_BYTES, down - POINT_BYTES, weights + POINT_BYTES, low, high);
  addToRing(centre, 2 * POINT_BYTES, 2 * down, weights + 2 * POINT_BYTES, low, high);
  addToRing(centre, 2 * (down + POINT_BYTES), 2 * (down - POINT_BYTES), weights + 3 * POINT_BYTES, low, high);
}

function hasLoudRow(cell: i32): bool {
  const codes = codesAt(ROW_PLANE, cell);
  return max(codes & 0xffff, codes >> 16) >= QUIET_CODES;
}

/** Where both row codes are quiet, the patterns count for nothing. */
function gatesAt(cell: i32): i32 {
  return gatesOf(hasLoudRow(cell) ? load<i32>(cell << 3, POINTS) : 0);
}

/** Sums wrap round, so a change takes back just what an earlier one added. */
function refreshPoint(map: i32, rows: i32, cell: i32, down: i32): void {
  const codes = POINTS + 4 + (cell << 3) + (frame.side << 1);
  let ownRow = rows + <i32>load<u16>(codes) * POINT_BYTES;
  let enemyRow = rows + <i32>load<u16>(codes ^ 2) * POINT_BYTES;
  let signalLow = signalLanes(ownRow, enemyRow);
  let signalHigh = signalLanes(ownRow + 16, enemyRow + 16);
  let featureLow = featureLanes(ownRow, enemyRow);
  let featureHigh = featureLanes(ownRow + 16, enemyRow + 16);
  if (hasCaptures()) {
    ownRow = rows + <i32>load<u16>(codes, TO_CAPTURE_PLANE) * POINT_BYTES;
    enemyRow = rows + <i32>load<u16>(codes ^ 2, TO_CAPTURE_PLANE) * POINT_BYTES;
    signalLow = i16x8.add(signalLow, signalLanes(ownRow, enemyRow));
    signalHigh = i16x8.add(signalHigh, signalLanes(ownRow + 16, enemyRow + 16));
    featureLow = i16x8.add(featureLow, featureLanes(ownRow, enemyRow));
    featureHigh = i16x8.add(featureHigh, featureLanes(ownRow + 16, enemyRow + 16));
  }
  const source = map + MAP_SOURCES + cell * 2 * POINT_BYTES;
  const centre = featuresAt(map, cell);
  addAt(centre, exchange(source + 32, featureLow), exchange(source + 48, featureHigh));

  const low = positive(signalLow);
  const high = positive(signalHigh);
  if (!hasRays) {
    addToRings(centre, down, rows + offsets.rings, exchange(source, low), exchange(source + 16, high));
    return;
  }
  const gates = gatesAt(cell);
  const oldGates = load<i32>(map + (cell << 2), MAP_GATES);
  exchangeRays(
    centre,
    down,
    rows + offsets.rays,
    low,
    high,
    gates,
    v128.load(source),
    v128.load(source, 16),
    oldGates,
  );
  store<i32>(map + (cell << 2), gates, MAP_GATES);
  v128.store(source, low);
  v128.store(source, high, 16);
}

/**
 * Notes four points in a view, and sets a lane where it had seen the same. Patterns tell points apart, but a stone has
 * none, so its codes stand in. All quiet points are alike.
 */
function seeFour(points: i32, seen: i32): v128 {
  const one = v128.load(points);
  const other = v128.load(points, 16);
  const patterns = i32x4.shuffle(one, other, 0, 2, 4, 6);
  const codes = i32x4.shuffle(one, other, 1, 3, 5, 7);
  const none = i32x4.splat(0);
  const isQuiet = i32x4.eq(i16x8.sub_sat_u(codes, i16x8.splat(<i16>(QUIET_CODES - 1))), none);
  const known = v128.andnot(v128.or(patterns, v128.and(codes, i32x4.eq(patterns, none))), isQuiet);
  const same = i32x4.eq(known, v128.load(seen));
  v128.store(seen, known);
  return same;
}

/** A bit for each of 16 points that the view had not seen as they are. */
function seeSixteen(view: View, point: i32): i32 {
  const points = POINTS + (point << 3);
  const seen = changetype<i32>(view) + VIEW_POINTS + (point << 2);
  const low = i16x8.narrow_i32x4_s(seeFour(points, seen), seeFour(points + 32, seen + 16));
  const high = i16x8.narrow_i32x4_s(seeFour(points + 64, seen + 32), seeFour(points + 96, seen + 48));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
}

/** Follows every point that has changed between two cells since the view last looked. */
export function refreshSignals(view: View, start: i32, end: i32): void {
  const reach = hasRays ? RAY_REACH : RING_REACH;
  const down = rowStride();
  for (let first = start; first < end; first += 64) {
    let changed: u64 = 0;
    for (let cell = first; cell < min(first + 64, end); cell += 16) {
      let some = seeSixteen(view, cell);
      if (hasCaptures()) some |= seeSixteen(view, MAX_CELLS + cell);
      changed |= (<u64>some) << (cell - first);
    }
    if (changed === 0) continue;
    markStale(view, first + <i32>ctz(changed), reach);
    markStale(view, first + 63 - <i32>clz(changed), reach);
    for (let group = 0; group < groups; group++) {
      const rows = groupOf(frame.side, group);
      const map = featureMapOf(view, group);
      for (let rest = changed; rest !== 0; rest &= rest - 1)
        refreshPoint(map, rows, first + <i32>ctz(rest), down);
    }
  }
}

/** For the trainer: lists a side's codes that are not quiet, each after its point in the grid. Returns how many. */
export function listCodes(side: i32, list: i32): i32 {
  let count = 0;
  for (let plane = 0; plane <= i32(hasCaptures()); plane++) {
    for (let cell = 0; cell < area; cell++) {
      const code = (codesAt(plane, cell) >> (side << 4)) & 0xffff;
      store<i32>(list + (count << 2), placeOfCell(cell) | (code << 16));
      count += i32(code >= QUIET_CODES && code !== ROW_CODES);
    }
  }
  return count;
}

/** For the trainer: lists each point that may send a signal, as its place in the grid and its gates. Returns how many. */
export function listGates(list: i32): i32 {
  let count = 0;
  for (let cell = 0; cell < area; cell++) {
    store<u16>(list + 2 * SENDER_WORDS * count, placeOfCell(cell));
    store<i32>(list + 2 * SENDER_WORDS * count, gatesAt(cell), 2);
    const hasLoudCapture = hasCaptures() && codesAt(CAPTURE_PLANE, cell) !== ROW_CODES * 0x10001;
    count += i32(hasLoudCapture || hasLoudRow(cell));
  }
  return count;
}
