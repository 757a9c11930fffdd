// Which fours are worth a quick search. Most lead nowhere, and it costs far less to see that than to play them.
import { NO_CELL } from '../layout';
import { CLOSED_FOUR, CLOSED_THREE, CLOSED_TWO, FORK, FOUR_THREE, MAKES_FOUR, OPEN_FOUR } from '../patterns';
import { blockOfFour } from './defences';
import { patternOf } from './flags';
import { threatsOf } from './frame';
import { stepOf } from './lines';
import { rowFlagsAt, rowPatternsAt } from './points';
import { isUnderBans } from './rule';
import { cellIn, setCell } from './scan';

/** It reads past the board's edges, which at worst makes it say yes. */
function hasFourAlong(cell: i32, direction: i32, side: i32): bool {
  const step = stepOf(direction);
  let flags = 0;
  for (let away = step; away <= 4 * step; away += step)
    flags |= rowFlagsAt(max(cell - away, 0), side) | rowFlagsAt(cell + away, side);
  return (flags & MAKES_FOUR) !== 0;
}

/** Whether Black would have to block on a point that may be banned. */
function isTrap(four: i32, side: i32): bool {
  if (!isUnderBans(side ^ 1) || (threatsOf(side ^ 1) & FORK) === 0) return false;
  const block = blockOfFour(four, side);
  return block !== NO_CELL && (rowFlagsAt(block, side ^ 1) & FORK) !== 0;
}

/** Whether a four also makes a three, or a two that runs through the point of another four, or a trap. */
export function leadsOn(four: i32, side: i32): bool {
  const patterns = rowPatternsAt(four, side);
  for (let direction = 0; direction < 4; direction++) {
    const pattern = patternOf(patterns, direction);
    if (pattern < CLOSED_TWO || pattern >= CLOSED_FOUR) continue;
    if (pattern >= CLOSED_THREE || hasFourAlong(four, direction, side)) return true;
  }
  return isTrap(four, side);
}

/** Moves the open fours to the front of a list, or else the four-threes. */
export function putStrongestFirst(list: i32, count: i32, side: i32): void {
  const strongest = threatsOf(side) & ((threatsOf(side) & OPEN_FOUR) !== 0 ? OPEN_FOUR : FOUR_THREE);
  for (let index = 0, front = 0; index < count && strongest !== 0; index++) {
    const cell = cellIn(list, index);
    if ((rowFlagsAt(cell, side) & strongest) === 0) continue;
    setCell(list, index, cellIn(list, front));
    setCell(list, front++, cell);
  }
}
