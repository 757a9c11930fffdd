// The packed lines. Directions are 0 across, 1 down, 2 down and right, 3 down and left.
import { COORDINATES, LINES, LINES_BYTES, MAX_CELLS, NO_CELL, PLACES, STONES } from '../layout';

export const EMPTY = 0;
export const WALL = 3;
/** How far a pattern looks each way, and so how many walls must part two lines. */
export const REACH = 5;

export let width: i32 = 0;
export let height: i32 = 0;
export let area: i32 = 0;

export function stepOf(direction: i32): i32 {
  return direction === 0 ? 1 : direction === 1 ? width : direction === 2 ? width + 1 : width - 1;
}

export function placeOf(cell: i32, direction: i32): i32 {
  return load<u16>((cell << 3) + (direction << 1), PLACES);
}

export function stoneAt(cell: i32): i32 {
  return load<u8>(cell, STONES);
}

export function coordinatesOf(cell: i32): i32 {
  return load<u16>(cell << 1, COORDINATES);
}

/** EMPTY, a side plus one, or WALL. */
export function fieldAt(place: i32): i32 {
  return (<i32>load<u8>(place >> 2, LINES) >> ((place & 3) << 1)) & 3;
}

/** The 21 fields centred on a place: enough for the window of every point that a stone there affects. */
export function surroundings(place: i32): u64 {
  const first = place - 2 * REACH;
  return load<u64>(first >> 2, LINES) >> ((first & 3) << 1);
}

/** The 11 fields centred on a place, in the low bits. */
export function windowAt(place: i32): i32 {
  const first = place - REACH;
  return load<i32>(first >> 2, LINES) >>> ((first & 3) << 1);
}

/** How many fields in a row, after a place and going by `sign`, hold `field`. */
export function runAfter(place: i32, sign: i32, field: i32): i32 {
  let length = 0;
  while (fieldAt(place + (length + 1) * sign) === field) length++;
  return length;
}

function flipField(place: i32, field: i32): void {
  store<u8>(place >> 2, <i32>load<u8>(place >> 2, LINES) ^ (field << ((place & 3) << 1)), LINES);
}

/** Adds a side's stone to an empty cell, or removes it again. */
export function flipStone(cell: i32, side: i32): void {
  const field = side + 1;
  store<u8>(cell, stoneAt(cell) ^ field, STONES);
  flipField(placeOf(cell, 0), field);
  flipField(placeOf(cell, 1), field);
  flipField(placeOf(cell, 2), field);
  flipField(placeOf(cell, 3), field);
}

function isOnBoard(x: i32, y: i32): bool {
  return x >= 0 && x < width && y >= 0 && y < height;
}

function layDirection(direction: i32, dx: i32, dy: i32, firstPlace: i32): i32 {
  let place = firstPlace;
  for (let start = 0; start < area; start++) {
    let x = start % width;
    let y = start / width;
    if (isOnBoard(x - dx, y - dy)) continue;
    for (; isOnBoard(x, y); x += dx, y += dy) {
      store<u16>(((y * width + x) << 3) + (direction << 1), place, PLACES);
      flipField(place++, WALL);
    }
    place += REACH;
  }
  return place;
}

export function layEmptyBoard(newWidth: i32, newHeight: i32): void {
  width = newWidth;
  height = newHeight;
  area = width * height;
  memory.fill(STONES, 0, MAX_CELLS);
  memory.fill(LINES, 0xff, LINES_BYTES);
  let place = layDirection(0, 1, 0, 2 * REACH);
  place = layDirection(1, 0, 1, place);
  place = layDirection(2, 1, 1, place);
  layDirection(3, -1, 1, place);
  for (let cell = 0; cell < area; cell++) {
    store<u16>(cell << 1, (cell / width) * 128 + (cell % width), COORDINATES);
  }
  // Far from every point of the largest board.
  store<u16>(NO_CELL << 1, 64 * 128 + 64, COORDINATES);
}
