// What rows of weights have in common. Rows that share a factor learn from each other's examples.
import { isCaptureCode, isQuietCode, PATTERNS_OF_CODE } from '../../eval/codes.js';
import { CODES, ROW_PATTERNS, STONE_CODE } from '../../kernels/patterns.js';
import {
  CODE_ROWS,
  LEVEL_BITS,
  LINK_ROWS,
  LONG_SEGMENT,
  RAY_ROWS,
  RAY_STEPS,
  SHORT_SEGMENT,
  SHORT_SEGMENT_ROWS,
} from '../../kernels/shape.js';
import type { SharedRows } from '../../network/tensors.js';
import { holdsStone, innerRows, packed, type Segment, segmentsOf } from './segment-rows.js';

export interface Factors {
  readonly count: number;
  /** For each row that is fitted: its number, then those of its factors. All have equally many. */
  readonly entries: readonly (readonly number[])[];
}

const FACTORS_PER_CODE = 10;
const PAIRS_FROM = ROW_PATTERNS;
const FACTORS_PER_PLANE = PAIRS_FROM + ROW_PATTERNS * ROW_PATTERNS;
const STONE_FACTOR = 2 * FACTORS_PER_PLANE;

function factorsOfCode(code: number): number[] {
  if (code === STONE_CODE) return Array(FACTORS_PER_CODE).fill(STONE_FACTOR);
  const patterns = PATTERNS_OF_CODE[code];
  const pairs = patterns.flatMap((a, index) =>
    patterns.slice(index + 1).map((b) => PAIRS_FROM + a * ROW_PATTERNS + b),
  );
  return [...patterns, ...pairs].map((factor) => factor + (isCaptureCode(code) ? FACTORS_PER_PLANE : 0));
}

/** A code shares a factor with every code that has one of its four patterns, or one of its six pairs. */
function codeFactors(codes: readonly number[]): Factors {
  return { count: STONE_FACTOR + 1, entries: codes.map((code) => [code, ...factorsOfCode(code)]) };
}

const FIVE = 5;

/** A segment shares a factor with every one that has the same five points in a row through its centre. */
function segmentFactors(length: number): Factors {
  const starts = length - FIVE + 1;
  const numberOf = (segment: Segment, start: number): number =>
    packed([...segment.slice(start, start + FIVE), start]);
  const factorsOf = (segment: Segment): number[] =>
    Array.from({ length: starts }, (_, start) =>
      Math.min(numberOf(segment, start), numberOf(segment.toReversed(), starts - 1 - start)),
    );
  const entries = segmentsOf(length).flatMap((segment, row) =>
    holdsStone(segment) ? [[row, ...factorsOf(segment)]] : [],
  );
  return { count: Math.ceil(starts / 2) * 4 ** FIVE, entries };
}

/** A long one also shares one with those that have the same short segment in their middle. */
function longSegmentFactors(): Factors {
  const { count, entries } = segmentFactors(LONG_SEGMENT);
  const inner = innerRows();
  return {
    count: count + SHORT_SEGMENT_ROWS,
    entries: entries.map((entry) => [...entry, count + inner[entry[0]]]),
  };
}

/** At each step, all gates share a factor, and so do those that have one side's pattern in common. */
function rayFactors(): Factors {
  const entries = Array.from({ length: RAY_ROWS }, (_, row) => {
    const gate = Math.floor(row / RAY_STEPS);
    const kinds = [0, 1 + Math.floor(gate / ROW_PATTERNS), 1 + ROW_PATTERNS + (gate % ROW_PATTERNS)];
    return [row, ...kinds.map((kind) => kind * RAY_STEPS + (row % RAY_STEPS))];
  });
  return { count: (1 + 2 * ROW_PATTERNS) * RAY_STEPS, entries };
}

/** What a link's two stones make: a closed three, an open one, a four or a five. */
const PAIR_KINDS = [0, 0, 1, 1, 2, 2, 2, 3];

/** A link shares a factor with every one of its side that is alike in one of five ways. */
function linkFactors(): Factors {
  const levels = 1 << LEVEL_BITS;
  const entries = Array.from({ length: LINK_ROWS }, (_, row) => {
    const [enemy, far, pair, near, side] = [0, 1, 2, 3, 4].map(
      (field) => (row >> (field * LEVEL_BITS)) % levels,
    );
    const kind = PAIR_KINDS[pair];
    const ways = [
      [0, near, pair],
      [kind, near, far],
      [0, pair, far],
      [0, pair, enemy],
      [kind, far, enemy],
    ];
    const numberOf = (fields: number[], way: number): number =>
      fields.reduce((number, field) => number * levels + field, 2 * way + side);
    return [row, ...ways.map(numberOf)];
  });
  return { count: 2 * 5 * levels ** 3, entries };
}

const known = new Map<SharedRows, Factors>();

export function factorsAmong(rows: SharedRows): Factors {
  const factors = known.get(rows) ?? listFactors(rows);
  known.set(rows, factors);
  return factors;
}

/** The rows of empty ground are not fitted, so that one network serves every size of board. */
function listFactors(rows: SharedRows): Factors {
  if (rows === 'segments') return segmentFactors(SHORT_SEGMENT);
  if (rows === 'longSegments') return longSegmentFactors();
  if (rows === 'rays') return rayFactors();
  if (rows === 'links') return linkFactors();
  const codes = [...Array(CODE_ROWS).keys()];
  return codeFactors(rows === 'codes' ? codes.slice(0, CODES) : codes.filter((code) => !isQuietCode(code)));
}
