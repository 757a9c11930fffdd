// The trainer's inner loops, on vectors of 32-bit floats whose length is a multiple of eight.
// Everything is a byte address. A list holds 16-bit numbers, and a matrix has a row for each input.

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.995;
const EPSILON: f32 = 1e-8;

export function addTo(to: i32, lanes: v128): void {
  v128.store(to, f32x4.add(v128.load(to), lanes));
}

export function addScaled(to: i32, from: i32, scale: f32, length: i32): void {
  const scales = f32x4.splat(scale);
  for (let at = 0; at < length << 2; at += 32) {
    addTo(to + at, f32x4.mul(v128.load(from + at), scales));
    addTo(to + at + 16, f32x4.mul(v128.load(from + at, 16), scales));
  }
}

export function dot(left: i32, right: i32, length: i32): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let at = 0; at < length << 2; at += 32) {
    low = f32x4.add(low, f32x4.mul(v128.load(left + at), v128.load(right + at)));
    high = f32x4.add(high, f32x4.mul(v128.load(left + at, 16), v128.load(right + at, 16)));
  }
  const four = f32x4.add(low, high);
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}

/** Adds the listed rows of a table to a vector. */
export function gatherRows(to: i32, table: i32, width: i32, list: i32, count: i32): void {
  for (let at = 0; at < width << 2; at += 32) {
    let low = v128.load(to + at);
    let high = v128.load(to + at, 16);
    for (let index = 0; index < count; index++) {
      const row = table + at + <i32>load<u16>(list + (index << 1)) * (width << 2);
      low = f32x4.add(low, v128.load(row));
      high = f32x4.add(high, v128.load(row, 16));
    }
    v128.store(to + at, low);
    v128.store(to + at, high, 16);
  }
}

/** Adds a vector to the listed rows of a table. */
export function scatterRows(from: i32, table: i32, width: i32, list: i32, count: i32): void {
  for (let at = 0; at < width << 2; at += 32) {
    const low = v128.load(from + at);
    const high = v128.load(from + at, 16);
    for (let index = 0; index < count; index++) {
      const row = table + at + <i32>load<u16>(list + (index << 1)) * (width << 2);
      addTo(row, low);
      addTo(row + 16, high);
    }
  }
}

/** Adds the product of a vector and a matrix to `outputs`. */
export function feedLayer(inputs: i32, count: i32, matrix: i32, outputs: i32, width: i32): void {
  for (let index = 0; index < count; index++) {
    const input = load<f32>(inputs + (index << 2));
    if (input !== 0) addScaled(outputs, matrix + ((index * width) << 2), input, width);
  }
}

/** Adds to the slopes of a layer's weights and of its inputs. */
export function backLayer(
  inputs: i32,
  inputSlopes: i32,
  count: i32,
  matrix: i32,
  matrixSlopes: i32,
  outputSlopes: i32,
  width: i32,
): void {
  for (let index = 0; index < count; index++) {
    const input = load<f32>(inputs + (index << 2));
    const row = (index * width) << 2;
    const slope = inputSlopes + (index << 2);
    if (input !== 0) addScaled(matrixSlopes + row, outputSlopes, input, width);
    store<f32>(slope, load<f32>(slope) + dot(matrix + row, outputSlopes, width));
  }
}

export function isZero(vector: i32, length: i32): bool {
  let bits = i32x4.splat(0);
  for (let at = 0; at < length << 2; at += 16) bits = v128.or(bits, v128.load(vector + at));
  return !v128.any_true(bits);
}

function towards(average: v128, latest: v128, inertia: f32): v128 {
  return f32x4.add(average, f32x4.mul(f32x4.sub(latest, average), f32x4.splat(1 - inertia)));
}

/**
 * One step of Adam, which clears the slopes. A value's mean slope lies `apart` bytes after it, then its mean
 * square, then its slope.
 */
export function descend(values: i32, apart: i32, length: i32, rate: f32, decay: f32): void {
  const stride = f32x4.splat(rate);
  const kept = f32x4.splat(1 - rate * decay);
  for (let at = values; at < values + (length << 2); at += 16) {
    const slope = v128.load(at + 3 * apart);
    const mean = towards(v128.load(at + apart), slope, MOMENTUM);
    const square = towards(v128.load(at + 2 * apart), f32x4.mul(slope, slope), SMOOTHING);
    const change = f32x4.div(f32x4.mul(mean, stride), f32x4.add(f32x4.sqrt(square), f32x4.splat(EPSILON)));
    // A weight that had no say stays as it is, so its averages never decay into slow, denormal numbers.
    const isIdle = f32x4.eq(slope, f32x4.splat(0));
    v128.store(at, v128.bitselect(v128.load(at), f32x4.sub(f32x4.mul(v128.load(at), kept), change), isIdle));
    v128.store(at + apart, v128.bitselect(v128.load(at + apart), mean, isIdle));
    v128.store(at + 2 * apart, v128.bitselect(v128.load(at + 2 * apart), square, isIdle));
    v128.store(at + 3 * apart, f32x4.splat(0));
  }
}

/** Rounds each number to what an integer in its unit can hold. */
export function roundTo(to: i32, from: i32, units: i32, length: i32): void {
  for (let at = 0; at < length << 2; at += 16) {
    const unit = v128.load(units + at);
    v128.store(to + at, f32x4.div(f32x4.nearest(f32x4.mul(v128.load(from + at), unit)), unit));
  }
}
