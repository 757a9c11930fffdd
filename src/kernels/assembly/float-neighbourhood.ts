// One group of the neighbourhood in floating point, forwards and backwards, for the trainer.
// It works on a list of the points that are not quiet, each with its place in a grid that has margins.
import { GROUP, MAX_REACH, POINT_ROW } from '../shape';
import { addTo } from './floats';

const POINT_BYTES = GROUP * 4;
const ROW_BYTES = POINT_ROW * 4;

let width: i32 = 0;
let height: i32 = 0;
let points: i32 = 0;
let count: i32 = 0;
let planes: i32 = 0;
let rings: i32 = 0;
let segments: i32 = 0;
let segmentsEnd: i32 = 0;

/** `list` holds every point's place, then the mover's code at each in each plane, then the opponent's. */
export function aimAtPoints(
  list: i32,
  length: i32,
  planeCount: i32,
  columns: i32,
  rows: i32,
  reach: i32,
): void {
  points = list;
  count = length;
  planes = planeCount;
  width = columns;
  height = rows;
  rings = 2 * reach;
}

/** `list` is as `listSegments` wrote it. */
export function aimAtSegments(list: i32, length: i32): void {
  segments = list;
  segmentsEnd = list + (length << 2);
}

function rowStride(): i32 {
  return (width + MAX_REACH) * POINT_BYTES;
}

function placeOf(index: i32): i32 {
  return <i32>load<u16>(points + (index << 1)) * POINT_BYTES;
}

/** Where the row of one of a point's codes starts. The first `planes` are the mover's. */
function rowOf(index: i32, part: i32): i32 {
  const code = <i32>load<u16>(points + (((part + 1) * count + index) << 1));
  return code * ROW_BYTES + (part < planes ? 0 : 2 * POINT_BYTES);
}

/** The offsets of two of a ring's points. The other two lie opposite. */
function firstOf(ring: i32): i32 {
  return ((ring >> 1) + 1) * ((ring & 1) * rowStride() + POINT_BYTES);
}

function secondOf(ring: i32): i32 {
  return ((ring >> 1) + 1) * (rowStride() - (ring & 1) * POINT_BYTES);
}

function addPoint(to: i32, a: v128, b: v128, c: v128, d: v128): void {
  addTo(to, a);
  addTo(to + 16, b);
  addTo(to + 32, c);
  addTo(to + 48, d);
}

function addFrom(to: i32, from: i32): void {
  addPoint(to, v128.load(from), v128.load(from, 16), v128.load(from, 32), v128.load(from, 48));
}

function rectified(at: i32): v128 {
  const lanes = f32x4.pmax(f32x4.splat(0), v128.load(at));
  v128.store(at, lanes);
  return lanes;
}

function rowStart(y: i32): i32 {
  return (y + MAX_REACH) * rowStride() + MAX_REACH * POINT_BYTES;
}

/** Rectifies eight channels of the grid, and pools them. */
function poolLanes(grid: i32, pooled: i32): void {
  let low = f32x4.splat(0);
  let high = low;
  let lowPeak = low;
  let highPeak = low;
  for (let y = 0; y < height; y++) {
    for (let at = grid + rowStart(y), end = at + width * POINT_BYTES; at < end; at += POINT_BYTES) {
      const lowLanes = rectified(at);
      const highLanes = rectified(at + 16);
      low = f32x4.add(low, lowLanes);
      high = f32x4.add(high, highLanes);
      lowPeak = f32x4.pmax(lowPeak, lowLanes);
      highPeak = f32x4.pmax(highPeak, highLanes);
    }
  }
  v128.store(pooled, low);
  v128.store(pooled, high, 16);
  v128.store(pooled, lowPeak, POINT_BYTES);
  v128.store(pooled, highPeak, POINT_BYTES + 16);
}

