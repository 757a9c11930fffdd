// The moves that can answer a threat in the five-in-a-row games.
import { NO_CELL, SCRATCH, THREAT_POINTS } from '../layout';
import {
  ATTACKS,
  BREAKABLE_FIVE,
  CLOSED_FIVE_FAILS,
  CLOSED_FOUR,
  CLOSED_THREE,
  FORK,
  FOUR_THREE,
  MAKES_FOUR,
  OPEN_FOUR,
  OPEN_THREE,
  TAKES,
  WEDGE_VANISHES,
  WEDGED,
  WINNING_ROW,
  WINS,
} from '../patterns';
import { allows, trueThrees } from './bans';
import { takesNear } from './captures';
import { patternOf } from './flags';
import { forSide, frame, moveList, threatsOf } from './frame';
import { EMPTY, fieldAt, placeOf, REACH, runAfter, stepOf, WALL, windowAt } from './lines';
import { addFlagged, addOnce, clearList } from './list';
import { listWinningCaptures } from './play';
import { flagsAt, rowPatternsAt } from './points';
import { barsPoints, has, hasCaptures, isUnderBans, shapesAreSafe } from './rule';
import { cellIn, collect, setCell } from './scan';
import { codeOf, flagsOf, patternsIn, ROW_PLANE } from './tables';

/** A side's pattern at a place, once `owner` has a stone `offset` along the line from it. */
function patternAfter(side: i32, place: i32, offset: i32, owner: i32): i32 {
  const window = windowAt(place) | ((owner + 1) << ((offset + REACH) << 1));
  return (patternsIn(ROW_PLANE, window) >> (side << 4)) & 15;
}

function stopsAlong(threat: i32, direction: i32, offset: i32, flag: i32): bool {
  const enemy = frame.side ^ 1;
  const shift = direction << 2;
  const pattern = patternAfter(enemy, placeOf(threat, direction), offset, frame.side);
  const patterns = (rowPatternsAt(threat, enemy) & ~(15 << shift)) | (pattern << shift);
  return (flagsOf(codeOf(ROW_PLANE, patterns), enemy) & flag) === 0;
}

/** Whether a stone on `cell` takes `flag` from the opponent's point `threat`. */
function stops(cell: i32, threat: i32, flag: i32): bool {
  if (cell === threat) return true;
  for (let direction = 0; direction < 4; direction++) {
    const offset = placeOf(cell, direction) - placeOf(threat, direction);
    if (abs(offset) <= REACH) return stopsAlong(threat, direction, offset, flag);
  }
  return false;
}

/** Lists the cells that stop all of the first `count` THREAT_POINTS. */
function listStoppers(count: i32, flag: i32): void {
  const threat = cellIn(THREAT_POINTS, 0);
  const patterns = rowPatternsAt(threat, frame.side ^ 1);
  const list = moveList();
  let found = 0;
  setCell(list, found++, threat);
  for (let direction = 0; direction < 4; direction++) {
    if (patternOf(patterns, direction) < OPEN_THREE) continue;
    for (let offset = -REACH; offset <= REACH; offset++) {
      if (offset === 0 || fieldAt(placeOf(threat, direction) + offset) !== EMPTY) continue;
      if (stopsAlong(threat, direction, offset, flag))
        setCell(list, found++, threat + offset * stepOf(direction));
    }
  }
  clearList();
  for (let index = 0; index < found; index++) {
    let stopped = 1;
    while (stopped < count && stops(cellIn(list, index), cellIn(THREAT_POINTS, stopped), flag)) stopped++;
    if (stopped === count) setCell(list, frame.moves++, cellIn(list, index));
  }
}

function addEmptiesAlong(cell: i32, direction: i32, reach: i32): void {
  for (let sign = -1; sign <= 1; sign += 2) {
    for (let offset = sign; abs(offset) <= reach; offset += sign) {
      const field = fieldAt(placeOf(cell, direction) + offset);
      if (field === WALL) break;
      if (field === EMPTY) addOnce(cell + offset * stepOf(direction));
    }
  }
}

