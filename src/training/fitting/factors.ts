// What rows of weights have in common. Rows that share a factor learn from each other's examples.
import { isCaptureCode, PATTERNS_OF_CODE } from '../../eval/codes.js';
import type { FloatKernels } from '../../kernels/floats.js';
import { ROW_PATTERNS, STONE_CODE } from '../../kernels/patterns.js';
import { CODE_ROWS, SEGMENT, SEGMENT_REACH, SEGMENT_ROWS } from '../../kernels/shape.js';

export interface Factors {
  readonly count: number;
  /** Each row's factors by number. All rows have equally many. */
  readonly ofRows: readonly (readonly number[])[];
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
export function codeFactors(codes = CODE_ROWS): Factors {
  return { count: STONE_FACTOR + 1, ofRows: Array.from({ length: codes }, (_, code) => factorsOfCode(code)) };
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
export function segmentFactors(segments: readonly (readonly number[])[]): Factors {
  const numberOf = (fields: readonly number[], start: number): number =>
    packed([...fields.slice(start, start + FIVE), start]);
  const ofRows = segments.map((fields) =>
    Array.from({ length: STARTS }, (_, start) =>
      Math.min(numberOf(fields, start), numberOf(fields.toReversed(), STARTS - 1 - start)),
    ),
  );
  return { count: Math.ceil(STARTS / 2) * 4 ** FIVE, ofRows };
}
