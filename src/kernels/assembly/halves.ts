// A half is what one side sees from a point outwards, as a 7-bit number: a bit for each point up to the
// first obstacle (set for its own stones), a 1 to end them, and CLOSED if the obstacle is an enemy stone.
import { EMPTY, REACH, WALL } from './lines';

const CLOSED = 64;

/** `fields` holds five fields, the nearest in the low bits. */
export function rowHalf(fields: i32, side: i32, enemyMatters: bool): i32 {
  let stones = 0;
  for (let index = 0; index < REACH; index++) {
    const field = (fields >> (index << 1)) & 3;
    if (field === side + 1) stones |= 1 << index;
    else if (field !== EMPTY) return stones | (1 << index) | (enemyMatters && field !== WALL ? CLOSED : 0);
  }
  return stones | (1 << REACH);
}

export function isHalf(half: i32): bool {
  return (half & (CLOSED - 1)) !== 0;
}

export function roomIn(half: i32): i32 {
  return 31 - clz(half & (CLOSED - 1));
}

export function stonesIn(half: i32): i32 {
  return half & ((1 << roomIn(half)) - 1);
}

/** The stones that touch the point. */
export function runIn(half: i32): i32 {
  return ctz(~stonesIn(half));
}

export function endsAtEnemy(half: i32): bool {
  return (half & CLOSED) !== 0 && runIn(half) === roomIn(half);
}

// An offset counts from the point: negative into the left half, positive into the right.

export function isFree(left: i32, right: i32, offset: i32): bool {
  const half = offset < 0 ? left : right;
  const index = abs(offset) - 1;
  return offset !== 0 && index < roomIn(half) && (half & (1 << index)) === 0;
}

/** The half after its own side plays at `offset`, which changes nothing unless it is positive. */
export function withStone(half: i32, offset: i32): i32 {
  return offset > 0 ? half | (1 << (offset - 1)) : half;
}

/** Likewise after the enemy plays there. */
export function withEnemy(half: i32, offset: i32): i32 {
  if (offset <= 0) return half;
  const end = 1 << (offset - 1);
  return (half & (end - 1)) | end | CLOSED;
}
