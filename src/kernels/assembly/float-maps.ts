// The trainer's feature maps: a group of 32-bit floats at each place. The board's is a grid, whose margins hold zeros.
// A list has pairs of 16-bit numbers: a point's place, and a row of weights.
import { GROUP, LEVEL_BITS, RAY_REACH } from '../shape';
import { addPoint, addTo, isZero } from './float-lanes';
import { addScaled, dot } from './float-layers';

export const POINT_BYTES = GROUP * 4;

let width: i32 = 0;
export let rowBytes: i32 = 0;
/** The offsets of the board's first point, and of the margin after its last row. */
let first: i32 = 0;
let end: i32 = 0;

/** Returns how many bytes the grid has. */
export function sizeGrid(columns: i32, rows: i32): i32 {
  width = columns;
  rowBytes = (columns + RAY_REACH) * POINT_BYTES;
  first = RAY_REACH * (rowBytes + POINT_BYTES);
  end = first + rows * rowBytes;
  return end + first;
}

export function clearMap(map: i32, bytes: i32): void {
  memory.fill(map, 0, bytes);
}

export function clearMargins(map: i32): void {
  memory.fill(map, 0, first);
  for (let row = first; row < end; row += rowBytes)
    memory.fill(map + row + width * POINT_BYTES, 0, RAY_REACH * POINT_BYTES);
  memory.fill(map + end, 0, first);
}

export function lookUpForward(map: i32, table: i32, list: i32, count: i32): void {
  for (let at = list; at < list + (count << 2); at += 4)
    addPoint(map + <i32>load<u16>(at) * POINT_BYTES, table + <i32>load<u16>(at, 2) * POINT_BYTES);
}

export function lookUpBackward(mapGradient: i32, tableGradient: i32, list: i32, count: i32): void {
  for (let at = list; at < list + (count << 2); at += 4)
    addPoint(
      tableGradient + <i32>load<u16>(at, 2) * POINT_BYTES,
      mapGradient + <i32>load<u16>(at) * POINT_BYTES,
    );
}

export function rectifyForward(map: i32, bytes: i32): void {
  for (let at = map, last = map + bytes; at < last; at += 32) {
    v128.store(at, f32x4.pmax(f32x4.splat(0), v128.load(at)));
    v128.store(at, f32x4.pmax(f32x4.splat(0), v128.load(at, 16)), 16);
  }
}

export function rectifyBackward(map: i32, gradient: i32, bytes: i32): void {
  for (let at = 0; at < bytes; at += 16)
    v128.store(
      gradient + at,
      v128.and(v128.load(gradient + at), f32x4.gt(v128.load(map + at), f32x4.splat(0))),
    );
}

/** The offsets of two of a ring's points. The other two lie opposite. */
function oneOf(ring: i32): i32 {
  return ((ring >> 1) + 1) * ((ring & 1) * rowBytes + POINT_BYTES);
}

function otherOf(ring: i32): i32 {
  return ((ring >> 1) + 1) * (rowBytes - (ring & 1) * POINT_BYTES);
}

function ringSum(centre: i32, one: i32, other: i32): v128 {
  return f32x4.add(
    f32x4.add(v128.load(centre - one), v128.load(centre + one)),
    f32x4.add(v128.load(centre - other), v128.load(centre + other)),
  );
}

export function spreadForward(map: i32, signals: i32, weights: i32, rings: i32): void {
  for (let ring = 0; ring < rings; ring++) {
    const one = oneOf(ring);
    const other = otherOf(ring);
    for (let lanes = 0; lanes < POINT_BYTES; lanes += 32) {
      const low = v128.load(weights + ring * POINT_BYTES + lanes);
      const high = v128.load(weights + ring * POINT_BYTES + lanes, 16);
      for (let row = first + lanes; row < end; row += rowBytes) {
        for (let at = row, last = row + width * POINT_BYTES; at < last; at += POINT_BYTES) {
          addTo(map + at, f32x4.mul(ringSum(signals + at, one, other), low));
          addTo(map + at + 16, f32x4.mul(ringSum(signals + at + 16, one, other), high));
        }
      }
    }
  }
}

/** Adds to the gradient of four of a ring's weights, and returns what the ring adds to the signal's. */
function ringBackward(sum: v128, signal: i32, weight: i32, weightGradient: i32): v128 {
  addTo(weightGradient, f32x4.mul(sum, v128.load(signal)));
  return f32x4.mul(sum, v128.load(weight));
}

/**
 * A ring is symmetrical, so a signal's gradient is the map's gradient spread in the same way. Signals are rectified, so
 * a point that sends none needs none.
 */
