// Connect6's threats: windows of six that the opponent can fill in one turn, and the stones that block them.
import { MAX_WINDOWS, NO_CELL, THREAT_POINTS, WINDOWS } from '../layout';
import { OPEN_FOUR, SIX_FIVE, WINS } from '../patterns';
import { patternOf } from './flags';
import { forSide, frame } from './frame';
import { placeOf, REACH, stepOf, windowAt } from './lines';
import { addOnce, clearList } from './list';
import { rowPatternsAt } from './points';
import { cellIn, collect } from './scan';

/** The low bit of each of six fields. */
const SIX_FIELDS = 0x555;

/** Each window is kept as its two gaps, which are the same cell if it has only one. */
let windows: i32 = 0;

function addWindowsFrom(gap: i32, direction: i32, attacker: i32): void {
  const fields = windowAt(placeOf(gap, direction));
  for (let start = 0; start <= REACH && windows < MAX_WINDOWS; start++) {
    const six = fields >> (start << 1);
    const gaps = ~(six >> attacker) & SIX_FIELDS;
    const isBlocked = ((six >> (attacker ^ 1)) & SIX_FIELDS) !== 0;
    if (isBlocked || popcnt(gaps) > 2 || ctz(gaps) >> 1 !== REACH - start) continue;
    const lastGap = gap + ((31 - clz(gaps) - ctz(gaps)) >> 1) * stepOf(direction);
    store<i32>(windows++ << 2, gap | (lastGap << 16), WINDOWS);
  }
}

function findWindows(attacker: i32): void {
  windows = 0;
  const count = collect(forSide(OPEN_FOUR | WINS, attacker), THREAT_POINTS);
  for (let index = 0; index < count; index++) {
    const gap = cellIn(THREAT_POINTS, index);
    const patterns = rowPatternsAt(gap, attacker);
    for (let direction = 0; direction < 4; direction++) {
      if (patternOf(patterns, direction) >= SIX_FIVE) addWindowsFrom(gap, direction, attacker);
    }
  }
}

/** The gaps of the first window that holds neither cell, or -1. */
function firstOpenWindow(one: i32, other: i32): i32 {
  for (let index = 0; index < windows; index++) {
    const gaps = load<i32>(index << 2, WINDOWS);
    const low = gaps & 0xffff;
    const high = gaps >> 16;
    if (low !== one && low !== other && high !== one && high !== other) return gaps;
  }
  return -1;
}

/** The fewest stones, one of them on `cell`, that block every window; 3 stands for more than two. */
function blocksWith(cell: i32): i32 {
  const gaps = firstOpenWindow(cell, NO_CELL);
  if (gaps < 0) return 1;
  return firstOpenWindow(cell, gaps & 0xffff) < 0 || firstOpenWindow(cell, gaps >> 16) < 0 ? 2 : 3;
}

/**
 * Returns how many stones the side to move must spend on blocks, and lists those that can come first.
 * Every defence has a stone in the first window, so starting there meets each pair once.
 */
export function listBlocks(): i32 {
  findWindows(frame.side ^ 1);
  clearList();
  let fewest = 3;
  for (let shift = 0; shift <= 16; shift += 16) {
    const gap = (load<i32>(WINDOWS) >> shift) & 0xffff;
    const blocks = blocksWith(gap);
    if (blocks <= frame.stonesLeft) addOnce(gap);
    fewest = min(fewest, blocks);
  }
  return fewest;
}
