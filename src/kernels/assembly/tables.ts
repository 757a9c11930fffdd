// The lookup tables that lead from a window to its patterns, and from four patterns to a code and flags.
import { CODE_TABLE, FLAG_TABLE, FLAG_TABLE_SIDE, HALVES, PATTERNS } from '../layout';
import {
  CAPTURE_CODES,
  CLOSED_FIVE_FAILS,
  RENJU_BANS,
  ROW_CODES,
  ROW_PATTERNS,
  SIX_IN_A_ROW,
} from '../patterns';
import { CAPTURE_HALVES, captureHalf, capturePattern } from './capture-patterns';
import { fivePattern, NOT_DERIVED } from './five-patterns';
import { captureFlags, fiveFlags, sixFlags } from './flags';
import { isHalf, rowHalf } from './halves';
import { has, overlineWins } from './rule';
import { sixPattern } from './six-patterns';

export const ROW_PLANE = 0;
export const CAPTURE_PLANE = 1;

const TABLE_SIZE = 128 * 128;
const CAPTURE_TABLE = 2 * TABLE_SIZE;

/** Both sides' patterns at the centre of an 11-field window: the first side's, and 16 bits up the second's. */
export function patternsIn(plane: i32, window: i32): i32 {
  const halves = plane << 13;
  const entries =
    load<i32>(halves + ((window & 1023) << 2), HALVES) +
    load<i32>(halves + ((window >>> 10) & (1023 << 2)), HALVES + 4096);
  return <i32>load<u8>(entries & 0xffff, PATTERNS) | ((<i32>load<u8>(entries >>> 16, PATTERNS)) << 16);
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

function deriveRowPatterns(side: i32): void {
  const table = PATTERNS + side * TABLE_SIZE;
  const halves = has(CLOSED_FIVE_FAILS) ? 96 : 64;
  memory.fill(table, <u8>NOT_DERIVED, TABLE_SIZE);
  for (let left = 0; left < halves; left++) {
    for (let right = 0; right < halves; right++) {
      if (!isHalf(left) || !isHalf(right)) continue;
      const pattern = has(SIX_IN_A_ROW) ? sixPattern(left, right) : fivePattern(table, side, left, right);
      store<u8>(table + (left << 7) + right, pattern);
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
