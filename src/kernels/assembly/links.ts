// A point is forcing if a stone of either side there would make a threat. A link leads from it to a point in line with
// it, where that side's next stone would make more of the line: so links show which threats lead on to others.
// Few of the tries give a link, and no branch could foretell which. So eight are made at a time, and the rest squeezed out.
import { FAR_CELLS, LINK_LINES, LINKS, POINTS, SQUEEZES } from '../layout';
import { CLOSED_TWO, MAKES_FOUR, MAKES_THREE, SIX_IN_A_ROW, WINS } from '../patterns';
import { LEVEL_BITS, MAX_FORCING } from '../shape';
import { forSide, frame } from './frame';
import { placeOf, width, windowAt } from './lines';
import { rowFlagsAt, rowPatternsAt } from './points';
import { has } from './rule';
import { cellIn, collect } from './scan';
import { ANSWER, pairsIn } from './tables';

// A line of a forcing point is 16 bits. From the low ones up: its direction, the side, the level across it, the point's number.
const SIDE_SHIFT = 2;
const LEVEL_SHIFT = 3;
const NUMBER_SHIFT = LEVEL_SHIFT + LEVEL_BITS;

export let linkTotal: i32 = 0;

/** For each set of eight 16-bit lanes, the swizzle that brings them to the front. */
export function deriveSqueezes(): void {
  for (let lanes = 0; lanes < 256; lanes++) {
    for (let rest = lanes, to = lanes << 4; rest !== 0; rest &= rest - 1, to += 2)
      store<u16>(to, 0x100 + 0x202 * ctz(rest), SQUEEZES);
  }
}

function squeezed(lanes: v128, kept: i32): v128 {
  return i8x16.swizzle(lanes, v128.load(kept << 4, SQUEEZES));
}

/** The best of each 16-bit lane's four patterns. */
function bestOf(patterns: v128): v128 {
  const ofBytes = i8x16.max_u(patterns, i16x8.shl(patterns, 4));
  return i16x8.shr_u(i8x16.max_u(ofBytes, i16x8.shl(ofBytes, 8)), 12);
}

/** Each byte's pattern as a level. */
function levelsOf(patterns: v128): v128 {
  return i8x16.swizzle(i8x16(0, 0, 0, 0, 1, 2, 2, 3, 4, 4, 5, 5, 6, 7, 7, 7), patterns);
}

/** Lists each line on which a side has a two or better, at the points that are forcing for it. Returns the list's end. */
function listLines(cells: i32, count: i32, forcing: i32): i32 {
  const along = i16x8(15, 0xf0, 0xf00, <i16>0xf000, 15, 0xf0, 0xf00, <i16>0xf000);
  const belowTwo = i16x8.splat(<i16>(0x1111 * (CLOSED_TWO - 1)));
  let end = LINK_LINES;
  for (let index = 0; index < count; index++) {
    const cell = cellIn(cells, index);
    const first = i16x8.splat(<i16>(rowPatternsAt(cell, 0) * i32((rowFlagsAt(cell, 0) & forcing) !== 0)));
    const second = i16x8.splat(<i16>(rowPatternsAt(cell, 1) * i32((rowFlagsAt(cell, 1) & forcing) !== 0)));
    const patterns = i64x2.shuffle(first, second, 0, 2);
    const isDead = i16x8.eq(v128.andnot(v128.and(patterns, along), belowTwo), i16x8.splat(0));
    const kept = i16x8.bitmask(isDead) ^ 255;
    const levels = i16x8.shl(levelsOf(bestOf(v128.andnot(patterns, along))), LEVEL_SHIFT);
    const heads = v128.or(i16x8(0, 1, 2, 3, 4, 5, 6, 7), i16x8.splat(<i16>((index + 1) << NUMBER_SHIFT)));
    v128.store(end, squeezed(v128.or(heads, levels), kept));
    end += popcnt(kept) << 1;
  }
  return end;
}

