// Each empty point's patterns, codes and flags, kept up to date as stones come and go.
// A change is logged as 16 bytes: the old patterns and codes, the new codes, the point, its old flags.
import { FLAGS, MAX_CELLS, POINT_LOG, POINTS, STONE_LOG } from '../layout';
import { CLOSED_FIVE_FAILS, OVERLINE_WINS, SIDE_FLAGS, SIX_IN_A_ROW, STONE_CODE } from '../patterns';
import { Frame, frame } from './frame';
import { area, EMPTY, flipStone, placeOf, REACH, stoneAt, surroundings, width, windowAt } from './lines';
import { captureLengths, has, hasCaptures } from './rule';
import { CAPTURE_PLANE, codeOf, flagsOf, patternsIn, ROW_PLANE } from './tables';

export const CHANGE_BYTES = 16;
export const OLD_CODES = POINT_LOG + 4;
export const NEW_CODES = POINT_LOG + 8;
const CHANGED_POINT = POINT_LOG + 12;
const OLD_FLAGS = POINT_LOG + 14;

/** A bit for each field of a window that a stone at its centre can affect. */
let rowReach: i32 = 0;
let captureReach: i32 = 0;

function fieldsWithin(distance: i32): i32 {
  return (0x155555 >> ((REACH - distance) << 2)) << ((REACH - distance) << 1);
}

export function rowPatternsAt(cell: i32, side: i32): i32 {
  return load<u16>((cell << 3) + (side << 1), POINTS);
}

/** The first side's code, and 16 bits up the second's. */
export function codesAt(plane: i32, cell: i32): i32 {
  return load<i32>((plane * MAX_CELLS + cell) << 3, POINTS + 4);
}

/** The flags but for those of captures. */
export function rowFlagsAt(cell: i32, side: i32): i32 {
  return load<u8>((cell << 1) + side, FLAGS);
}

export function flagsAt(cell: i32, side: i32): i32 {
  const rows = <i32>load<u16>(cell << 1, FLAGS);
  const captures = <i32>load<u16>(cell << 1, FLAGS + 2 * MAX_CELLS);
  return ((rows | (captures << 16)) >> (side << 3)) & SIDE_FLAGS;
}

/** Reads the lines, so it also holds while a stone is only tried there. */
export function patternsFromLines(plane: i32, cell: i32): i32 {
  let patterns = 0;
  for (let direction = 0; direction < 4; direction++) {
    patterns |= patternsIn(plane, windowAt(placeOf(cell, direction))) << (direction << 2);
  }
  return patterns;
}

function setPoint(point: i32, old: u64, patterns: i32, codes: i32, flags: i32, log: i32): void {
  store<u64>(log, old, POINT_LOG);
  store<i32>(log, codes, NEW_CODES);
  store<u16>(log, point, CHANGED_POINT);
  store<u16>(log, load<u16>(point << 1, FLAGS), OLD_FLAGS);
  store<u64>(point << 3, <u64>(<u32>patterns) | ((<u64>codes) << 32), POINTS);
  store<u16>(point << 1, flags, FLAGS);
}

/** Returns the log's new end. A point that stays the same is logged too, so that no store waits for its address. */
function setPatterns(plane: i32, cell: i32, keep: i32, added: i32, log: i32): i32 {
  const point = plane * MAX_CELLS + cell;
  const old = load<u64>(point << 3, POINTS);
  const patterns = (<i32>old & keep) | added;
  const first = codeOf(plane, patterns & 0xffff);
  const second = codeOf(plane, patterns >>> 16);
  setPoint(point, old, patterns, first | (second << 16), flagsOf(first, 0) | (flagsOf(second, 1) << 8), log);
  return log + CHANGE_BYTES;
}

/** Leaves a point with no patterns, and with the code of its stone if it has one. */
function clearPoint(plane: i32, cell: i32, log: i32): i32 {
  const point = plane * MAX_CELLS + cell;
  const stone = stoneAt(cell);
  const isShown = plane === ROW_PLANE && stone !== EMPTY;
  const codes = isShown ? STONE_CODE << ((stone - 1) << 4) : codeOf(plane, 0) * 0x10001;
  setPoint(point, load<u64>(point << 3, POINTS), 0, codes, 0, log);
  return log + CHANGE_BYTES;
}

