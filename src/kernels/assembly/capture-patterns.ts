// Derives the capture patterns, from what lies on each side of the point.
import {
  ATTACKS_PAIR,
  ATTACKS_PAIRS,
  EXPOSED_PAIR,
  LOOSE_PAIR,
  NO_PAIR,
  TAKES_BOTH_WAYS,
  TAKES_THREE,
  TAKES_TWO,
  WEDGED_PAIR,
} from '../patterns';
import { EMPTY } from './lines';
import { captureLengths } from './rule';

const NOTHING = 0;
const SPACE = 1;
const OWN_THEN_SPACE = 2;
const OWN_THEN_ENEMY = 3;
// From here on the nearest stone is the enemy's.
const ENEMY = 4;
const OPEN_PREY = 5;
const CLOSED_PAIR = 6;
const CLOSED_TRIPLE = 7;
export const CAPTURE_HALVES = 8;

/** `fields` holds five fields, the nearest in the low bits. */
export function captureHalf(fields: i32, side: i32): i32 {
  const own = side + 1;
  const enemy = 2 - side;
  const nearest = fields & 3;
  if (nearest === EMPTY) return SPACE;
  if (nearest === own) {
    const next = (fields >> 2) & 3;
    return next === EMPTY ? OWN_THEN_SPACE : next === enemy ? OWN_THEN_ENEMY : NOTHING;
  }
  if (nearest !== enemy) return NOTHING;
  let run = 1;
  while (((fields >> (run << 1)) & 3) === enemy) run++;
  if (((captureLengths >> run) & 1) === 0) return ENEMY;
  const end = (fields >> (run << 1)) & 3;
  if (end === own) return run === 2 ? CLOSED_PAIR : CLOSED_TRIPLE;
  return end === EMPTY ? OPEN_PREY : ENEMY;
}

function ownPair(partner: i32, behind: i32): i32 {
  if (partner !== OWN_THEN_SPACE && partner !== OWN_THEN_ENEMY) return NO_PAIR;
  if (behind !== SPACE && behind < ENEMY) return NO_PAIR;
  return LOOSE_PAIR + i32(partner === OWN_THEN_ENEMY) + i32(behind >= ENEMY);
}

export function capturePattern(left: i32, right: i32): i32 {
  if (min(left, right) >= CLOSED_PAIR) return TAKES_BOTH_WAYS;
  if (max(left, right) >= CLOSED_PAIR) return max(left, right) === CLOSED_PAIR ? TAKES_TWO : TAKES_THREE;
  const pair = max(ownPair(left, right), ownPair(right, left));
  if (pair === WEDGED_PAIR || pair === EXPOSED_PAIR) return pair;
  if (left === OPEN_PREY || right === OPEN_PREY) return left === right ? ATTACKS_PAIRS : ATTACKS_PAIR;
  return pair;
}
