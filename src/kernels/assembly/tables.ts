// The lookup tables that lead from a window to its patterns, and from four patterns to a code and flags.
import { CODE_TABLE, FLAG_TABLE, FLAG_TABLE_SIDE, HALVES, PAIR_TABLE, PATTERNS } from '../layout';
import {
  CAPTURE_CODES,
  CLOSED_FIVE_FAILS,
  CLOSED_FOUR,
  CLOSED_THREE,
  OPEN_THREE,
  RENJU_BANS,
  ROW_CODES,
  ROW_PATTERNS,
  SIX_FIVE,
  SIX_FOUR,
  SIX_IN_A_ROW,
  WINNING_ROW,
} from '../patterns';
import { LINK_REACH } from '../shape';
import { CAPTURE_HALVES, captureHalf, capturePattern } from './capture-patterns';
import { fivePattern, NOT_DERIVED } from './five-patterns';
import { captureFlags, fiveFlags, sixFlags } from './flags';
import { isFree, isHalf, rowHalf, withStone } from './halves';
import { has, overlineWins } from './rule';
import { sixPattern } from './six-patterns';

export const ROW_PLANE = 0;
export const CAPTURE_PLANE = 1;

const TABLE_SIZE = 128 * 128;
const CAPTURE_TABLE = 2 * TABLE_SIZE;

/** Marks the pairs of a centre that makes a threat on their own line: their other point may be its answer. */
export const ANSWER = 16;

/** Where both sides' pairs of halves in an 11-field window are looked up: the first side's, and 16 bits up the second's. */
function entriesOf(plane: i32, window: i32): i32 {
  const halves = plane << 13;
  return (
    load<i32>(halves + ((window & 1023) << 2), HALVES) +
    load<i32>(halves + ((window >>> 10) & (1023 << 2)), HALVES + 4096)
  );
}

/** Both sides' patterns at the centre of the window, in the same order. */
export function patternsIn(plane: i32, window: i32): i32 {
  const entries = entriesOf(plane, window);
  return <i32>load<u8>(entries & 0xffff, PATTERNS) | ((<i32>load<u8>(entries >>> 16, PATTERNS)) << 16);
}

/** For each point within a link's reach of the centre: the pattern of a side's stones on both, or 0 if they are not linked. */
export function pairsIn(window: i32, side: i32): v128 {
  return v128.load8x8_u(((entriesOf(ROW_PLANE, window) >>> (side << 4)) & 0xffff) << 3, PAIR_TABLE);
}

export function codeOf(plane: i32, patterns: i32): i32 {
  return <i32>load<u16>(patterns << 1, CODE_TABLE) + plane * ROW_CODES;
}

/** The byte of flags for the code's own plane. */
export function flagsOf(code: i32, side: i32): i32 {
  return load<u8>(code + side * FLAG_TABLE_SIDE, FLAG_TABLE);
}

function sidesDiffer(): bool {
  return has(RENJU_BANS) || overlineWins(0) !== overlineWins(1);
}

function storeHalves(plane: i32, fields: i32, first: i32, second: i32): void {
  let mirrored = 0;
  for (let index = 0; index < 5; index++) mirrored |= ((fields >> (index << 1)) & 3) << (8 - (index << 1));
  const firstTable = plane === CAPTURE_PLANE ? CAPTURE_TABLE : 0;
  const secondTable = plane === ROW_PLANE && sidesDiffer() ? TABLE_SIZE : firstTable;
  const asLeft = (firstTable + (first << 7)) | ((secondTable + (second << 7)) << 16);
  store<i32>((plane << 13) + (mirrored << 2), asLeft, HALVES);
  store<i32>((plane << 13) + (fields << 2), first | (second << 16), HALVES + 4096);
}

function deriveHalves(): void {
  const enemyMatters = has(CLOSED_FIVE_FAILS);
  for (let fields = 0; fields < 1024; fields++) {
    storeHalves(ROW_PLANE, fields, rowHalf(fields, 0, enemyMatters), rowHalf(fields, 1, enemyMatters));
    storeHalves(CAPTURE_PLANE, fields, captureHalf(fields, 0), captureHalf(fields, 1));
  }
}