export function spreadBackward(
  mapGradient: i32,
  signals: i32,
  signalGradient: i32,
  weights: i32,
  weightGradient: i32,
  rings: i32,
): void {
  for (let at = first, last = end; at < last; at += POINT_BYTES) {
    if (isZero(signals + at, GROUP)) continue;
    const centre = mapGradient + at;
    const signal = signals + at;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let ring = 0; ring < rings; ring++) {
      const one = oneOf(ring);
      const other = otherOf(ring);
      const weight = weights + ring * POINT_BYTES;
      const gradient = weightGradient + ring * POINT_BYTES;
      a = f32x4.add(a, ringBackward(ringSum(centre, one, other), signal, weight, gradient));
      b = f32x4.add(
        b,
        ringBackward(ringSum(centre + 16, one, other), signal + 16, weight + 16, gradient + 16),
      );
      c = f32x4.add(
        c,
        ringBackward(ringSum(centre + 32, one, other), signal + 32, weight + 32, gradient + 32),
      );
      d = f32x4.add(
        d,
        ringBackward(ringSum(centre + 48, one, other), signal + 48, weight + 48, gradient + 48),
      );
    }
    addTo(signalGradient + at, a);
    addTo(signalGradient + at + 16, b);
    addTo(signalGradient + at + 32, c);
    addTo(signalGradient + at + 48, d);
  }
}

function addProduct(to: i32, one: i32, other: i32): void {
  for (let at = 0; at < POINT_BYTES; at += 16)
    addTo(to + at, f32x4.mul(v128.load(one + at), v128.load(other + at)));
}

/** The list is of links, and `senders` has for each the place that it hears from. Place 0 is silent. */
export function relayForward(map: i32, signals: i32, table: i32, list: i32, senders: i32, count: i32): void {
  for (let at = 0; at < count << 2; at += 4) {
    const sender = <i32>load<u16>(senders + (at >> 1)) * POINT_BYTES;
    const row = (<i32>load<u16>(list + at, 2) >> LEVEL_BITS) * POINT_BYTES;
    if (sender !== 0)
      addProduct(map + <i32>load<u16>(list + at) * POINT_BYTES, signals + sender, table + row);
  }
}

export function relayBackward(
  mapGradient: i32,
  signals: i32,
  signalGradient: i32,
  table: i32,
  tableGradient: i32,
  list: i32,
  senders: i32,
  count: i32,
): void {
  for (let at = 0; at < count << 2; at += 4) {
    const sender = <i32>load<u16>(senders + (at >> 1)) * POINT_BYTES;
    if (sender === 0) continue;
    const gradient = mapGradient + <i32>load<u16>(list + at) * POINT_BYTES;
    const row = (<i32>load<u16>(list + at, 2) >> LEVEL_BITS) * POINT_BYTES;
    addProduct(tableGradient + row, gradient, signals + sender);
    addProduct(signalGradient + sender, gradient, table + row);
  }
}

/** Writes the scaled sums and then the peaks of a map that is nowhere negative, and the offsets of those peaks. */
export function poolForward(pooled: i32, peakOffsets: i32, map: i32, bytes: i32, scale: f32): void {
  for (let lanes = 0; lanes < POINT_BYTES; lanes += 16) {
    let sum = f32x4.splat(0);
    let peak = sum;
    let offsets = i32x4.splat(0);
    for (let at = 0; at < bytes; at += POINT_BYTES) {
      const features = v128.load(map + lanes + at);
      sum = f32x4.add(sum, features);
      offsets = i32x4.max_s(offsets, v128.and(i32x4.splat(at), f32x4.gt(features, peak)));
      peak = f32x4.pmax(peak, features);
    }
    v128.store(pooled + lanes, f32x4.mul(sum, f32x4.splat(scale)));
    v128.store(pooled + lanes, peak, POINT_BYTES);
    v128.store(peakOffsets + lanes, offsets);
  }
}

/** Of points that tie for a peak only one has its gradient, or it would count once for each of them. */
export function poolBackward(
  pooledGradient: i32,
  peakOffsets: i32,
  mapGradient: i32,
  bytes: i32,
  scale: f32,
): void {
  for (let lanes = 0; lanes < POINT_BYTES; lanes += 16) {
    const share = f32x4.mul(v128.load(pooledGradient + lanes), f32x4.splat(scale));
    for (let at = 0; at < bytes; at += POINT_BYTES) addTo(mapGradient + lanes + at, share);
  }
  for (let lane = 0; lane < POINT_BYTES; lane += 4) {
    const peak = mapGradient + load<i32>(peakOffsets + lane) + lane;
    store<f32>(peak, load<f32>(peak) + load<f32>(pooledGradient + lane, POINT_BYTES));
  }
}

/** `places` holds a 16-bit place for each logit. */
export function matchForward(logits: i32, places: i32, count: i32, map: i32, query: i32): void {
  for (let move = 0; move < count; move++) {
    const features = map + <i32>load<u16>(places + (move << 1)) * POINT_BYTES;
    store<f32>(logits + (move << 2), load<f32>(logits + (move << 2)) + dot(features, query, GROUP));
  }
}

export function matchBackward(
  logitGradient: i32,
  places: i32,
  count: i32,
  map: i32,
  mapGradient: i32,
  query: i32,
  queryGradient: i32,
): void {
  for (let move = 0; move < count; move++) {
    const place = <i32>load<u16>(places + (move << 1)) * POINT_BYTES;
    const gradient = load<f32>(logitGradient + (move << 2));
    addScaled(mapGradient + place, query, gradient, GROUP);
    addScaled(queryGradient, map + place, gradient, GROUP);
  }
}
