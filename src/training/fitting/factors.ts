// What rows of weights have in common. Rows that share a factor learn from each other's examples.
import { isCaptureCode, isQuietCode, PATTERNS_OF_CODE } from '../../eval/codes.js';
import type { FloatKernels } from '../../kernels/floats.js';
import { CODES, ROW_PATTERNS, STONE_CODE } from '../../kernels/patterns.js';
import {
  CODE_ROWS,
  LEVEL_BITS,
  LINK_ROWS,
  SEGMENT,
  SEGMENT_REACH,
  SEGMENT_ROWS,
} from '../../kernels/shape.js';
import type { SharedRows } from '../../network/tensors.js';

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

const WALL = 3;
const FIVE = 5;
/** The places for five in a row within a segment. */
const STARTS = SEGMENT - FIVE + 1;

/** Two bits to a field, the first in the lowest. */
function packed(fields: readonly number[]): number {
  return fields.reduceRight((rest, field) => 4 * rest + field, 0);
}

/** Every way to fill so many points, from the nearest outwards. */
function halvesOf(length: number): number[][] {
  if (length === 0) return [[]];
  const further = halvesOf(length - 1);
  return [...[0, 1, 2].flatMap((field) => further.map((rest) => [field, ...rest])), Array(length).fill(WALL)];
}

/** The fields of each row's segment. */
export function listSegmentRows(kernels: FloatKernels): number[][] {
  const segments: number[][] = Array(SEGMENT_ROWS);
  const halves = halvesOf(SEGMENT_REACH);
  for (const [index, after] of halves.entries()) {
    for (const before of halves.slice(index)) {
      for (const centre of [0, 1, 2]) {
        const fields = [...before.toReversed(), centre, ...after];
        segments[kernels.segmentRow(packed(fields))] = fields;
      }
    }
  }
  return segments;
}

export function holdsStone(fields: readonly number[]): boolean {
  return fields.some((field) => field % WALL !== 0);
}

/** A segment shares a factor with every one that has the same five points in a row through its centre. */
function segmentFactors(segments: readonly (readonly number[])[]): Factors {
  const numberOf = (fields: readonly number[], start: number): number =>
    packed([...fields.slice(start, start + FIVE), start]);
  const factorsOf = (fields: readonly number[]): number[] =>
    Array.from({ length: STARTS }, (_, start) =>
      Math.min(numberOf(fields, start), numberOf(fields.toReversed(), STARTS - 1 - start)),
    );
  const entries = segments.flatMap((fields, row) =>
    holdsStone(fields) ? [[row, ...factorsOf(fields)]] : [],
  );
  return { count: Math.ceil(STARTS / 2) * 4 ** FIVE, entries };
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

export function factorsAmong(rows: SharedRows, kernels: FloatKernels): Factors {
  const factors = known.get(rows) ?? listFactors(rows, kernels);
  known.set(rows, factors);
  return factors;
}

/** The rows of empty ground are not fitted, so that one network serves every size of board. */
function listFactors(rows: SharedRows, kernels: FloatKernels): Factors {
  if (rows === 'segments') return segmentFactors(listSegmentRows(kernels));
  if (rows === 'links') return linkFactors();
  const codes = [...Array(CODE_ROWS).keys()];
  return codeFactors(rows === 'codes' ? codes.slice(0, CODES) : codes.filter((code) => !isQuietCode(code)));
}
