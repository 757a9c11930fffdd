import { isCaptureCode, isQuietCode, PATTERNS_OF_CODE } from '../eval/codes.js';
import type { Random } from '../game/random.js';
import { CODES, ROW_PATTERNS } from '../kernels/patterns.js';
import { Parameters } from './parameters.js';
import type { Floats, Vectors } from './vectors.js';

/** A code shares a factor with every code that has one of its four patterns, or one of its six pairs. */
const FACTORS_PER_CODE = 10;
const PAIRS_FROM = ROW_PATTERNS;
const FACTORS_PER_PLANE = PAIRS_FROM + ROW_PATTERNS * ROW_PATTERNS;

function factorsOf(code: number): number[] {
  const patterns = PATTERNS_OF_CODE[code];
  const pairs = patterns.flatMap((a, index) =>
    patterns.slice(index + 1).map((b) => PAIRS_FROM + a * ROW_PATTERNS + b),
  );
  return [...patterns, ...pairs].map((factor) => factor + (isCaptureCode(code) ? FACTORS_PER_PLANE : 0));
}

const FACTORS = Uint16Array.from(PATTERNS_OF_CODE.flatMap((_, code) => factorsOf(code)));

export interface TableShape {
  /** A multiple of eight. */
  readonly width: number;
  /** The value network keeps the rows of quiet codes at 0. */
  readonly fitsQuietCodes: boolean;
  readonly sharedPace: number;
  readonly ownPace: number;
  readonly ownDecay: number;
}

/**
 * A row of weights for each code. Most codes are rare, so a row is fitted as a sum: what it started from, the
 * factors that it shares with like codes, and a part of its own.
 */
export class CodeTable {
  readonly rows: Floats;
  readonly gradient: Floats;
  private readonly start: Float32Array;
  private readonly shared: Parameters;
  private readonly own: Parameters;
  private readonly isFresh = new Uint8Array(CODES);
  private inUse: number[] = [];

  constructor(
    private readonly vectors: Vectors,
    private readonly shape: TableShape,
    start: (code: number, lane: number) => number,
  ) {
    const { width } = shape;
    this.start = Float32Array.from({ length: CODES * width }, (_, at) =>
      start(Math.floor(at / width), at % width),
    );
    this.rows = vectors.allocate(this.start.length);
    this.rows.set(this.start);
    this.shared = new Parameters(vectors, 2 * FACTORS_PER_PLANE * width, shape.sharedPace);
    this.own = new Parameters(vectors, CODES * width, shape.ownPace, shape.ownDecay);
    this.gradient = this.own.gradient;
  }

  scatter(random: Random, spread: number): void {
    const { values } = this.shared;
    for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * spread;
  }

  /** Brings a code's row up to date, and returns where it starts. */
  rowOf(code: number): number {
    if (this.isFresh[code] === 0) this.compose(code);
    return code * this.shape.width;
  }

  step(rate: number): void {
    const { width } = this.shape;
    const { gradient } = this;
    const sharedGradient = this.shared.gradient;
    for (const code of this.inUse) {
      for (let factor = code * FACTORS_PER_CODE; factor < (code + 1) * FACTORS_PER_CODE; factor++) {
        this.vectors.addScaled(sharedGradient, FACTORS[factor] * width, gradient, code * width, 1, width);
      }
    }
    this.shared.step(rate);
    this.own.step(rate);
    this.isFresh.fill(0);
    this.inUse = [];
  }

  private compose(code: number): void {
    const { width, fitsQuietCodes } = this.shape;
    const { rows } = this;
    const shared = this.shared.values;
    const row = code * width;
    this.isFresh[code] = 1;
    if (!fitsQuietCodes && isQuietCode(code)) return;
    this.inUse.push(code);
    for (let at = row; at < row + width; at++) rows[at] = this.start[at] + this.own.values[at];
    for (let factor = code * FACTORS_PER_CODE; factor < (code + 1) * FACTORS_PER_CODE; factor++) {
      this.vectors.addScaled(rows, row, shared, FACTORS[factor] * width, 1, width);
    }
  }
}