function dropForbidden(): void {
  const list = moveList();
  const count = frame.moves;
  clearList();
  for (let index = 0; index < count; index++) {
    if (allows(cellIn(list, index))) setCell(list, frame.moves++, cellIn(list, index));
  }
}

/** Lists a side's points that make five or take its last stones in THREAT_POINTS. A point can come twice. */
export function listWinningPoints(side: i32): i32 {
  const fives = collect(forSide(WINS, side), THREAT_POINTS);
  return hasCaptures() ? fives + listWinningCaptures(side, THREAT_POINTS + (fives << 1)) : fives;
}

/** Adds the empty ends of each pair or triple that an enemy stone on `cell` is, or would be, part of. */
function addEndsOfPrey(cell: i32): void {
  const enemyField = 2 - frame.side;
  for (let direction = 0; direction < 4; direction++) {
    const place = placeOf(cell, direction);
    const first = -runAfter(place, -1, enemyField) - 1;
    const last = runAfter(place, 1, enemyField) + 1;
    if (last - first < 3 || last - first > 4) continue;
    if (fieldAt(place + first) === EMPTY) addOnce(cell + first * stepOf(direction));
    if (fieldAt(place + last) === EMPTY) addOnce(cell + last * stepOf(direction));
  }
}

/** Adds the points at which a stone would be taken from `cell`, which can clear the way to a capture. */
function addBaits(cell: i32): void {
  const ownField = frame.side + 1;
  for (let direction = 0; direction < 4; direction++) {
    const place = placeOf(cell, direction);
    for (let sign = -1; sign <= 1; sign += 2) {
      const gap = runAfter(place, sign, ownField) + 1;
      if (fieldAt(place + sign * gap) !== EMPTY) continue;
      const prey = gap + runAfter(place + sign * gap, sign, ownField);
      const isClosed = fieldAt(place + sign * (prey + 1)) === 3 - ownField;
      if (isClosed && prey >= 2 && prey <= 3) addOnce(cell + sign * gap * stepOf(direction));
    }
  }
}

/** A doubtful win can be spoiled from the side: by making its last stone a wedge, or its five breakable. */
function addSpoilers(threat: i32): void {
  const enemyField = 2 - frame.side;
  addOnce(threat);
  addEndsOfPrey(threat);
  if (has(BREAKABLE_FIVE)) addBaits(threat);
  addFlagged(forSide(has(WEDGE_VANISHES) ? WINS | WEDGED : WINS, frame.side));
  for (let direction = 0; direction < 4 && has(BREAKABLE_FIVE); direction++) {
    const behind = runAfter(placeOf(threat, direction), -1, enemyField);
    const ahead = runAfter(placeOf(threat, direction), 1, enemyField);
    if (behind + ahead < 4) continue;
    for (let offset = -behind; offset <= ahead; offset++) addEndsOfPrey(threat + offset * stepOf(direction));
  }
}

/** Adds the captures that might stop a five on `threat`. Any other would lose to it at once. */
function addCapturesAgainst(threat: i32): void {
  const side = frame.side;
  let direction = 0;
  while (patternOf(rowPatternsAt(threat, side ^ 1), direction) !== WINNING_ROW) direction++;
  for (let index = 0, count = collect(forSide(TAKES, side), SCRATCH); index < count; index++) {
    const cell = cellIn(SCRATCH, index);
    if (cell === threat || takesNear(cell, side, threat, direction)) addOnce(cell);
  }
}

/** Returns the point of one of the opponent's fives, or NO_CELL if it would win only by a capture. */
function listBlocksOfWins(): i32 {
  const threats = listWinningPoints(frame.side ^ 1);
  const first = cellIn(THREAT_POINTS, 0);
  if (has(CLOSED_FIVE_FAILS)) listStoppers(threats, WINS);
  else if (threats === 1 || (threats === 2 && first === cellIn(THREAT_POINTS, 1))) addOnce(first);
  return (flagsAt(first, frame.side ^ 1) & WINS) !== 0 ? first : NO_CELL;
}

