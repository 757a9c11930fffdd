// The part of the network that sees where things lie. Both sides' codes at a point give it a signal and a
// feature in each channel. The signals of the points around it, weighted by ring, are added to its feature.
//
// Each side to move has a view of its own, which stays as it was last used. Bringing it up to date touches
// only the points whose codes differ from those that it has seen, so making and undoing moves cost nothing.
import {
  GRID_CELLS,
  GRID_PLACES,
  MAX_CELLS,
  MAX_ROWS,
  POINTS,
  SHEET_BYTES,
  VIEW_BYTES,
  VIEW_CODES,
  VIEW_SHEETS,
  VIEWS,
} from '../layout';
import { QUIET_CODES } from '../patterns';
import {
  GROUP,
  LANE_CEILING,
  MAX_REACH,
  PEAK_SHIFT,
  POINT_ROW,
  POOL_SHIFT,
  POOLED,
  RING_WEIGHTS_AT,
} from '../shape';
import { frame } from './frame';
import { positive, within } from './lanes';
import { area, coordinatesOf, height, width } from './lines';
import { hasCaptures } from './rule';
import { groupOf, groups, reach } from './weights';

/** One group's lanes at one point. */
const POINT_BYTES = GROUP * 2;
const ROW_BYTES = POINT_ROW * 2;
const CAPTURE_CODES = MAX_CELLS * 4;

// A view has a sheet for each group: the features on a grid with margins, each row's sums and peaks, and for each cell
// the signal and the feature of its own that the grid now holds.
const ROW_SUMS = GRID_CELLS * POINT_BYTES;
const ROW_PEAKS = ROW_SUMS + MAX_ROWS * POINT_BYTES;
const SOURCES = ROW_PEAKS + MAX_ROWS * POINT_BYTES;

@unmanaged
export class View {
  /** The position that the view shows, and that its hidden units were worked out for. */
  key: u64;
  isLaid: bool;
  /** The rows outside which every code that it has seen is quiet. */
  top: i32;
  bottom: i32;
}

/** The cells between which the last update changed anything. */
let firstChanged: i32 = 0;
let lastChanged: i32 = 0;

export function viewOf(side: i32): View {
  return changetype<View>(VIEWS + side * VIEW_BYTES);
}

export function forgetViews(): void {
  viewOf(0).isLaid = false;
  viewOf(1).isLaid = false;
}

export function sheetOf(view: View, group: i32): i32 {
  return changetype<i32>(view) + VIEW_SHEETS + group * SHEET_BYTES;
}

/** Neighbouring rows of the grid share the margin between them. */
function rowStride(): i32 {
  return (width + MAX_REACH) * POINT_BYTES;
}

function gridOffset(x: i32, y: i32): i32 {
  return (y + MAX_REACH) * rowStride() + (x + MAX_REACH) * POINT_BYTES;
}

/** Where a cell's features lie, before their ReLU. */
export function featuresAt(sheet: i32, cell: i32): i32 {
  return sheet + load<i32>(cell << 2, GRID_PLACES);
}

function layEmpty(view: View): void {
  for (let cell = 0; cell < area; cell++)
    store<i32>(cell << 2, gridOffset(coordinatesOf(cell) & 127, coordinatesOf(cell) >> 7), GRID_PLACES);
  for (let plane = 0; plane <= i32(hasCaptures()); plane++)
    memory.fill(changetype<i32>(view) + VIEW_CODES + plane * CAPTURE_CODES, 0, (area + 64) << 2);
  for (let group = 0; group < groups; group++) {
    memory.fill(sheetOf(view, group), 0, gridOffset(0, height + MAX_REACH));
    memory.fill(sheetOf(view, group) + ROW_SUMS, 0, 2 * (MAX_ROWS + area) * POINT_BYTES);
  }
  view.top = height;
  view.bottom = 0;
}

function addAt(features: i32, low: v128, high: v128): void {
  v128.store(features, i16x8.add(v128.load(features), low));
  v128.store(features, i16x8.add(v128.load(features, 16), high), 16);
}

