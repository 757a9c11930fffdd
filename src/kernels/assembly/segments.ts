// A segment is the nine points of a line that centre on one, just as they lie. Each has a row of weights, which
// it shares with its mirror image, and a point's features hold the rows of its four segments.
import { SEGMENT_HALVES, SHEET_SEGMENTS, STONES, VIEW_STONES } from '../layout';
import { HALF_PAIRS, SEGMENT_REACH } from '../shape';
import { frame } from './frame';
import { area, coordinatesOf, placeOf, REACH, surroundings, WALL, width } from './lines';
import { addAt, featuresAt, gridOffset, markStale, POINT_BYTES, rowStride, sheetOf, View } from './views';
import { groups, segmentsOf } from './weights';

const HALF_BITS = 2 * SEGMENT_REACH;
const HALF_MASK = (1 << HALF_BITS) - 1;
/** The low bit of each field of a segment. */
const LOW_BITS = 0x15555;

/** Numbers a half's fields from the far end inwards. Whatever lies beyond a wall counts for nothing. */
function numberHalf(fields: i32, isReversed: bool): i32 {
  let number = 0;
  for (let index = 0, count = 1; index < SEGMENT_REACH; index++, count = 3 * count + 1) {
    const field = (fields >> ((isReversed ? index : SEGMENT_REACH - 1 - index) << 1)) & 3;
    number = field * count + (field === WALL ? 0 : number);
  }
  return number;
}

export function deriveSegmentHalves(): void {
  for (let fields = 0; fields <= HALF_MASK; fields++) {
    store<u8>(fields, numberHalf(fields, true), SEGMENT_HALVES);
    store<u8>(fields, numberHalf(fields, false), SEGMENT_HALVES + HALF_MASK + 1);
  }
}

/** Takes the segment from the low bits, with 1 for the mover's stones. Its centre is no wall. */
export function segmentRow(fields: i32): i32 {
  const before = <i32>load<u8>(fields & HALF_MASK, SEGMENT_HALVES);
  const after = <i32>load<u8>((fields >> (HALF_BITS + 2)) & HALF_MASK, SEGMENT_HALVES + HALF_MASK + 1);
  const greater = max(before, after);
  return ((fields >> HALF_BITS) & 3) * HALF_PAIRS + ((greater * (greater - 1)) >> 1) + before + after;
}

/** The 17 fields centred on a cell, with 1 for the mover's stones. */
function fieldsAround(cell: i32, direction: i32): u64 {
  const fields = surroundings(placeOf(cell, direction)) >> (4 * (REACH - SEGMENT_REACH));
  const stones = (fields ^ (fields >> 1)) & (((<u64>LOW_BITS) << 16) | LOW_BITS);
  return fields ^ (stones * <u64>(3 * frame.side));
}

/** Exchanges the rows of the segments that hold a cell along one line. `stride` is a step in the grid. */
function refreshLine(sheet: i32, rows: i32, cell: i32, direction: i32, step: i32, stride: i32): void {
  const fields = fieldsAround(cell, direction);
  const centres = <i32>(fields >> HALF_BITS);
  const onBoard = ~(centres & (centres >> 1)) & LOW_BITS;
  const first = ctz(onBoard) >> 1;
  let rest = fields >> (first << 1);
  let features = featuresAt(sheet, cell) + (first - SEGMENT_REACH) * stride;
  let kept = sheet + ((cell + (first - SEGMENT_REACH) * step) << 3) + (direction << 1);
  for (let count = popcnt(onBoard); count > 0; count--, rest >>= 2, features += stride, kept += step << 3) {
    const row = segmentRow(<i32>rest);
    const come = rows + row * POINT_BYTES;
    const gone = rows + <i32>load<u16>(kept, SHEET_SEGMENTS) * POINT_BYTES;
    store<u16>(kept, row, SHEET_SEGMENTS);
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
    const sheet = sheetOf(view, group);
    const rows = segmentsOf(frame.side, group);
    refreshLine(sheet, rows, cell, 0, 1, POINT_BYTES);
    refreshLine(sheet, rows, cell, 1, width, down);
    refreshLine(sheet, rows, cell, 2, width + 1, down + POINT_BYTES);
    refreshLine(sheet, rows, cell, 3, width - 1, down - POINT_BYTES);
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
    const point = gridOffset(coordinatesOf(cell) & 127, coordinatesOf(cell) >> 7) / POINT_BYTES;
    for (let direction = 0; direction < 4; direction++) {
      const fields = <i32>(fieldsAround(cell, direction) >> HALF_BITS);
      store<i32>(list + (count << 2), point | (segmentRow(fields) << 16));
      count += i32(((fields ^ (fields >> 1)) & LOW_BITS) !== 0);
    }
  }
  return count;
}
