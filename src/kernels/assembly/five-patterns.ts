// Derives the row patterns of the five-in-a-row games: each is defined by what one more stone can make.
import {
  CLOSED_FIVE_FAILS,
  CLOSED_FOUR,
  CLOSED_ONE,
  CLOSED_THREE,
  CLOSED_TWO,
  DEAD,
  NARROW_TWO,
  NO_DOUBLE_FOUR,
  NO_DOUBLE_THREE,
  OPEN_ONE,
  OPEN_THREE,
  OPEN_TWO,
  OVERLINE,
  ROOMY_THREE,
  STRAIGHT_FOUR,
  TWO_FOURS,
  WIDE_THREE,
  WIDE_TWO,
  WINNING_ROW,
} from '../patterns';
import { endsAtEnemy, isFree, runIn, withEnemy, withStone } from './halves';
import { has, isUnderBans, overlineWins } from './rule';

export const NOT_DERIVED = 255;

function isWin(side: i32, left: i32, right: i32): bool {
  const length = runIn(left) + 1 + runIn(right);
  if (length !== 5) return length > 5 && overlineWins(side);
  return !(has(CLOSED_FIVE_FAILS) && endsAtEnemy(left) && endsAtEnemy(right));
}

/** A bit for each offset at which one more stone wins. */
function winningOffsets(side: i32, left: i32, right: i32): i32 {
  let offsets = 0;
  for (let offset = -4; offset <= 4; offset++) {
    if (!isFree(left, right, offset)) continue;
    if (isWin(side, withStone(left, -offset), withStone(right, offset))) offsets |= 1 << (offset + 4);
  }
  return offsets;
}

function fourPattern(side: i32, left: i32, right: i32): i32 {
  for (let offset = -5; offset <= 5; offset++) {
    if (!isFree(left, right, offset)) continue;
    if (winningOffsets(side, withEnemy(left, -offset), withEnemy(right, offset)) === 0) return CLOSED_FOUR;
  }
  return runIn(left) + 1 + runIn(right) === 4 ? STRAIGHT_FOUR : TWO_FOURS;
}

/** `tally` has four bits for each pattern: how many next stones make it. */
function ways(tally: u64, first: i32, last: i32): i32 {
  let sum = 0;
  for (let pattern = first; pattern <= last; pattern++) sum += <i32>(tally >> (pattern << 2)) & 15;
  return sum;
}

function lesserPattern(side: i32, tally: u64): i32 {
  // Where forks are barred, only a straight four makes a three count.
  const strict = isUnderBans(side) || has(NO_DOUBLE_THREE | NO_DOUBLE_FOUR);
  const openFours = ways(tally, strict ? STRAIGHT_FOUR : TWO_FOURS, STRAIGHT_FOUR);
  if (openFours > 0) return openFours > 1 ? WIDE_THREE : OPEN_THREE;
  const fours = ways(tally, CLOSED_FOUR, TWO_FOURS);
  if (fours > 0) return fours > 2 ? ROOMY_THREE : CLOSED_THREE;
  const openThrees = ways(tally, OPEN_THREE, WIDE_THREE);
  if (openThrees > 0) return openThrees > 3 ? WIDE_TWO : openThrees > 2 ? OPEN_TWO : NARROW_TWO;
  if (ways(tally, CLOSED_THREE, ROOMY_THREE) > 0) return CLOSED_TWO;
  if (ways(tally, NARROW_TWO, WIDE_TWO) > 0) return OPEN_ONE;
  return ways(tally, CLOSED_TWO, CLOSED_TWO) > 0 ? CLOSED_ONE : DEAD;
}

function derive(table: i32, side: i32, left: i32, right: i32): i32 {
  if (isWin(side, left, right)) return WINNING_ROW;
  if (runIn(left) + 1 + runIn(right) > 5) return OVERLINE;
  if (winningOffsets(side, left, right) !== 0) return fourPattern(side, left, right);
  let tally: u64 = 0;
  for (let offset = -4; offset <= 4; offset++) {
    if (!isFree(left, right, offset)) continue;
    const next = fivePattern(table, side, withStone(left, -offset), withStone(right, offset));
    tally += (<u64>1) << (next << 2);
  }
  return lesserPattern(side, tally);
}

/** Remembers its answers in `table`, which starts filled with NOT_DERIVED. */
export function fivePattern(table: i32, side: i32, left: i32, right: i32): i32 {
  const entry = table + (left << 7) + right;
  if (load<u8>(entry) === NOT_DERIVED) store<u8>(entry, derive(table, side, left, right));
  return load<u8>(entry);
}
