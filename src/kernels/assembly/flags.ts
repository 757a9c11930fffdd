// Sums up a point's four patterns, which are packed four bits each.
import {
  ATTACKS,
  ATTACKS_PAIR,
  ATTACKS_PAIRS,
  CLOSED_FOUR,
  CLOSED_TWO,
  FORK,
  FOUR_THREE,
  LIVE,
  MAKES_FOUR,
  MAKES_THREE,
  NARROW_TWO,
  OPEN_FOUR,
  OPEN_THREE,
  OVERLINE,
  SIX_FIVE,
  SIX_FOUR,
  SIX_OPEN_FIVE,
  SIX_OPEN_FOUR,
  SIX_THREE,
  SIX_TWO,
  STRAIGHT_FOUR,
  STRONG_FOUR,
  TAKES,
  TAKES_BOTH_WAYS,
  TAKES_MANY,
  TAKES_THREE,
  TAKES_TWO,
  TWO_FOURS,
  WEDGED,
  WEDGED_PAIR,
  WIDE_THREE,
  WINNING_ROW,
  WINS,
} from '../patterns';
import { isUnderBans } from './rule';

export function patternOf(patterns: i32, direction: i32): i32 {
  return (patterns >> (direction << 2)) & 15;
}

/** How many of the four lie between `first` and `last`. */
export function linesWith(patterns: i32, first: i32, last: i32): i32 {
  let count = 0;
  for (let direction = 0; direction < 4; direction++) {
    count += i32(<u32>(patternOf(patterns, direction) - first) <= <u32>(last - first));
  }
  return count;
}

export function threesIn(patterns: i32): i32 {
  return linesWith(patterns, OPEN_THREE, WIDE_THREE);
}

/** As Renju counts them: a straight four is one. */
export function foursIn(patterns: i32): i32 {
  return linesWith(patterns, CLOSED_FOUR, STRAIGHT_FOUR) + linesWith(patterns, TWO_FOURS, TWO_FOURS);
}

export function winsWith(patterns: i32): bool {
  return linesWith(patterns, WINNING_ROW, WINNING_ROW) > 0;
}

export function isPlainlyBanned(patterns: i32): bool {
  return linesWith(patterns, OVERLINE, OVERLINE) > 0 || foursIn(patterns) > 1;
}

export function fiveFlags(patterns: i32, side: i32): i32 {
  if (winsWith(patterns)) return LIVE | WINS;
  if (isUnderBans(side) && isPlainlyBanned(patterns)) return LIVE | FORK;
  const fours = foursIn(patterns);
  const threes = threesIn(patterns);
  const promising = linesWith(patterns, NARROW_TWO, STRAIGHT_FOUR);
  let flags = promising > 0 || linesWith(patterns, CLOSED_TWO, CLOSED_TWO) > 1 ? LIVE : 0;
  if (threes > 0) flags |= threes > 1 ? MAKES_THREE | FORK : MAKES_THREE;
  if (fours === 0) return flags;
  if (threes > 0) flags |= FOUR_THREE;
  if (fours > 1 || linesWith(patterns, STRAIGHT_FOUR, STRAIGHT_FOUR) > 0) flags |= OPEN_FOUR | STRONG_FOUR;
  return flags | MAKES_FOUR | (promising > 1 ? STRONG_FOUR : 0);
}

export function sixFlags(patterns: i32): i32 {
  const threats = linesWith(patterns, SIX_FOUR, WINNING_ROW);
  const open =
    linesWith(patterns, SIX_OPEN_FOUR, SIX_OPEN_FOUR) + linesWith(patterns, SIX_OPEN_FIVE, WINNING_ROW);
  let flags = 0;
  if (linesWith(patterns, SIX_TWO + 2, WINNING_ROW) > 0 || linesWith(patterns, SIX_TWO, WINNING_ROW) > 1) {
    flags |= LIVE;
  }
  if (linesWith(patterns, SIX_THREE, SIX_FOUR - 1) > 0) flags |= MAKES_THREE;
  if (threats > 0) flags |= MAKES_FOUR;
  if (threats > 1 || open > 0) flags |= STRONG_FOUR;
  if (linesWith(patterns, SIX_FIVE, WINNING_ROW) > 0) flags |= OPEN_FOUR;
  return winsWith(patterns) ? flags | WINS : flags;
}

export function captureFlags(patterns: i32): i32 {
  const taking = linesWith(patterns, TAKES_TWO, TAKES_BOTH_WAYS);
  let flags = taking > 0 ? TAKES : 0;
  if (taking > 1 || linesWith(patterns, TAKES_THREE, TAKES_BOTH_WAYS) > 0) flags |= TAKES_MANY;
  if (linesWith(patterns, ATTACKS_PAIR, ATTACKS_PAIRS) > 0) flags |= ATTACKS;
  if (linesWith(patterns, WEDGED_PAIR, WEDGED_PAIR) > 0) flags |= WEDGED;
  return flags;
}
