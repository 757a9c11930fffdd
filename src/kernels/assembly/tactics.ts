// What can be told about a position without a search.
import { NO_CELL, THREAT_POINTS } from '../layout';
import {
  CALM,
  FORCED,
  FORK,
  FOUR_THREE,
  MAKES_FOUR,
  OPEN_FOUR,
  SIX_IN_A_ROW,
  THREATENED,
  UNDECIDED,
  WIN,
  WINS,
} from '../patterns';
import { allows } from './bans';
import { fourThreesAreThreats, listForcedReplies, listWinningPoints } from './defences';
import { forSide, frame, NOBODY, threatsOf } from './frame';
import { area } from './lines';
import { make, pass, undo } from './play';
import { has, isUnderBans, shapesAreSafe, winsAreDoubtful } from './rule';
import { cellIn, collect } from './scan';
import { listBlocks } from './six-defences';

function winsAt(cell: i32): bool {
  if (!allows(cell)) return false;
  const side = frame.side;
  make(cell);
  const wins = frame.winner === side;
  undo();
  return wins;
}

/** A point on which the side to move wins at once, or NO_CELL. */
export function winningPoint(): i32 {
  const count = listWinningPoints(frame.side);
  for (let index = 0; index < count; index++) {
    if (!winsAreDoubtful() || winsAt(cellIn(THREAT_POINTS, index))) return cellIn(THREAT_POINTS, index);
  }
  return NO_CELL;
}

function opponentsWinningPoint(): i32 {
  pass();
  const cell = winningPoint();
  undo();
  return cell;
}

function underForce(provenThreat: i32): i32 {
  frame.pressure = FORCED;
  frame.complete = 1;
  listForcedReplies(provenThreat);
  return frame.moves > 0 ? UNDECIDED : frame.fivePending ? 1 - WIN : 2 - WIN;
}

function hasPlayableOpenFour(side: i32): bool {
  if (!isUnderBans(side)) return true;
  const count = collect(forSide(OPEN_FOUR, side), THREAT_POINTS);
  for (let index = 0; index < count; index++) if (allows(cellIn(THREAT_POINTS, index))) return true;
  return false;
}

function winByShape(side: i32, own: i32, enemy: i32): i32 {
  if ((own & OPEN_FOUR) !== 0 && hasPlayableOpenFour(side)) return WIN - 3;
  if (isUnderBans(side) || (own & (FOUR_THREE | FORK)) === 0) return UNDECIDED;
  // A banned double four becomes a legal four if one of its lines is blocked.
  const counters = isUnderBans(side ^ 1) ? MAKES_FOUR | FORK : MAKES_FOUR;
  return (enemy & counters) === 0 ? WIN - 5 : UNDECIDED;
}

function fiveTacticalScore(own: i32, enemy: i32): i32 {
  if ((own & WINS) !== 0 && (!winsAreDoubtful() || winningPoint() !== NO_CELL)) return WIN - 1;
  if (frame.fivePending) return underForce(NO_CELL);
  if ((enemy & WINS) !== 0) {
    if (!winsAreDoubtful()) return underForce(NO_CELL);
    const threat = opponentsWinningPoint();
    if (threat !== NO_CELL) return underForce(threat);
  }
  if ((enemy & (fourThreesAreThreats() ? OPEN_FOUR | FOUR_THREE : OPEN_FOUR)) !== 0)
    frame.pressure = THREATENED;
  return shapesAreSafe() ? winByShape(frame.side, own, enemy) : UNDECIDED;
}

function sixTacticalScore(own: i32, enemy: i32): i32 {
  if ((own & WINS) !== 0) return WIN - 1;
  if ((own & OPEN_FOUR) !== 0 && frame.stonesLeft === 2) return WIN - 2;
  if ((enemy & OPEN_FOUR) === 0) return UNDECIDED;
  const blocks = listBlocks();
  frame.pressure = blocks < frame.stonesLeft ? THREATENED : FORCED;
  frame.complete = 1;
  return blocks > frame.stonesLeft ? frame.stonesLeft + 2 - WIN : UNDECIDED;
}

/**
 * The exact score for the side to move, or UNDECIDED. It also sets the frame's pressure, and lists the
 * replies when they are FORCED or, in Connect6, whenever a block is due.
 */
export function tacticalScore(): i32 {
  frame.pressure = CALM;
  frame.complete = 0;
  if (frame.winner !== NOBODY) return frame.winner === frame.side ? WIN : -WIN;
  if (frame.stones === area) return 0;
  const own = threatsOf(frame.side);
  const enemy = threatsOf(frame.side ^ 1);
  return has(SIX_IN_A_ROW) ? sixTacticalScore(own, enemy) : fiveTacticalScore(own, enemy);
}
