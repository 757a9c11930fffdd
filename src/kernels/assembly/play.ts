// Loading a position, and every way to change it. Each change opens a ply, which `undo` takes back.
import { NO_CELL, SCRATCH } from '../layout';
import { SIX_IN_A_ROW, TAKES, TAKES_MANY, WINS } from '../patterns';
import { judgeLoadedFive, resolveCaptures, takesLastStones } from './captures';
import {
  capturedBy,
  forSide,
  frame,
  frameBefore,
  NOBODY,
  popFrame,
  pushFrame,
  rewindFrames,
  threatsOf,
} from './frame';
import { layEmptyBoard } from './lines';
import { changeStone, flagsAt, flipKeyedStone, keyOf, rebuildPoints, revertTo } from './points';
import { captureGoal, captureLengths, has, hasCaptures, storeRule, traits } from './rule';
import { allFlags, cellIn, collect, growBox, resetBox, setCell } from './scan';
import { deriveTables } from './tables';
import { forgetViews } from './views';

// Numbers above every stone's, so that their keys differ from the stones' and from each other's.
const STATE_KEYS = 1 << 28;
const RULE_KEYS = 2 << 28;
const SIZE_KEYS = 3 << 28;

let tablesDerived = false;

export function startLoad(ruleTraits: i32, lengths: i32, goal: i32, width: i32, height: i32): void {
  const sameTables = tablesDerived && ruleTraits === traits && lengths === captureLengths;
  storeRule(ruleTraits, lengths, goal);
  if (!sameTables) deriveTables();
  tablesDerived = true;
  layEmptyBoard(width, height);
  rewindFrames();
  forgetViews();
  resetBox();
  frame.winner = NOBODY;
  frame.stonesKey =
    keyOf(RULE_KEYS | ruleTraits | (lengths << 12) | (goal << 16)) ^ keyOf(SIZE_KEYS | width | (height << 8));
}

export function loadStone(cell: i32, side: i32): void {
  flipKeyedStone(cell, side);
  growBox(cell);
}

export function finishLoad(
  side: i32,
  stonesLeft: i32,
  byFirst: i32,
  bySecond: i32,
  last: i32,
  earlier: i32,
): void {
  frame.side = side;
  frame.stonesLeft = stonesLeft;
  frame.capturedByFirst = byFirst;
  frame.capturedBySecond = bySecond;
  frame.last = last;
  frame.beforeLast = earlier;
  rebuildPoints();
  judgeLoadedFive();
  settle();
}

/** Lists the points at which a side takes its last stones, and returns how many. */
export function listWinningCaptures(side: i32, list: i32): i32 {
  const isNear = capturedBy(side) + 2 >= captureGoal;
  const wanted = threatsOf(side) & (isNear ? TAKES : TAKES_MANY);
  if (wanted === 0) return 0;
  const candidates = collect(forSide(wanted, side), list);
  let count = 0;
  for (let index = 0; index < candidates; index++) {
    if (takesLastStones(cellIn(list, index), side)) setCell(list, count++, cellIn(list, index));
  }
  return count;
}

function settle(): void {
  const captured = (frame.capturedByFirst & 1023) | ((frame.capturedBySecond & 1023) << 10);
  frame.key = frame.stonesKey ^ keyOf(STATE_KEYS | (captured << 3) | (frame.stonesLeft << 1) | frame.side);
  frame.threats = allFlags();
  for (let side = 0; side < 2 && hasCaptures(); side++) {
    if (listWinningCaptures(side, SCRATCH) > 0) frame.threats |= forSide(WINS, side);
  }
}

function openPly(cell: i32): void {
  pushFrame();
  frame.beforeLast = frame.last;
  frame.last = cell;
}

function endTurn(): void {
  frame.side ^= 1;
  frame.stonesLeft = has(SIX_IN_A_ROW) ? 2 : 1;
}

/** Plays a stone of the side to move on a point that it is allowed. */
export function make(cell: i32): void {
  const side = frame.side;
  const flags = flagsAt(cell, side);
  openPly(cell);
  growBox(cell);
  changeStone(cell, side);
  if (hasCaptures()) resolveCaptures(cell, side, flags);
  else if ((flags & WINS) !== 0) frame.winner = side;
  if (--frame.stonesLeft === 0) endTurn();
  settle();
}

/** Gives up the rest of the turn. */
export function pass(): void {
  openPly(NO_CELL);
  if (frameBefore(frame).fivePending) frame.winner = frame.side ^ 1;
  endTurn();
  settle();
}

export function undo(): void {
  revertTo(frameBefore(frame));
  popFrame();
}