/** Keeps the centre's bit and the nearest on each side: a capture never reaches across an empty point. */
function nearestOf(empties: i32): i32 {
  const centre = 1 << (2 * REACH);
  const before = empties & (centre - 1);
  const after = empties & -(centre << 1);
  return (before & (1 << (31 - clz(before)))) | (empties & centre) | (after & -after);
}

function refreshLine(plane: i32, cell: i32, direction: i32, step: i32, logStart: i32): i32 {
  const fields = surroundings(placeOf(cell, direction));
  const near = <i32>(fields >> (2 * REACH));
  const shift = direction << 2;
  const firstCell = cell - REACH * step;
  const free = ~(near | (near >> 1));
  let empties = plane === ROW_PLANE ? free & rowReach : nearestOf(free & captureReach);
  let log = logStart;
  while (empties !== 0) {
    const bit = ctz(empties);
    empties &= empties - 1;
    const patterns = patternsIn(plane, <i32>(fields >> bit));
    log = setPatterns(plane, firstCell + (bit >> 1) * step, ~(0xf000f << shift), patterns << shift, log);
  }
  return log;
}

function refreshPlane(plane: i32, cell: i32): void {
  let log = clearPoint(plane, cell, frame.pointLogEnd);
  log = refreshLine(plane, cell, 0, 1, log);
  log = refreshLine(plane, cell, 1, width, log);
  log = refreshLine(plane, cell, 2, width + 1, log);
  frame.pointLogEnd = refreshLine(plane, cell, 3, width - 1, log);
}

/** A well-mixed Zobrist key for any number. */
export function keyOf(value: i32): u64 {
  let key = <u64>(value + 1) * (((<u64>0x9e3779b9) << 32) | 0x7f4a7c15);
  key = (key ^ (key >> 32)) * (((<u64>0xd1342543) << 32) | 0x5e82ef95);
  return key ^ (key >> 29);
}

/** Places or lifts a stone in the lines and the key, but leaves the points as they are. */
export function flipKeyedStone(cell: i32, side: i32): void {
  frame.stones += stoneAt(cell) === EMPTY ? 1 : -1;
  frame.stonesKey ^= keyOf((cell << 1) | side);
  flipStone(cell, side);
}

/** Places a side's stone on an empty cell, or lifts it from there. */
export function changeStone(cell: i32, side: i32): void {
  flipKeyedStone(cell, side);
  store<i32>(frame.stoneLogEnd, (cell << 1) | side, STONE_LOG);
  frame.stoneLogEnd += 4;
  refreshPlane(ROW_PLANE, cell);
  if (hasCaptures()) refreshPlane(CAPTURE_PLANE, cell);
}

/** Takes back every change that the current frame made after `earlier`. */
export function revertTo(earlier: Frame): void {
  const logStart = earlier.pointLogEnd;
  for (let log = frame.pointLogEnd - CHANGE_BYTES; log >= logStart; log -= CHANGE_BYTES) {
    const point = <i32>load<u16>(log, CHANGED_POINT);
    store<u64>(point << 3, load<u64>(log, POINT_LOG), POINTS);
    store<u16>(point << 1, load<u16>(log, OLD_FLAGS), FLAGS);
  }
  for (let log = earlier.stoneLogEnd; log < frame.stoneLogEnd; log += 4) {
    const stone = load<i32>(log, STONE_LOG);
    flipStone(stone >> 1, stone & 1);
  }
}

export function rebuildPoints(): void {
  const endsMatter = !has(OVERLINE_WINS) || has(CLOSED_FIVE_FAILS | SIX_IN_A_ROW);
  rowReach = fieldsWithin(endsMatter ? 5 : 4);
  captureReach = fieldsWithin(32 - clz(captureLengths | 1));
  memory.fill(FLAGS, 0, 4 * MAX_CELLS);
  for (let plane = ROW_PLANE; plane <= i32(hasCaptures()); plane++) {
    for (let cell = 0; cell < area; cell++) {
      if (stoneAt(cell) === EMPTY) setPatterns(plane, cell, 0, patternsFromLines(plane, cell), 0);
      else clearPoint(plane, cell, 0);
    }
    // The network reads 16 points at a time, so no larger board's codes may lie after the last.
    memory.fill(POINTS + ((plane * MAX_CELLS + area) << 3), 0, 16 << 3);
  }
}