/** Sends a change of signal to the four points of a ring, which lie `one` and `other` bytes each way. */
function addToRing(centre: i32, one: i32, other: i32, weights: i32, low: v128, high: v128): void {
  const weightedLow = i16x8.mul(low, v128.load(weights));
  const weightedHigh = i16x8.mul(high, v128.load(weights, 16));
  addAt(centre - one, weightedLow, weightedHigh);
  addAt(centre + one, weightedLow, weightedHigh);
  addAt(centre - other, weightedLow, weightedHigh);
  addAt(centre + other, weightedLow, weightedHigh);
}

/** The same lanes of the mover's row and of the opponent's, added. */
function jointLanes(own: i32, enemy: i32, at: i32): v128 {
  return i16x8.add(v128.load(own + at), v128.load(enemy + at, 2 * POINT_BYTES));
}

/** Keeps new lanes, and returns by how much they differ from the old. */
function exchange(kept: i32, lanes: v128): v128 {
  const old = v128.load(kept);
  v128.store(kept, lanes);
  return i16x8.sub(lanes, old);
}

/** `codes` is the address of the mover's. Sums wrap round, so a change takes back just what an earlier one added. */
function refreshPoint(sheet: i32, rows: i32, cell: i32, codes: i32, down: i32): void {
  let ownRow = rows + <i32>load<u16>(codes) * ROW_BYTES;
  let enemyRow = rows + <i32>load<u16>(codes ^ 2) * ROW_BYTES;
  let signalLow = jointLanes(ownRow, enemyRow, 0);
  let signalHigh = jointLanes(ownRow, enemyRow, 16);
  let featureLow = jointLanes(ownRow, enemyRow, 32);
  let featureHigh = jointLanes(ownRow, enemyRow, 48);
  if (hasCaptures()) {
    ownRow = rows + <i32>load<u16>(codes, CAPTURE_CODES) * ROW_BYTES;
    enemyRow = rows + <i32>load<u16>(codes ^ 2, CAPTURE_CODES) * ROW_BYTES;
    signalLow = i16x8.add(signalLow, jointLanes(ownRow, enemyRow, 0));
    signalHigh = i16x8.add(signalHigh, jointLanes(ownRow, enemyRow, 16));
    featureLow = i16x8.add(featureLow, jointLanes(ownRow, enemyRow, 32));
    featureHigh = i16x8.add(featureHigh, jointLanes(ownRow, enemyRow, 48));
  }
  const source = sheet + SOURCES + cell * 2 * POINT_BYTES;
  const centre = featuresAt(sheet, cell);
  addAt(centre, exchange(source + 32, featureLow), exchange(source + 48, featureHigh));
  if (reach === 0) return;

  const low = exchange(source, positive(signalLow));
  const high = exchange(source + 16, positive(signalHigh));
  const weights = rows + RING_WEIGHTS_AT * 2;
  addToRing(centre, POINT_BYTES, down, weights, low, high);
  addToRing(centre, down + POINT_BYTES, down - POINT_BYTES, weights + POINT_BYTES, low, high);
  if (reach === 1) return;
  addToRing(centre, 2 * POINT_BYTES, 2 * down, weights + 2 * POINT_BYTES, low, high);
  addToRing(centre, 2 * (down + POINT_BYTES), 2 * (down - POINT_BYTES), weights + 3 * POINT_BYTES, low, high);
}

/** Copies four points' codes into a view, quiet ones as 0. A lane is set where they were the same. */
function seeFour(points: i32, seen: i32): v128 {
  const codes = i32x4.shuffle(v128.load(points), v128.load(points, 16), 1, 3, 5, 7);
  const loud = v128.and(codes, i16x8.gt_s(codes, i16x8.splat(<i16>(QUIET_CODES - 1))));
  const same = i32x4.eq(loud, v128.load(seen));
  v128.store(seen, loud);
  return same;
}

/** A bit for each of 16 points whose codes the view had not seen. */
function seeSixteen(view: View, point: i32): i32 {
  const points = POINTS + (point << 3);
  const seen = changetype<i32>(view) + VIEW_CODES + (point << 2);
  const low = i16x8.narrow_i32x4_s(seeFour(points, seen), seeFour(points + 32, seen + 16));
  const high = i16x8.narrow_i32x4_s(seeFour(points + 64, seen + 32), seeFour(points + 96, seen + 48));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
}

