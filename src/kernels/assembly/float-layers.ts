// The trainer's dense layers and its optimiser, on vectors of 32-bit floats whose length is a multiple of eight.
// Everything is a byte address. A layer has a row of weights for each unit, `room` long, and then its biases.

import { addTo } from './float-lanes';

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.995;
const EPSILON: f32 = 1e-8;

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

export function denseForward(outputs: i32, units: i32, layer: i32, room: i32, inputs: i32, count: i32): void {
  for (let unit = 0; unit < units; unit++) {
    const bias = load<f32>(layer + ((units * room + unit) << 2));
    store<f32>(outputs + (unit << 2), bias + dot(layer + ((unit * room) << 2), inputs, count));
  }
}

/** Adds to the gradients of the layer and of its inputs. */
export function denseBackward(
  outputGradient: i32,
  units: i32,
  layer: i32,
  layerGradient: i32,
  room: i32,
  inputs: i32,
  inputGradient: i32,
  count: i32,
): void {
  for (let unit = 0; unit < units; unit++) {
    const gradient = load<f32>(outputGradient + (unit << 2));
    if (gradient === 0) continue;
    const bias = layerGradient + ((units * room + unit) << 2);
    store<f32>(bias, load<f32>(bias) + gradient);
    addScaled(layerGradient + ((unit * room) << 2), inputs, gradient, count);
    addScaled(inputGradient, layer + ((unit * room) << 2), gradient, count);
  }
}

export function clipForward(outputs: i32, inputs: i32, length: i32, least: f32, most: f32): void {
  for (let at = 0; at < length << 2; at += 16)
    v128.store(
      outputs + at,
      f32x4.pmin(f32x4.pmax(v128.load(inputs + at), f32x4.splat(least)), f32x4.splat(most)),
    );
}

/** An input beyond a bound has only the share `leak` of a gradient that leads it back. */
export function clipBackward(
  outputGradient: i32,
  inputs: i32,
  inputGradient: i32,
  length: i32,
  least: f32,
  most: f32,
  leak: f32,
): void {
  const zeros = f32x4.splat(0);
  for (let at = 0; at < length << 2; at += 16) {
    const gradient = v128.load(outputGradient + at);
    const isLow = f32x4.le(v128.load(inputs + at), f32x4.splat(least));
    const isHigh = f32x4.ge(v128.load(inputs + at), f32x4.splat(most));
    const inward = v128.bitselect(f32x4.pmin(gradient, zeros), f32x4.pmax(gradient, zeros), isLow);
    addTo(
      inputGradient + at,
      v128.bitselect(f32x4.mul(inward, f32x4.splat(leak)), gradient, v128.or(isLow, isHigh)),
    );
  }
}

function towards(average: v128, latest: v128, inertia: f32): v128 {
  return f32x4.add(average, f32x4.mul(f32x4.sub(latest, average), f32x4.splat(1 - inertia)));
}

/**
 * One step of Adam, which clears the gradient. A value's mean gradient lies `apart` bytes after it, then its mean
 * square, then its gradient.
 */
export function descend(values: i32, apart: i32, length: i32, rate: f32, decay: f32): void {
  const stride = f32x4.splat(rate);
  const kept = f32x4.splat(1 - rate * decay);
  for (let at = values; at < values + (length << 2); at += 16) {
    const gradient = v128.load(at + 3 * apart);
    if (!v128.any_true(gradient)) continue;
    const mean = towards(v128.load(at + apart), gradient, MOMENTUM);
    const square = towards(v128.load(at + 2 * apart), f32x4.mul(gradient, gradient), SMOOTHING);
    const change = f32x4.div(f32x4.mul(mean, stride), f32x4.add(f32x4.sqrt(square), f32x4.splat(EPSILON)));
    // A weight that had no say stays as it is, so its averages never decay into slow, denormal numbers.
    const isIdle = f32x4.eq(gradient, f32x4.splat(0));
    v128.store(at, v128.bitselect(v128.load(at), f32x4.sub(f32x4.mul(v128.load(at), kept), change), isIdle));
    v128.store(at + apart, v128.bitselect(v128.load(at + apart), mean, isIdle));
    v128.store(at + 2 * apart, v128.bitselect(v128.load(at + 2 * apart), square, isIdle));
    v128.store(at + 3 * apart, f32x4.splat(0));
  }
}
