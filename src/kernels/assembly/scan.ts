// Vector scans over the flags. On a large board they cover only the box around the stones.
import { FLAGS, MAX_CELLS } from '../layout';
import { frame } from './frame';
import { area, coordinatesOf, height, REACH, width } from './lines';
import { hasCaptures } from './rule';

const CHUNK = 16;
/** Up to this many cells, one pass over them all is faster than a pass for each row of the box. */
const SMALL_BOARD = 512;
const CAPTURE_FLAGS = FLAGS + 2 * MAX_CELLS;

export function cellIn(list: i32, index: i32): i32 {
  return load<u16>(list + (index << 1));
}

export function setCell(list: i32, index: i32, cell: i32): void {
  store<u16>(list + (index << 1), cell);
}

export function resetBox(): void {
  const whole = area <= SMALL_BOARD;
  frame.left = <i16>(whole ? 0 : width);
  frame.top = <i16>(whole ? 0 : height);
  frame.right = <i16>(whole ? width : 0);
  frame.bottom = <i16>(whole ? height : 0);
}

export function growBox(cell: i32): void {
  if (area <= SMALL_BOARD) return;
  const x = coordinatesOf(cell) & 127;
  const y = coordinatesOf(cell) >> 7;
  frame.left = <i16>max(0, min<i32>(frame.left, x - REACH));
  frame.top = <i16>max(0, min<i32>(frame.top, y - REACH));
  frame.right = <i16>min(width, max<i32>(frame.right, x + REACH + 1));
  frame.bottom = <i16>min(height, max<i32>(frame.bottom, y + REACH + 1));
}

function boxStart(): i32 {
  return <i32>frame.top * width + frame.left;
}

function boxEnd(): i32 {
  return <i32>frame.bottom * width;
}

/** The cells to read at a time: a row of the box, or all of it when a row's last chunk could reach the next. */
function spanLength(): i32 {
  const row = <i32>frame.right - frame.left;
  return row + CHUNK > width ? boxEnd() - boxStart() : row;
}

function unionOf(flags: i32): i32 {
  const span = spanLength();
  let union = i32x4.splat(0);
  for (let start = boxStart(), end = boxEnd(); start < end; start += max(span, width)) {
    for (let at = start << 1; at < (start + span) << 1; at += 2 * CHUNK) {
      union = v128.or(union, v128.or(v128.load(flags + at), v128.load(flags + at, 16)));
    }
  }
  let bits = i64x2.extract_lane(union, 0) | i64x2.extract_lane(union, 1);
  bits |= bits >>> 32;
  return <i32>(bits | (bits >>> 16)) & 0xffff;
}

export function allFlags(): i32 {
  return hasCaptures() ? unionOf(FLAGS) | (unionOf(CAPTURE_FLAGS) << 16) : unionOf(FLAGS);
}

/** Lists the cells that carry any of the flags, in order, and returns how many. */
export function collect(flags: i32, list: i32): i32 {
  const rowMask = i16x8.splat(<i16>flags);
  const captureMask = i16x8.splat(<i16>(flags >>> 16));
  const zero = i16x8.splat(0);
  const span = spanLength();
  let next = list;
  for (let start = boxStart(), end = boxEnd(); start < end; start += max(span, width)) {
    for (let cell = start; cell < start + span; cell += CHUNK) {
      let low = v128.and(v128.load(cell << 1, FLAGS), rowMask);
      let high = v128.and(v128.load(cell << 1, FLAGS + 16), rowMask);
      if (flags >>> 16 !== 0) {
        low = v128.or(low, v128.and(v128.load(cell << 1, CAPTURE_FLAGS), captureMask));
        high = v128.or(high, v128.and(v128.load(cell << 1, CAPTURE_FLAGS + 16), captureMask));
      }
      let hits = i8x16.bitmask(i8x16.ne(i8x16.narrow_i16x8_s(low, high), zero));
      for (; hits !== 0; hits &= hits - 1, next += 2) store<u16>(next, cell + ctz(hits));
    }
  }
  return (next - list) >> 1;
}