/** What a second stone must make of a pattern for the two to be linked. */
function leastLinked(pattern: i32): i32 {
  if (has(SIX_IN_A_ROW)) return pattern < SIX_FOUR ? SIX_FOUR : SIX_FIVE;
  return pattern < CLOSED_THREE ? CLOSED_THREE : pattern < CLOSED_FOUR ? CLOSED_FOUR : WINNING_ROW;
}

function storePairs(table: i32, left: i32, right: i32): void {
  const entry = table + (left << 7) + right;
  const pattern = <i32>load<u8>(entry);
  for (let index = 0; index < 2 * LINK_REACH; index++) {
    const offset = index + (index >> 2) - LINK_REACH;
    const both = table + (withStone(left, -offset) << 7) + withStone(right, offset);
    const pair = isFree(left, right, offset) ? <i32>load<u8>(both) : 0;
    const marked = pair | (pattern >= OPEN_THREE ? ANSWER : 0);
    store<u8>(((entry - PATTERNS) << 3) + index, pair >= leastLinked(pattern) ? marked : 0, PAIR_TABLE);
  }
}

function deriveRowPatterns(side: i32): void {
  const table = PATTERNS + side * TABLE_SIZE;
  const halves = has(CLOSED_FIVE_FAILS) ? 96 : 64;
  memory.fill(table, <u8>NOT_DERIVED, TABLE_SIZE);
  // A further stone makes a half's number greater, so its patterns are there when its pairs ask for them.
  for (let left = halves - 1; left >= 0; left--) {
    for (let right = halves - 1; right >= 0; right--) {
      if (!isHalf(left) || !isHalf(right)) continue;
      const pattern = has(SIX_IN_A_ROW) ? sixPattern(left, right) : fivePattern(table, side, left, right);
      store<u8>(table + (left << 7) + right, pattern);
      storePairs(table, left, right);
    }
  }
}

function deriveCapturePatterns(): void {
  for (let left = 0; left < CAPTURE_HALVES; left++) {
    for (let right = 0; right < CAPTURE_HALVES; right++) {
      store<u8>(CAPTURE_TABLE + (left << 7) + right, capturePattern(left, right), PATTERNS);
    }
  }
}

function storeFlags(code: i32, patterns: i32): void {
  for (let side = 0; side < 2; side++) {
    const entry = side * FLAG_TABLE_SIDE + code;
    store<u8>(entry, has(SIX_IN_A_ROW) ? sixFlags(patterns) : fiveFlags(patterns, side), FLAG_TABLE);
    if (code < CAPTURE_CODES) store<u8>(entry + ROW_CODES, captureFlags(patterns) >> 16, FLAG_TABLE);
  }
}

/** Gives `code` to every order of the patterns that remain in `rest`, after those in `chosen`. */
function storeCode(code: i32, chosen: i32, rest: i32, remaining: i32): void {
  if (remaining === 0) store<u16>(chosen << 1, code, CODE_TABLE);
  for (let shift = 0; shift < remaining << 2; shift += 4) {
    const others = (rest & ((1 << shift) - 1)) | ((rest >> (shift + 4)) << shift);
    storeCode(code, (chosen << 4) | ((rest >> shift) & 15), others, remaining - 1);
  }
}

function deriveCodes(): void {
  let code = 0;
  for (let a = 0; a < ROW_PATTERNS; a++) {
    for (let b = 0; b <= a; b++) {
      for (let c = 0; c <= b; c++) {
        for (let d = 0; d <= c; d++) {
          const patterns = (a << 12) | (b << 8) | (c << 4) | d;
          if (codeOf(ROW_PLANE, patterns) !== code) storeCode(code, 0, patterns, 4);
          storeFlags(code++, patterns);
        }
      }
    }
  }
}

export function deriveTables(): void {
  deriveHalves();
  deriveRowPatterns(0);
  if (sidesDiffer()) deriveRowPatterns(1);
  deriveCapturePatterns();
  deriveCodes();
}
