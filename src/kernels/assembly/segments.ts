// A segment is the seven points of a line that centre on one, just as they lie. Each has a row of weights, which
// it shares with its mirror image, and a point's features hold the rows of its four segments.
import { MAP_SEGMENTS, SEGMENT_TABLE, STONES, VIEW_STONES } from '../layout';
import { HALF_PAIRS, SEGMENT, SEGMENT_REACH } from '../shape';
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
import { groupOf, groups } from './weights';

const HALF_BITS = 2 * SEGMENT_REACH;
const SEGMENT_MASK = (1 << (2 * SEGMENT)) - 1;
const LOW_BITS = 0x55555555;

/** Numbers a half's fields from the far end inwards. Whatever lies beyond a wall counts for nothing. */
function numberHalf(fields: i32, isReversed: bool): i32 {
  let number = 0;
  for (let index = 0, count = 1; index < SEGMENT_REACH; index++, count = 3 * count + 1) {
    const field = (fields >> ((isReversed ? index : SEGMENT_REACH - 1 - index) << 1)) & 3;
    number = field * count + (field === WALL ? 0 : number);
  }
  return number;
}

export function deriveSegmentRows(): void {
  for (let halves = 0; halves < 1 << (2 * HALF_BITS); halves++) {
    const before = halves & ((1 << HALF_BITS) - 1);
    const after = halves >> HALF_BITS;
    const one = numberHalf(before, true);
    const other = numberHalf(after, false);
    const pair = ((max(one, other) * (max(one, other) + 1)) >> 1) + min(one, other);
    for (let centre = 0; centre < WALL; centre++) {
      const fields = before | (centre << HALF_BITS) | (after << (HALF_BITS + 2));
      store<u16>(fields << 1, centre * HALF_PAIRS + pair, SEGMENT_TABLE);
    }
  }
}

/** Takes the segment from the low bits, with 1 for the mover's stones. Its centre is no wall. */
export function segmentRow(fields: i32): i32 {
  return load<u16>((fields & SEGMENT_MASK) << 1, SEGMENT_TABLE);
}

/** The low bit of each field that holds a stone. */
function stonesIn(fields: i32): i32 {
  return (fields ^ (fields >> 1)) & LOW_BITS;
}

/** The 13 fields centred on a cell, in the low bits, with 1 for the mover's stones. */
function fieldsAround(cell: i32, direction: i32): i32 {
  const fields = <i32>(surroundings(placeOf(cell, direction)) >> (4 * (REACH - SEGMENT_REACH)));
  return fields ^ (stonesIn(fields) * 3 * frame.side);
}

/** Exchanges the rows of the segments that hold a cell along one line. `stride` is a step in the grid. */
function refreshLine(map: i32, rows: i32, cell: i32, direction: i32, step: i32, stride: i32): void {
  const fields = fieldsAround(cell, direction);
  const centres = fields >> HALF_BITS;
  const onBoard = ~(centres & (centres >> 1)) & LOW_BITS & SEGMENT_MASK;
  const first = ctz(onBoard) >> 1;
  let rest = fields >> (first << 1);
  let features = featuresAt(map, cell) + (first - SEGMENT_REACH) * stride;
  let kept = map + ((cell + (first - SEGMENT_REACH) * step) << 3) + (direction << 1);
  for (let count = popcnt(onBoard); count > 0; count--, rest >>= 2, features += stride, kept += step << 3) {
    const row = segmentRow(rest);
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
  markStale(view, cell, SEGMENT_REACH);
  for (let group = 0; group < groups; group++) {
    const map = featureMapOf(view, group);
    const rows = groupOf(frame.side, group) + offsets.segmentFeatures;
    refreshLine(map, rows, cell, 0, 1, POINT_BYTES);
    refreshLine(map, rows, cell, 1, width, down);
    refreshLine(map, rows, cell, 2, width + 1, down + POINT_BYTES);
    refreshLine(map, rows, cell, 3, width - 1, down - POINT_BYTES);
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
export function listSegments(list: i32): i32 {
  let count = 0;
  for (let cell = 0; cell < area; cell++) {
    const point = placeOfCell(cell);
    for (let direction = 0; direction < 4; direction++) {
      const fields = (fieldsAround(cell, direction) >> HALF_BITS) & SEGMENT_MASK;
      store<i32>(list + (count << 2), point | (segmentRow(fields) << 16));
      count += i32(stonesIn(fields) !== 0);
    }
  }
  return count;
}
