// The playing search's hunt for a win by continuous fours. It may miss a win, but never claims a false one.
import { NO_CELL } from '../layout';
import {
  ATTACKS,
  FORCED,
  MAKES_FOUR,
  OPEN_FOUR,
  SIX_IN_A_ROW,
  STRONG_FOUR,
  TAKES,
  UNDECIDED,
  WIN,
  WINS,
} from '../patterns';
import { allows } from './bans';
import { leadsOn, putStrongestFirst } from './fours';
import { capturedBy, forSide, frame, moveList, threatsOf } from './frame';
import { placeOf } from './lines';
import { make, undo } from './play';
import { flagsAt } from './points';
import { captureGoal, has, hasCaptures } from './rule';
import { cellIn, collect } from './scan';
import { tacticalScore } from './tactics';

/** A five that can be broken has not won, but it forces a reply as a four does. */
const FOUR_OR_FIVE = MAKES_FOUR | WINS;

let nodesLeft: i32 = 0;
let thorough = false;
let firstMove: i32 = NO_CELL;

function forcingFlags(side: i32): i32 {
  if (has(SIX_IN_A_ROW)) return frame.stonesLeft === 2 && !thorough ? STRONG_FOUR : MAKES_FOUR;
  return hasCaptures() && capturedBy(side) + 2 >= captureGoal ? FOUR_OR_FIVE | ATTACKS | TAKES : FOUR_OR_FIVE;
}

function sharesWindow(cell: i32, other: i32): bool {
  const reach = has(SIX_IN_A_ROW) ? 5 : 4;
  for (let direction = 0; direction < 4; direction++) {
    if (abs(placeOf(cell, direction) - placeOf(other, direction)) <= reach) return true;
  }
  return false;
}

/** A quick search keeps to moves in line with `anchor`, and passes over a mere four that leads nowhere. */
function isPromising(cell: i32, side: i32, wanted: i32, anchor: i32): bool {
  if (anchor !== NO_CELL && !sharesWindow(cell, anchor)) return false;
  const isMereFour = (flagsAt(cell, side) & (wanted | OPEN_FOUR | TAKES)) === MAKES_FOUR;
  return thorough || has(SIX_IN_A_ROW) || !isMereFour || leadsOn(cell, side);
}

/** These return the attacker's score, or 0 for no win. */
function attack(anchor: i32, pliesLeft: i32): i32 {
  const side = frame.side;
  const mustBlock = frame.pressure === FORCED || (has(SIX_IN_A_ROW) && frame.complete !== 0);
  const wanted = mustBlock ? FOUR_OR_FIVE : forcingFlags(side);
  if ((threatsOf(side) & wanted) === 0 || pliesLeft <= 0) return 0;
  const list = moveList();
  const count = mustBlock ? frame.moves : collect(forSide(wanted, side), list);
  if (!mustBlock && !has(SIX_IN_A_ROW)) putStrongestFirst(list, count, side);
  for (let index = 0; index < count && nodesLeft > 0; index++) {
    const cell = cellIn(list, index);
    if (mustBlock ? (flagsAt(cell, side) & wanted) === 0 : !isPromising(cell, side, wanted, anchor)) continue;
    if (!allows(cell)) continue;
    const score = after(cell, side, thorough || frame.stonesLeft === 2 ? NO_CELL : cell, pliesLeft);
    if (score === 0) continue;
    firstMove = cell;
    return score;
  }
  return 0;
}

function defend(anchor: i32, pliesLeft: i32): i32 {
  if (frame.pressure !== FORCED) return 0;
  let slowest = WIN;
  for (let index = 0; index < frame.moves && slowest > 0; index++) {
    slowest = min(slowest, after(cellIn(moveList(), index), frame.side ^ 1, anchor, pliesLeft));
  }
  return slowest;
}

function after(cell: i32, attacker: i32, anchor: i32, pliesLeft: i32): i32 {
  nodesLeft--;
  make(cell);
  const attacks = frame.side === attacker;
  let score = tacticalScore();
  if (score === UNDECIDED) score = attacks ? attack(anchor, pliesLeft - 1) : defend(anchor, pliesLeft - 1);
  else if (!attacks) score = -score;
  undo();
  return max(score - 1, 0);
}

/** Follows a tactical score of UNDECIDED, and spoils the ply's list. Returns the score of a win, or 0. */
export function findVcf(nodes: i32, plies: i32, everyFour: bool): i32 {
  nodesLeft = nodes;
  thorough = everyFour;
  return attack(NO_CELL, plies);
}

export function vcfNodesLeft(): i32 {
  return nodesLeft;
}

export function vcfMove(): i32 {
  return firstMove;
}
