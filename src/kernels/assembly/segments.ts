// A segment is the points of a line that centre on one, just as they lie. Each has a row of weights, which it shares
// with its mirror image, and a point's features hold the rows of its four segments.
import { MAP_SEGMENTS, SEGMENT_HALVES, STONES, VIEW_STONES } from '../layout';
import { LONG_SEGMENT, LONG_SEGMENT_ROWS, SHORT_SEGMENT, SHORT_SEGMENT_ROWS } from '../shape';
import { frame } from './frame';
import { area, placeOf, REACH, surroundings, WALL, width } from './lines';
import * as offsets from './offsets';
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
import { groupOf, groups, segmentLength } from './weights';

const LOW_BITS = 0x55555555;
const HALF_TABLE_BYTES = 256 * 4;

/** Numbers a half's fields from the far end inwards. Whatever lies beyond a wall counts for nothing. */
function numberHalf(fields: i32, reach: i32, isReversed: bool): i32 {
  let number = 0;
  for (let index = 0, count = 1; index < reach; index++, count = 3 * count + 1) {
    const field = (fields >> ((isReversed ? index : reach - 1 - index) << 1)) & 3;
    number = field * count + (field === WALL ? 0 : number);
  }
  return number;
}

function halvesFor(length: i32): i32 {
  return SEGMENT_HALVES + i32(length === LONG_SEGMENT) * 2 * HALF_TABLE_BYTES;
}

/** Two halves' entries add up to the number of their pair in both orders. The right order gives the greater. */
export function deriveSegmentHalves(): void {
  for (let length = SHORT_SEGMENT; length <= LONG_SEGMENT; length += 2) {
    for (let fields = 0; fields < 256; fields++) {
      const before = numberHalf(fields, length >> 1, true);
      const after = numberHalf(fields, length >> 1, false);
      const entry = halvesFor(length) + (fields << 2);
      store<i32>(entry, before | ((before * (before + 1)) << 15));
      store<i32>(entry, (after << 16) | ((after * (after + 1)) >> 1), HALF_TABLE_BYTES);
    }
  }
}

/** Takes the segment from the low bits, with 1 for the mover's stones. Its centre is no wall. */
function segmentRow(fields: i32, length: i32): i32 {
  const halves = halvesFor(length);
  const pairs =
    load<i32>(halves + ((fields & 255) << 2)) +
    load<i32>(halves + (((fields >> (length + 1)) & 255) << 2), HALF_TABLE_BYTES);
  const rowsPerCentre = length === LONG_SEGMENT ? LONG_SEGMENT_ROWS / 3 : SHORT_SEGMENT_ROWS / 3;
  return ((fields >> (length - 1)) & 3) * rowsPerCentre + max(pairs & 0xffff, pairs >> 16);
}

/** Only long segments tell the diagonals apart. */
function firstRow(direction: i32, length: i32): i32 {
  return length === LONG_SEGMENT ? (direction >> 1) * LONG_SEGMENT_ROWS : 0;
}

/** The low bit of each field that holds a stone. */
function stonesIn(fields: u64): u64 {
  return (fields ^ (fields >> 1)) & (((<u64>LOW_BITS) << 32) | LOW_BITS);
}

/** The fields of every segment that holds a cell along one line, with 1 for the mover's stones. */
function fieldsAround(cell: i32, direction: i32, length: i32): u64 {
  const fields = surroundings(placeOf(cell, direction)) >> (4 * REACH - 2 * (length - 1));
  return fields ^ (stonesIn(fields) * 3 * frame.side);
}

/** Exchanges the rows of the segments that hold a cell along one line. `stride` is a step in the grid. */
function refreshLine(map: i32, table: i32, cell: i32, direction: i32, step: i32, stride: i32): void {
  const length = segmentLength;
  const rows = table + firstRow(direction, length) * POINT_BYTES;
  const fields = fieldsAround(cell, direction, length);
  const centres = <i32>(fields >> (length - 1));
  const onBoard = ~(centres & (centres >> 1)) & LOW_BITS & ((1 << (2 * length)) - 1);
  const first = ctz(onBoard) >> 1;
  let rest = fields >> (first << 1);
  let features = featuresAt(map, cell) + (first - (length >> 1)) * stride;
  let kept = map + ((cell + (first - (length >> 1)) * step) << 3) + (direction << 1);
  for (let count = popcnt(onBoard); count > 0; count--, rest >>= 2, features += stride, kept += step << 3) {
    const row = segmentRow(<i32>rest, length);
    const come = rows + row * POINT_BYTES;
    const gone = rows + <i32>load<u16>(kept, MAP_SEGMENTS) * POINT_BYTES;
    store<u16>(kept, row, MAP_SEGMENTS);
    addAt(
      features,
      i16x8.sub(v128.load(come), v128.load(gone)),
      i16x8.sub(v128.load(come, 16), v128.load(gone, 16)),
    );
  }
}

function refreshAround(view: View, cell: i32): void {
  const down = rowStride();
  const offset = segmentLength === LONG_SEGMENT ? offsets.longSegmentFeatures : offsets.segmentFeatures;
  markStale(view, cell, segmentLength >> 1);
  for (let group = 0; group < groups; group++) {
    const map = featureMapOf(view, group);
    const table = groupOf(frame.side, group) + offset;
    refreshLine(map, table, cell, 0, 1, POINT_BYTES);
    refreshLine(map, table, cell, 1, width, down);
    refreshLine(map, table, cell, 2, width + 1, down + POINT_BYTES);
    refreshLine(map, table, cell, 3, width - 1, down - POINT_BYTES);
  }
}

/** Follows every stone that has come or gone between two cells since the view last looked. */
export function refreshSegments(view: View, start: i32, end: i32): void {
  const seen = changetype<i32>(view) + VIEW_STONES;
  for (let first = start; first < end; first += 64) {
    let changed: u64 = 0;
    for (let cell = first; cell < min(first + 64, end); cell += 16) {
      const stones = v128.load(cell, STONES);
      changed |= (<u64>i8x16.bitmask(i8x16.ne(stones, v128.load(seen + cell)))) << (cell - first);
      v128.store(seen + cell, stones);
    }
    for (; changed !== 0; changed &= changed - 1) refreshAround(view, first + <i32>ctz(changed));
  }
}

/** For the trainer: lists each segment that holds a stone, as its point in the grid and its row. Returns how many. */
export function listSegments(list: i32, length: i32): i32 {
  let count = 0;
  for (let cell = 0; cell < area; cell++) {
    const point = placeOfCell(cell);
    for (let direction = 0; direction < 4; direction++) {
      const fields = (fieldsAround(cell, direction, length) >> (length - 1)) & ((1 << (2 * length)) - 1);
      const row = firstRow(direction, length) + segmentRow(<i32>fields, length);
      store<i32>(list + (count << 2), point | (row << 16));
      count += i32(stonesIn(fields) !== 0);
    }
  }
  return count;
}
