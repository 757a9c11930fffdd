// The points that a side may not play: Renju's bans, illegal forks and illegal wedges.
import {
  FORK,
  NO_DOUBLE_FOUR,
  NO_DOUBLE_THREE,
  OPEN_FOUR,
  OPEN_THREE,
  STRAIGHT_FOUR,
  TAKES,
  WEDGE_ILLEGAL,
  WEDGED,
  WIDE_THREE,
  WINS,
} from '../patterns';
import { wedgedRays } from './captures';
import { foursIn, isPlainlyBanned, patternOf, threesIn, winsWith } from './flags';
import { frame, frameBefore, NOBODY } from './frame';
import { EMPTY, fieldAt, flipStone, placeOf, runAfter, stepOf, stoneAt } from './lines';
import { make, undo } from './play';
import { flagsAt, patternsFromLines } from './points';
import { has, isUnderBans } from './rule';
import { ROW_PLANE } from './tables';

function patternsOf(side: i32, cell: i32): i32 {
  return (patternsFromLines(ROW_PLANE, cell) >> (side << 4)) & 0xffff;
}

function growsToStraightFour(stone: i32, direction: i32, sign: i32): bool {
  const place = placeOf(stone, direction);
  const offset = sign * (runAfter(place, sign, 1) + 1);
  if (fieldAt(place + offset) !== EMPTY) return false;
  const end = stone + offset * stepOf(direction);
  const patterns = patternsOf(0, end);
  return patternOf(patterns, direction) === STRAIGHT_FOUR && !winsWith(patterns) && !isBanned(end);
}

/** How many of the threes that Black would make here can become a straight four on a point that it may play. */
export function trueThrees(cell: i32, patterns: i32): i32 {
  let count = 0;
  flipStone(cell, 0);
  for (let direction = 0; direction < 4; direction++) {
    const pattern = patternOf(patterns, direction);
    if (pattern !== OPEN_THREE && pattern !== WIDE_THREE) continue;
    count += i32(growsToStraightFour(cell, direction, 1) || growsToStraightFour(cell, direction, -1));
  }
  flipStone(cell, 0);
  return count;
}

/** Whether Renju's bans bar the first side from an empty point, whoever is to move. */
function isBanned(cell: i32): bool {
  const patterns = patternsOf(0, cell);
  if (winsWith(patterns)) return false;
  return isPlainlyBanned(patterns) || (threesIn(patterns) > 1 && trueThrees(cell, patterns) > 1);
}

/** The shape counts as it stands after the stone's captures, so the move is tried. */
function makesIllegalFork(cell: i32, side: i32): bool {
  if ((flagsAt(cell, side ^ 1) & WINS) !== 0) return false;
  make(cell);
  const patterns = patternsOf(side, cell);
  const forks =
    (has(NO_DOUBLE_THREE) && threesIn(patterns) > 1) || (has(NO_DOUBLE_FOUR) && foursIn(patterns) > 1);
  const decides =
    frame.winner === NOBODY ? frame.fivePending || frameBefore(frame).fivePending : frame.winner === side;
  const stands = stoneAt(cell) !== EMPTY;
  undo();
  return forks && stands && !decides;
}

/** Whether the side to move may play on an empty point. */
export function allows(cell: i32): bool {
  const side = frame.side;
  const flags = flagsAt(cell, side);
  if (isUnderBans(side)) return (flags & FORK) === 0 || !isBanned(cell);
  if (has(WEDGE_ILLEGAL) && (flags & (WEDGED | TAKES)) !== 0 && wedgedRays(cell, side) !== 0) return false;
  if (!has(NO_DOUBLE_THREE | NO_DOUBLE_FOUR) || (flags & (FORK | OPEN_FOUR | TAKES)) === 0) return true;
  return !makesIllegalFork(cell, side);
}