/** Both sides' patterns at four points, from an address on. Beyond the board they are whatever lies there. */
function fourPoints(at: i32, stride: i32): v128 {
  const two = v128.load32_lane(at + stride, v128.load32_zero(at), 1);
  return v128.load32_lane(at + 3 * stride, v128.load32_lane(at + 2 * stride, two, 2), 3);
}

/** For the eight points around a cell, a side's level across the line, above the other side's. */
function farLevels(cell: i32, step: i32, direction: i32, side: i32): v128 {
  const centre = POINTS + (cell << 3);
  const along = i16x8.splat(<i16>((<i32>15) << (direction << 2)));
  const before = bestOf(v128.andnot(fourPoints(centre - (step << 5), step << 3), along));
  const after = bestOf(v128.andnot(fourPoints(centre + (step << 3), step << 3), along));
  const bySide = levelsOf(i8x16.narrow_i16x8_u(before, after));
  // The product's high byte has both levels.
  return i16x8.shr_u(i16x8.mul(bySide, i16x8.splat(<i16>(0x801 - side * (0x801 - 0x108)))), 8);
}

function listLinksAlong(cells: i32, linesEnd: i32): void {
  const steps = 1 | (width << 8) | ((width + 1) << 16) | ((width - 1) << 24);
  const mover = frame.side;
  let total = 0;
  for (let at = LINK_LINES; at < linesEnd; at += 2) {
    const line = <i32>load<u16>(at);
    const direction = line & 3;
    const side = (line >> SIDE_SHIFT) & 1;
    const number = line >> NUMBER_SHIFT;
    const cell = cellIn(cells, number - 1);
    const step = (steps >> (direction << 3)) & 255;
    const pairs = pairsIn(windowAt(placeOf(cell, direction)), side);
    const levels = farLevels(cell, step, direction, side);
    // A point with nothing across the line matters only as the answer to a threat.
    const matters = i16x8.gt_s(v128.or(levels, v128.and(pairs, i16x8.splat(<i16>ANSWER))), i16x8.splat(7));
    const kept = i16x8.bitmask(v128.and(matters, i16x8.gt_s(pairs, i16x8.splat(0))));
    const head = ((side ^ mover) << (4 * LEVEL_BITS)) | (((line >> LEVEL_SHIFT) & 7) << (3 * LEVEL_BITS));
    const made = i16x8.shl(v128.and(pairs, i16x8.splat(7)), 2 * LEVEL_BITS);
    const rows = squeezed(v128.or(v128.or(i16x8.splat(<i16>head), made), levels), kept);
    const numbers = i16x8.splat(<i16>number);
    v128.store(total << 2, i16x8.shuffle(numbers, rows, 0, 8, 1, 9, 2, 10, 3, 11), LINKS);
    v128.store(total << 2, i16x8.shuffle(numbers, rows, 4, 12, 5, 13, 6, 14, 7, 15), LINKS + 16);
    const offsets = i16x8.mul(i16x8(-4, -3, -2, -1, 1, 2, 3, 4), i16x8.splat(<i16>step));
    v128.store(total << 1, squeezed(i16x8.add(i16x8.splat(<i16>cell), offsets), kept), FAR_CELLS);
    total += popcnt(kept);
  }
  linkTotal = total;
}

/**
 * Lists the forcing points in `cells`, which number them from 1, and returns how many. Each link is then its point's
 * number and its row in LINKS, and the cell that it leads to in FAR_CELLS.
 */
export function listLinks(cells: i32): i32 {
  const forcing = has(SIX_IN_A_ROW) ? MAKES_FOUR | WINS : MAKES_THREE | MAKES_FOUR | WINS;
  const count = min(collect(forcing | forSide(forcing, 1), cells), MAX_FORCING);
  listLinksAlong(cells, listLines(cells, count, forcing));
  return count;
}

/** For the trainer. Follows `listLinks`. */
export function linkCount(): i32 {
  return linkTotal;
}
