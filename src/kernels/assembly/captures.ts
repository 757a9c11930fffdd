// What a stone takes, and how a game with captures ends. A ray is a direction times two, plus one if backwards.
import { BREAKABLE_FIVE, TAKES, WEDGE_ILLEGAL, WEDGE_VANISHES, WEDGED, WINS } from '../patterns';
import { addCaptured, capturedBy, frame, frameBefore, NOBODY } from './frame';
import { area, EMPTY, fieldAt, placeOf, runAfter, stepOf, stoneAt } from './lines';
import { changeStone } from './points';
import { captureGoal, captureLengths, has, overlineWins } from './rule';

const RAYS = 8;

const NO_FIVE = 0;
const FRAGILE_FIVE = 1;
const SAFE_FIVE = 2;

function signOf(ray: i32): i32 {
  return 1 - ((ray & 1) << 1);
}

function along(cell: i32, ray: i32, count: i32): i32 {
  return cell + count * signOf(ray) * stepOf(ray >> 1);
}

function fieldAlong(cell: i32, ray: i32, count: i32): i32 {
  return fieldAt(placeOf(cell, ray >> 1) + count * signOf(ray));
}

function runAlong(cell: i32, ray: i32, side: i32): i32 {
  return runAfter(placeOf(cell, ray >> 1), signOf(ray), side + 1);
}

function preyAlong(cell: i32, ray: i32, side: i32): i32 {
  const length = runAlong(cell, ray, side ^ 1);
  const isTaken = length < 4 && ((captureLengths >> length) & 1) !== 0;
  return isTaken && fieldAlong(cell, ray, length + 1) === side + 1 ? length : 0;
}

/** A bit for each ray on which a stone here would complete a pair between two enemy stones. */
export function wedgedRays(cell: i32, side: i32): i32 {
  const enemy = 2 - side;
  let rays = 0;
  for (let ray = 0; ray < RAYS; ray++) {
    if (fieldAlong(cell, ray, 1) !== side + 1) continue;
    if (fieldAlong(cell, ray, 2) === enemy && fieldAlong(cell, ray, -1) === enemy) rays |= 1 << ray;
  }
  return rays;
}

export function takesLastStones(cell: i32, side: i32): bool {
  let total = capturedBy(side);
  for (let ray = 0; ray < RAYS; ray++) total += preyAlong(cell, ray, side);
  return total >= captureGoal && total > capturedBy(side ^ 1);
}

/** Whether a side's stone on `cell` would take one that lies within four of `point`, along one of its lines. */
export function takesNear(cell: i32, side: i32, point: i32, direction: i32): bool {
  for (let ray = 0; ray < RAYS; ray++) {
    for (let count = preyAlong(cell, ray, side); count > 0; count--) {
      if (abs(placeOf(along(cell, ray, count), direction) - placeOf(point, direction)) <= 4) return true;
    }
  }
  return false;
}

function canBeTaken(stone: i32, side: i32): bool {
  for (let ray = 0; ray < RAYS; ray++) {
    const distance = runAlong(stone, ray, side) + 1;
    if (fieldAlong(stone, ray, distance) !== EMPTY) continue;
    const end = along(stone, ray, distance);
    if (preyAlong(end, ray ^ 1, side ^ 1) === 0) continue;
    if (!has(WEDGE_ILLEGAL) || wedgedRays(end, side ^ 1) === 0) return true;
  }
  return false;
}

function fiveThrough(stone: i32, side: i32): i32 {
  let best = NO_FIVE;
  for (let ray = 0; ray < RAYS; ray += 2) {
    const behind = runAlong(stone, ray ^ 1, side);
    const length = behind + 1 + runAlong(stone, ray, side);
    if (length < 5 || (length > 5 && !overlineWins(side))) continue;
    let fragile = false;
    for (let index = 0; index < length && has(BREAKABLE_FIVE); index++) {
      fragile = fragile || canBeTaken(along(stone, ray, index - behind), side);
    }
    best = max(best, fragile ? FRAGILE_FIVE : SAFE_FIVE);
  }
  return best;
}

function fiveOf(side: i32): i32 {
  let best = NO_FIVE;
  for (let cell = 0; cell < area; cell++) {
    if (stoneAt(cell) === side + 1) best = max(best, fiveThrough(cell, side));
  }
  return best;
}

/** Returns whether it cut an overline down to a winning five. */
function takePrey(cell: i32, side: i32): bool {
  const enemy = side ^ 1;
  let lengths = 0;
  for (let ray = 0; ray < RAYS; ray++) {
    const length = preyAlong(cell, ray, side);
    for (let count = 1; count <= length; count++) changeStone(along(cell, ray, count), enemy);
    addCaptured(side, length);
    lengths |= length << (ray << 1);
  }
  for (let ray = 0; ray < RAYS && !overlineWins(enemy); ray++) {
    for (let count = (lengths >> (ray << 1)) & 3; count > 0; count--) {
      for (let outwards = 0; outwards < RAYS; outwards++) {
        if (runAlong(along(cell, ray, count), outwards, enemy) === 5) return true;
      }
    }
  }
  return false;
}

function vanish(cell: i32, side: i32, rays: i32): void {
  changeStone(cell, side);
  for (let rest = rays; rest !== 0; rest &= rest - 1) changeStone(along(cell, ctz(rest), 1), side);
  addCaptured(side ^ 1, popcnt(rays) + 1);
}

function judge(mover: i32, five: i32): void {
  const lead = capturedBy(0) - capturedBy(1);
  if (five === SAFE_FIVE) frame.winner = mover;
  else if (lead !== 0 && max(capturedBy(0), capturedBy(1)) >= captureGoal) frame.winner = i32(lead < 0);
  else frame.fivePending = five === FRAGILE_FIVE;
}

/** Follows a stone that has just been placed. `flags` are those that its point had. */
export function resolveCaptures(cell: i32, side: i32, flags: i32): void {
  // A line that takes shows no wedge in its pattern.
  const wedged = has(WEDGE_VANISHES) && (flags & (WEDGED | TAKES)) !== 0 ? wedgedRays(cell, side) : 0;
  const uncovered = (flags & TAKES) !== 0 && takePrey(cell, side);
  if (wedged !== 0) vanish(cell, side, wedged);
  judge(side, wedged === 0 && (flags & WINS) !== 0 ? fiveThrough(cell, side) : NO_FIVE);
  const unbroken = frameBefore(frame).fivePending && fiveOf(side ^ 1) !== NO_FIVE;
  if (unbroken || (uncovered && frame.winner === NOBODY)) frame.winner = side ^ 1;
}

/** A loaded position may hold a five that the side to move has to break. */
export function judgeLoadedFive(): void {
  if (has(BREAKABLE_FIVE)) frame.fivePending = fiveOf(frame.side ^ 1) !== NO_FIVE;
}