/** Fills `signals` for the listed points and `grid` with every point's features, and `pooled` with their sums and peaks. */
export function feedNeighbourhood(
  rows: i32,
  segmentRows: i32,
  weights: i32,
  signals: i32,
  grid: i32,
  pooled: i32,
): void {
  memory.fill(grid, 0, (height + 2 * MAX_REACH + 1) * rowStride());
  memory.fill(signals, 0, count * POINT_BYTES);
  for (let at = segments; at < segmentsEnd; at += 4)
    addFrom(grid + <i32>load<u16>(at) * POINT_BYTES, segmentRows + <i32>load<u16>(at, 2) * POINT_BYTES);
  for (let index = 0; index < count; index++) {
    const signal = signals + index * POINT_BYTES;
    const centre = grid + placeOf(index);
    for (let part = 0; part < 2 * planes; part++) {
      addFrom(signal, rows + rowOf(index, part));
      addFrom(centre, rows + rowOf(index, part) + POINT_BYTES);
    }
    for (let ring = 0, weight = weights; ring < rings; ring++, weight += POINT_BYTES) {
      const a = f32x4.mul(rectified(signal), v128.load(weight));
      const b = f32x4.mul(rectified(signal + 16), v128.load(weight, 16));
      const c = f32x4.mul(rectified(signal + 32), v128.load(weight, 32));
      const d = f32x4.mul(rectified(signal + 48), v128.load(weight, 48));
      addPoint(centre - firstOf(ring), a, b, c, d);
      addPoint(centre + firstOf(ring), a, b, c, d);
      addPoint(centre - secondOf(ring), a, b, c, d);
      addPoint(centre + secondOf(ring), a, b, c, d);
    }
  }
  poolLanes(grid, pooled);
  poolLanes(grid + 32, pooled + 32);
}

function whereActive(at: i32, slopes: v128): v128 {
  return v128.and(slopes, f32x4.gt(v128.load(at), f32x4.splat(0)));
}

/** Starts the grid of slopes: every active feature has its sum's, and the highest its peak's too. */
export function spreadSlopes(grid: i32, slopes: i32, pooled: i32, pooledSlopes: i32): void {
  memory.fill(slopes, 0, (height + 2 * MAX_REACH + 1) * rowStride());
  for (let lanes = 0; lanes < POINT_BYTES; lanes += 16) {
    const peak = v128.load(pooled + lanes, POINT_BYTES);
    const sumSlope = v128.load(pooledSlopes + lanes);
    const peakSlope = v128.load(pooledSlopes + lanes, POINT_BYTES);
    for (let y = 0; y < height; y++) {
      for (let at = lanes + rowStart(y), end = at + width * POINT_BYTES; at < end; at += POINT_BYTES) {
        const extra = v128.and(peakSlope, f32x4.ge(v128.load(grid + at), peak));
        v128.store(slopes + at, whereActive(grid + at, f32x4.add(sumSlope, extra)));
      }
    }
  }
}

/** Adds a move's share to the slopes of its point's features. */
export function addMoveSlopes(features: i32, slopes: i32, query: i32, slope: f32): void {
  for (let at = 0; at < POINT_BYTES; at += 16)
    addTo(slopes + at, whereActive(features + at, f32x4.mul(v128.load(query + at), f32x4.splat(slope))));
}

/** Adds to the slopes of four of a ring's weights, and returns what the ring adds to the signal's. */
function backRing(centre: i32, first: i32, second: i32, signal: i32, weight: i32, weightSlope: i32): v128 {
  const sum = f32x4.add(
    f32x4.add(v128.load(centre - first), v128.load(centre + first)),
    f32x4.add(v128.load(centre - second), v128.load(centre + second)),
  );
  addTo(weightSlope, f32x4.mul(sum, v128.load(signal)));
  return whereActive(signal, f32x4.mul(sum, v128.load(weight)));
}

/** Carries the grid of slopes back to the rings' weights and the codes' rows. */
export function backNeighbourhood(
  rowSlopes: i32,
  weights: i32,
  weightSlopes: i32,
  signals: i32,
  slopes: i32,
): void {
  for (let index = 0; index < count; index++) {
    const signal = signals + index * POINT_BYTES;
    const centre = slopes + placeOf(index);
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let ring = 0; ring < rings; ring++) {
      const first = firstOf(ring);
      const second = secondOf(ring);
      const weight = weights + ring * POINT_BYTES;
      const slope = weightSlopes + ring * POINT_BYTES;
      a = f32x4.add(a, backRing(centre, first, second, signal, weight, slope));
      b = f32x4.add(b, backRing(centre + 16, first, second, signal + 16, weight + 16, slope + 16));
      c = f32x4.add(c, backRing(centre + 32, first, second, signal + 32, weight + 32, slope + 32));
      d = f32x4.add(d, backRing(centre + 48, first, second, signal + 48, weight + 48, slope + 48));
    }
    for (let part = 0; part < 2 * planes; part++) {
      addPoint(rowSlopes + rowOf(index, part), a, b, c, d);
      addFrom(rowSlopes + rowOf(index, part) + POINT_BYTES, centre);
    }
  }
}

/** Carries the grid of slopes back to the segments' rows. */
export function backSegments(rowSlopes: i32, slopes: i32): void {
  for (let at = segments; at < segmentsEnd; at += 4)
    addFrom(rowSlopes + <i32>load<u16>(at, 2) * POINT_BYTES, slopes + <i32>load<u16>(at) * POINT_BYTES);
}