function refreshChanged(view: View, start: i32, end: i32): void {
  const ownCodes = changetype<i32>(view) + VIEW_CODES + (frame.side << 1);
  const down = rowStride();
  firstChanged = area;
  lastChanged = -1;
  for (let first = start; first < end; first += 64) {
    let changed: u64 = 0;
    for (let cell = first; cell < min(first + 64, end); cell += 16) {
      let some = seeSixteen(view, cell);
      if (hasCaptures()) some |= seeSixteen(view, MAX_CELLS + cell);
      changed |= (<u64>some) << (cell - first);
    }
    if (changed === 0) continue;
    firstChanged = min(firstChanged, first + <i32>ctz(changed));
    lastChanged = first + 63 - <i32>clz(changed);
    for (let group = 0; group < groups; group++) {
      const rows = groupOf(frame.side, group);
      const sheet = sheetOf(view, group);
      for (let rest = changed; rest !== 0; rest &= rest - 1) {
        const cell = first + <i32>ctz(rest);
        refreshPoint(sheet, rows, cell, ownCodes + (cell << 2), down);
      }
    }
  }
}

function poolRow(sheet: i32, y: i32, left: i32, right: i32): void {
  let low = i16x8.splat(0);
  let high = low;
  let lowPeak = low;
  let highPeak = low;
  const end = sheet + gridOffset(right, y);
  for (let at = sheet + gridOffset(left, y); at < end; at += POINT_BYTES) {
    const lowLanes = positive(v128.load(at));
    const highLanes = positive(v128.load(at, 16));
    low = i16x8.add_sat_u(low, lowLanes);
    high = i16x8.add_sat_u(high, highLanes);
    lowPeak = i16x8.max_s(lowPeak, lowLanes);
    highPeak = i16x8.max_s(highPeak, highLanes);
  }
  const row = sheet + y * POINT_BYTES;
  v128.store(row, low, ROW_SUMS);
  v128.store(row, high, ROW_SUMS + 16);
  v128.store(row, lowPeak, ROW_PEAKS);
  v128.store(row, highPeak, ROW_PEAKS + 16);
}

function poolChangedRows(sheet: i32): void {
  const left = max(frame.left - reach, 0);
  const right = min(frame.right + reach, width);
  const last = min((coordinatesOf(lastChanged) >> 7) + reach, height - 1);
  for (let y = max((coordinatesOf(firstChanged) >> 7) - reach, 0); y <= last; y++)
    poolRow(sheet, y, left, right);
}

/** Pools eight of a group's channels over the rows. */
function poolLanes(sheet: i32, to: i32): void {
  let sum = i16x8.splat(0);
  let peak = sum;
  for (let at = sheet, end = sheet + height * POINT_BYTES; at < end; at += POINT_BYTES) {
    sum = i16x8.add_sat_u(sum, v128.load(at, ROW_SUMS));
    peak = i16x8.max_s(peak, v128.load(at, ROW_PEAKS));
  }
  v128.store(to, i16x8.shr_u(sum, POOL_SHIFT));
  v128.store(to, within(i16x8.shr_u(peak, PEAK_SHIFT), 0, LANE_CEILING), POINT_BYTES);
}

/** Brings the mover's view up to date, and writes its channels' sums and peaks as activations. */
export function poolFeatures(view: View, to: i32): void {
  if (!view.isLaid) layEmpty(view);
  const top = min<i32>(view.top, frame.top);
  const bottom = min(max<i32>(view.bottom, frame.bottom), height);
  refreshChanged(view, (top * width) & ~15, bottom * width);
  view.top = frame.top;
  view.bottom = frame.bottom;
  for (let group = 0; group < groups; group++) {
    if (lastChanged >= 0) poolChangedRows(sheetOf(view, group));
    poolLanes(sheetOf(view, group), to + group * POOLED * 2);
    poolLanes(sheetOf(view, group) + 16, to + group * POOLED * 2 + 16);
  }
}
