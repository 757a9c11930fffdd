// Lists a ply's moves and ranks them by the policy. A rank is the policy score, then 12 bits of cell.
import { DISTANCE_CLASSES, HISTORY, MAX_CELLS, NO_CELL, NO_RANK, RANK_SHIFT } from '../layout';
import { ATTACKS, CALM, FORCED, LIVE, SIX_IN_A_ROW, TAKES } from '../patterns';
import {
  DEFENCE,
  EARLIER_DISTANCE_AT,
  ENEMY_CODE_AT,
  FREE_MOVE,
  LAST_DISTANCE_AT,
  OWN_CODE_AT,
  POLICY_AT,
  POLICY_SIZE,
  SECOND_STONE,
} from '../shape';
import { listDefences } from './defences';
import { forSide, frame, moveList } from './frame';
import { coordinatesOf, REACH } from './lines';
import { blockOf } from './network';
import { codesAt } from './points';
import { has, hasCaptures } from './rule';
import { cellIn, collect } from './scan';
import { CAPTURE_PLANE, ROW_PLANE } from './tables';

const RANKS = MAX_CELLS * 2;
/** Where an offset of nothing lies in DISTANCE_CLASSES. Class 0 is anything out of reach. */
const NO_OFFSET = 64 * 128 + 64;

export function deriveDistanceClasses(): void {
  for (let dy = -REACH; dy <= REACH; dy++) {
    for (let dx = -REACH; dx <= REACH; dx++) {
      const far = max(abs(dx), abs(dy));
      store<u8>(
        NO_OFFSET + dy * 128 + dx,
        ((far * (far + 1)) >> 1) + min(abs(dx), abs(dy)),
        DISTANCE_CLASSES,
      );
    }
  }
}

/** The distance class of a cell from the last stone (`back` is 0) or from the one before. */
export function distanceClass(cell: i32, back: i32): i32 {
  const from = back === 0 ? frame.last : frame.beforeLast;
  return from === NO_CELL
    ? 0
    : load<u8>(NO_OFFSET + coordinatesOf(cell) - coordinatesOf(from), DISTANCE_CLASSES);
}

export function situation(): i32 {
  if (frame.pressure !== CALM) return DEFENCE;
  return has(SIX_IN_A_ROW) && frame.stonesLeft === 1 ? SECOND_STONE : FREE_MOVE;
}

function codesScore(policy: i32, codes: i32, side: i32): i32 {
  const turned = rotl(codes, side << 4);
  return (
    <i32>load<i16>(policy + ((turned & 0xffff) << 1), OWN_CODE_AT << 1) +
    load<i16>(policy + ((turned >>> 16) << 1), ENEMY_CODE_AT << 1)
  );
}

function policyOf(side: i32): i32 {
  return blockOf(side) + ((POLICY_AT + situation() * POLICY_SIZE) << 1);
}

function rankIn(policy: i32, cell: i32, side: i32): i32 {
  let score = codesScore(policy, codesAt(ROW_PLANE, cell), side);
  if (hasCaptures()) score += codesScore(policy, codesAt(CAPTURE_PLANE, cell), side);
  score += load<i16>(policy + (distanceClass(cell, 0) << 1), LAST_DISTANCE_AT << 1);
  score += load<i16>(policy + (distanceClass(cell, 1) << 1), EARLIER_DISTANCE_AT << 1);
  score += load<i16>((side * MAX_CELLS + cell) << 1, HISTORY);
  return (score << RANK_SHIFT) | cell;
}

export function rankOf(cell: i32): i32 {
  return rankIn(policyOf(frame.side), cell, frame.side);
}

function listMoves(): void {
  if (frame.pressure === FORCED || (frame.pressure !== CALM && (has(SIX_IN_A_ROW) || listDefences()))) return;
  const wanted = hasCaptures() ? LIVE | TAKES | ATTACKS : LIVE;
  frame.pressure = CALM;
  frame.moves = collect(wanted | forSide(wanted, 1), moveList());
}

/** Follows a verdict of UNDECIDED. Returns how many moves there are; some may be forbidden. */
export function rankMoves(): i32 {
  listMoves();
  const side = frame.side;
  const policy = policyOf(side);
  const list = moveList();
  const count = frame.moves;
  for (let index = 0; index < count; index++) {
    store<i32>(list + (index << 2), rankIn(policy, cellIn(list, index), side), RANKS);
  }
  v128.store(list + (count << 2), i32x4.splat(NO_RANK), RANKS);
  return count;
}

/** The best rank below `limit`, or NO_RANK. Most nodes ask for very few, so nothing is sorted. */
export function rankBelow(limit: i32): i32 {
  const list = moveList();
  const limits = i32x4.splat(limit);
  // As unsigned numbers, the differences of lower ranks are the largest.
  let best = i32x4.splat(NO_RANK - limit);
  for (let at = list, end = list + (frame.moves << 2); at < end; at += 16) {
    best = i32x4.max_u(best, i32x4.sub(v128.load(at, RANKS), limits));
  }
  best = i32x4.max_u(best, i32x4.shuffle(best, best, 2, 3, 0, 1));
  best = i32x4.max_u(best, i32x4.shuffle(best, best, 1, 0, 3, 2));
  return i32x4.extract_lane(best, 0) + limit;
}
