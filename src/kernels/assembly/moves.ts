// Lists a ply's moves and ranks them by the policy. A rank is the policy score, then 12 bits of cell.
import { DISTANCE_CLASSES, HISTORY, MAX_CELLS, NO_RANK, RANK_SHIFT, SCRATCH } from '../layout';
import { ATTACKS, CALM, FORCED, LIVE, SIX_IN_A_ROW, TAKES } from '../patterns';
import { DEFENCE, FREE_MOVE, SCORE_COLUMNS, SECOND_STONE } from '../shape';
import { listDefences } from './defences';
import { forSide, frame, moveList } from './frame';
import { coordinatesOf, REACH } from './lines';
import { cachedMatches, newMatches } from './match-cache';
import { writeMatches } from './network';
import * as offsets from './offsets';
import { codesAt } from './points';
import { has, hasCaptures } from './rule';
import { cellIn, collect, setCell } from './scan';
import { CAPTURE_PLANE, ROW_PLANE } from './tables';
import { blockOf } from './weights';

const SCORES_BYTES = SCORE_COLUMNS * 2;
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

/** The address to which a cell's coordinates add, for its distance class from `stone`. */
function distancesFrom(stone: i32): i32 {
  return DISTANCE_CLASSES + NO_OFFSET - coordinatesOf(stone);
}

/** The distance class of a cell from the last stone (`back` is 0) or from the one before. */
export function distanceClass(cell: i32, back: i32): i32 {
  return load<u8>(distancesFrom(back === 0 ? frame.last : frame.beforeLast) + coordinatesOf(cell));
}

export function situation(): i32 {
  if (frame.pressure !== CALM) return DEFENCE;
  return has(SIX_IN_A_ROW) && frame.stonesLeft === 1 ? SECOND_STONE : FREE_MOVE;
}

/** A row of scores, as the mover's or the last stone's, and another as the opponent's or the earlier stone's. */
function pairScore(scores: i32, one: i32, other: i32): i32 {
  return <i32>load<i16>(scores + one * SCORES_BYTES) + load<i16>(scores + other * SCORES_BYTES, 2);
}

function codesScore(scores: i32, codes: i32, side: i32): i32 {
  const turned = rotl(codes, side << 4);
  return pairScore(scores, turned & 0xffff, turned >>> 16);
}

/** Writes the ranks of `count` cells. */
function rankCells(cells: i32, count: i32, matches: i32, ranks: i32): void {
  const side = frame.side;
  const columns = blockOf(side) + (situation() << 2);
  const byCode = columns + offsets.codeScores;
  const byDistance = columns + offsets.distanceScores;
  const history = HISTORY + (((frame.pressure === CALM ? side : 2 + side) * MAX_CELLS) << 1);
  const last = distancesFrom(frame.last);
  const earlier = distancesFrom(frame.beforeLast);
  for (let index = 0; index < count; index++) {
    const cell = cellIn(cells, index);
    let score = codesScore(byCode, codesAt(ROW_PLANE, cell), side);
    if (hasCaptures()) score += codesScore(byCode, codesAt(CAPTURE_PLANE, cell), side);
    score += pairScore(
      byDistance,
      load<u8>(last + coordinatesOf(cell)),
      load<u8>(earlier + coordinatesOf(cell)),
    );
    score += <i32>load<i16>(history + (cell << 1)) + load<i16>(matches + (index << 1));
    store<i32>(ranks + (index << 2), (score << RANK_SHIFT) | cell);
  }
}

export function rankOf(cell: i32): i32 {
  setCell(SCRATCH, 0, cell);
  writeMatches(situation(), SCRATCH, 1, SCRATCH + 2);
  rankCells(SCRATCH, 1, SCRATCH + 2, SCRATCH + 4);
  return load<i32>(SCRATCH + 4);
}

function listMoves(): void {
  if (frame.pressure === FORCED || (frame.pressure !== CALM && (has(SIX_IN_A_ROW) || listDefences()))) return;
  const wanted = hasCaptures() ? LIVE | TAKES | ATTACKS : LIVE;
  frame.pressure = CALM;
  frame.moves = collect(wanted | forSide(wanted, 1), moveList());
}

function matchesOf(list: i32, count: i32): i32 {
  const known = cachedMatches();
  if (known !== 0) return known;
  const matches = newMatches(count);
  writeMatches(situation(), list, count, matches);
  return matches;
}

/** Follows a tactical score of UNDECIDED. Returns how many moves there are; some may be forbidden. */
export function rankMoves(): i32 {
  listMoves();
  const list = moveList();
  const count = frame.moves;
  // An only move needs no opinion, which spares the network.
  if (count > 1) rankCells(list, count, matchesOf(list, count), list + RANKS);
  else store<i32>(list, cellIn(list, 0), RANKS);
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
