// The trainer's tables, whose rows are a multiple of eight floats wide. A list holds 16-bit numbers of rows,
// `step` bytes apart.
import { addTo, isZero } from './float-lanes';

/** Adds the listed rows of a table to a vector. */
export function gatherRows(to: i32, table: i32, width: i32, list: i32, count: i32, step: i32): void {
  for (let at = 0; at < width << 2; at += 32) {
    let low = v128.load(to + at);
    let high = v128.load(to + at, 16);
    for (let item = list, end = list + count * step; item < end; item += step) {
      const row = table + at + <i32>load<u16>(item) * (width << 2);
      low = f32x4.add(low, v128.load(row));
      high = f32x4.add(high, v128.load(row, 16));
    }
    v128.store(to + at, low);
    v128.store(to + at, high, 16);
  }
}

/** Adds a vector to the listed rows of a table. */
export function scatterRows(from: i32, table: i32, width: i32, list: i32, count: i32, step: i32): void {
  for (let at = 0; at < width << 2; at += 32) {
    const low = v128.load(from + at);
    const high = v128.load(from + at, 16);
    for (let item = list, end = list + count * step; item < end; item += step) {
      const row = table + at + <i32>load<u16>(item) * (width << 2);
      addTo(row, low);
      addTo(row + 16, high);
    }
  }
}

// Each entry of a list of factors is the number of a row, and then those of its `each` factors.

export function addFactors(rows: i32, shared: i32, width: i32, factors: i32, count: i32, each: i32): void {
  for (let entry = factors, left = count; left > 0; left--, entry += (1 + each) << 1)
    gatherRows(rows + <i32>load<u16>(entry) * (width << 2), shared, width, entry + 2, each, 2);
}

/** Adds the gradient of each row to those of its factors. */
export function shareGradients(
  rows: i32,
  shared: i32,
  width: i32,
  factors: i32,
  count: i32,
  each: i32,
): void {
  for (let entry = factors, left = count; left > 0; left--, entry += (1 + each) << 1) {
    const row = rows + <i32>load<u16>(entry) * (width << 2);
    if (!isZero(row, width)) scatterRows(row, shared, width, entry + 2, each, 2);
  }
}

/** Rounds each number to what an integer in this unit can hold. */
export function roundAll(values: i32, length: i32, unit: f32): void {
  const units = f32x4.splat(unit);
  const steps = f32x4.splat(1 / unit);
  for (let at = values; at < values + (length << 2); at += 16)
    v128.store(at, f32x4.mul(f32x4.nearest(f32x4.mul(v128.load(at), units)), steps));
}