/**
 * The opponent has a five that must be broken, or would win with its next stone. Where wins are doubtful,
 * `provenThreat` is a point on which it would.
 */
export function listForcedReplies(provenThreat: i32): void {
  clearList();
  let five = NO_CELL;
  if (provenThreat !== NO_CELL) addSpoilers(provenThreat);
  else if (!frame.fivePending) five = listBlocksOfWins();
  if (five === NO_CELL) addFlagged(forSide(TAKES, frame.side));
  else if ((threatsOf(frame.side) & TAKES) !== 0) addCapturesAgainst(five);
  if (barsPoints()) dropForbidden();
}

/** The point that would block a side's four on `cell`. */
export function blockOfFour(cell: i32, side: i32): i32 {
  for (let direction = 0; direction < 4; direction++) {
    if (patternOf(rowPatternsAt(cell, side), direction) !== CLOSED_FOUR) continue;
    const place = placeOf(cell, direction);
    for (let sign = -1; sign <= 1; sign += 2) {
      const offset = sign * (runAfter(place, sign, side + 1) + 1);
      if (fieldAt(place + offset) !== EMPTY) continue;
      if (patternAfter(side, place + offset, -offset, side) === WINNING_ROW)
        return cell + offset * stepOf(direction);
    }
  }
  return NO_CELL;
}

/** Collects the opponent's points with `flag`, but for those that Renju's bans might bar. */
function listThreats(flag: i32): i32 {
  const enemy = frame.side ^ 1;
  if ((threatsOf(enemy) & flag) === 0) return 0;
  const found = collect(forSide(flag, enemy), THREAT_POINTS);
  if (!isUnderBans(enemy)) return found;
  let count = 0;
  for (let index = 0; index < found; index++) {
    const cell = cellIn(THREAT_POINTS, index);
    if ((flagsAt(cell, enemy) & FORK) === 0) setCell(THREAT_POINTS, count++, cell);
  }
  return count;
}

function listAnswersToFourThree(): bool {
  const side = frame.side;
  const count = listThreats(FOUR_THREE);
  for (let index = 0; index < count; index++) {
    const threat = cellIn(THREAT_POINTS, index);
    const block = blockOfFour(threat, side ^ 1);
    if (block === NO_CELL || (flagsAt(block, side) & (MAKES_FOUR | FORK)) !== 0) continue;
    if (isUnderBans(side ^ 1) && trueThrees(threat, rowPatternsAt(threat, 0)) === 0) continue;
    setCell(THREAT_POINTS, 0, threat);
    listStoppers(1, FOUR_THREE | OPEN_FOUR);
    // A stone that lets the block make a four wins the move back.
    for (let direction = 0; direction < 4; direction++) {
      if (patternOf(rowPatternsAt(block, side), direction) >= CLOSED_THREE)
        addEmptiesAlong(block, direction, 4);
    }
    frame.complete = i32(!isUnderBans(side ^ 1));
    return true;
  }
  return false;
}

export function fourThreesAreThreats(): bool {
  return shapesAreSafe() && !has(CLOSED_FIVE_FAILS);
}

/** Lists the answers to an open four or a four-three. Returns false if the threat turns out to be none. */
export function listDefences(): bool {
  const openFours = listThreats(OPEN_FOUR);
  if (openFours > 0) {
    listStoppers(openFours, OPEN_FOUR);
    frame.complete = i32(shapesAreSafe());
  } else if (!fourThreesAreThreats() || !listAnswersToFourThree()) return false;
  // A five that can be broken has not won, but it forces a reply as a four does.
  addFlagged(forSide(WINS | MAKES_FOUR | TAKES | ATTACKS, frame.side));
  return true;
}
