// The trainer's rays. A list of senders has each one's place, and then its gates in the order of rays.ts.
import { RAY_REACH, RAY_STEPS, SENDER_WORDS } from '../shape';
import { addTo } from './float-lanes';
import { clearMargins, POINT_BYTES, rowBytes } from './float-maps';

const SENDER_BYTES = 2 * SENDER_WORDS;
const STEP_BYTES = 2 * POINT_BYTES;

function strideOf(line: i32): i32 {
  return line === 0 ? POINT_BYTES : rowBytes + (2 - line) * POINT_BYTES;
}

/** The offset of a sender's weights for the nearest points along a line. */
function rowsOf(sender: i32, line: i32): i32 {
  return (<i32>load<u8>(sender + 2 + line) * RAY_STEPS + (line & 1)) * POINT_BYTES;
}

export function castForward(map: i32, signals: i32, table: i32, senders: i32, count: i32): void {
  for (let sender = senders; sender < senders + count * SENDER_BYTES; sender += SENDER_BYTES) {
    for (let lanes = 0; lanes < POINT_BYTES; lanes += 16) {
      const at = <i32>load<u16>(sender) * POINT_BYTES + lanes;
      const signal = v128.load(signals + at);
      for (let line = 0; line < 4 && v128.any_true(signal); line++) {
        const stride = strideOf(line);
        let weight = table + rowsOf(sender, line) + lanes;
        for (let away = stride; away <= RAY_REACH * stride; away += stride, weight += STEP_BYTES) {
          const sent = f32x4.mul(signal, v128.load(weight));
          addTo(map + at - away, sent);
          addTo(map + at + away, sent);
        }
      }
    }
  }
  clearMargins(map);
}

/** Signals are rectified, so lanes that send none need no gradient. */
export function castBackward(
  mapGradient: i32,
  signals: i32,
  signalGradient: i32,
  table: i32,
  tableGradient: i32,
  senders: i32,
  count: i32,
): void {
  for (let sender = senders; sender < senders + count * SENDER_BYTES; sender += SENDER_BYTES) {
    for (let lanes = 0; lanes < POINT_BYTES; lanes += 16) {
      const at = <i32>load<u16>(sender) * POINT_BYTES + lanes;
      const signal = v128.load(signals + at);
      let sum = f32x4.splat(0);
      for (let line = 0; line < 4 && v128.any_true(signal); line++) {
        const stride = strideOf(line);
        let row = rowsOf(sender, line) + lanes;
        for (let away = stride; away <= RAY_REACH * stride; away += stride, row += STEP_BYTES) {
          const heard = f32x4.add(v128.load(mapGradient + at - away), v128.load(mapGradient + at + away));
          addTo(tableGradient + row, f32x4.mul(heard, signal));
          sum = f32x4.add(sum, f32x4.mul(heard, v128.load(table + row)));
        }
      }
      addTo(signalGradient + at, sum);
    }
  }
}
