// A point can send its signal along its four lines, by weights that depend on both sides' patterns in each: so the
// signal goes where the line matters, and stops where it is dead.
import { RAY_STEPS } from '../shape';
import { frame } from './frame';
import { addAt, POINT_BYTES } from './views';

/** From the weights for one distance to those for the next. The diagonals' lie between. */
const STEP_BYTES = 2 * POINT_BYTES;
const GATE_BYTES = RAY_STEPS * POINT_BYTES;

/** From both sides' patterns at a point, a byte for each line: across, down and right, down, down and left. */
export function gatesOf(patterns: i32): i32 {
  const turned = rotl(patterns, frame.side << 4);
  const even = ((turned & 0x0f0f) << 4) | ((turned >>> 16) & 0x0f0f);
  const odd = (turned & 0xf0f0) | ((turned >>> 20) & 0x0f0f);
  return even | (odd << 16);
}

/** Exchanges what the two points `away` bytes from the centre have heard. `come` and `gone` are the weights' addresses. */
function exchangeAt(
  centre: i32,
  away: i32,
  come: i32,
  low: v128,
  high: v128,
  gone: i32,
  oldLow: v128,
  oldHigh: v128,
): void {
  const lowChange = i16x8.sub(i16x8.mul(low, v128.load(come)), i16x8.mul(oldLow, v128.load(gone)));
  const highChange = i16x8.sub(i16x8.mul(high, v128.load(come, 16)), i16x8.mul(oldHigh, v128.load(gone, 16)));
  addAt(centre - away, lowChange, highChange);
  addAt(centre + away, lowChange, highChange);
}

/** Takes back what a point sent by its old signal and gates, and sends the new. `down` is a step in the grid. */
export function exchangeRays(
  centre: i32,
  down: i32,
  weights: i32,
  low: v128,
  high: v128,
  gates: i32,
  oldLow: v128,
  oldHigh: v128,
  oldGates: i32,
): void {
  let stride = POINT_BYTES;
  for (let line = 0; line < 4; line++) {
    const rows = weights + (line & 1) * POINT_BYTES;
    const come = rows + ((gates >> (line << 3)) & 255) * GATE_BYTES;
    const gone = rows + ((oldGates >> (line << 3)) & 255) * GATE_BYTES;
    exchangeAt(centre, stride, come, low, high, gone, oldLow, oldHigh);
    exchangeAt(centre, 2 * stride, come + STEP_BYTES, low, high, gone + STEP_BYTES, oldLow, oldHigh);
    exchangeAt(centre, 3 * stride, come + 2 * STEP_BYTES, low, high, gone + 2 * STEP_BYTES, oldLow, oldHigh);
    exchangeAt(centre, 4 * stride, come + 3 * STEP_BYTES, low, high, gone + 3 * STEP_BYTES, oldLow, oldHigh);
    stride = down + (1 - line) * POINT_BYTES;
  }
}
