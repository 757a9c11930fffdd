import { isCaptureCode, isQuietCode, PATTERNS_OF_CODE } from '../../eval/codes.js';
import type { Random } from '../../game/random.js';
import { ROW_PATTERNS, STONE_CODE } from '../../kernels/patterns.js';
import type { FloatMemory, Floats, Words } from './float-memory.js';
import { type Learning, Parameters, quantised } from './parameters.js';

/** A code shares a factor with every code that has one of its four patterns, or one of its six pairs. */
const FACTORS_PER_CODE = 10;
const PAIRS_FROM = ROW_PATTERNS;
const FACTORS_PER_PLANE = PAIRS_FROM + ROW_PATTERNS * ROW_PATTERNS;
const STONE_FACTOR = 2 * FACTORS_PER_PLANE;

function factorsOf(code: number): number[] {
  if (code === STONE_CODE) return Array(FACTORS_PER_CODE).fill(STONE_FACTOR);
  const patterns = PATTERNS_OF_CODE[code];
  const pairs = patterns.flatMap((a, index) =>
    patterns.slice(index + 1).map((b) => PAIRS_FROM + a * ROW_PATTERNS + b),
  );
  return [...patterns, ...pairs].map((factor) => factor + (isCaptureCode(code) ? FACTORS_PER_PLANE : 0));
}

export interface TablePlacing {
  readonly codes: number;
  /** The unit of each lane of a row. Their number is a multiple of eight. */
  readonly units: readonly number[];
  /** Where a lane's integer lies in a block of weights, if it has one. */
  at(code: number, lane: number): number | undefined;
  /** Otherwise the rows of quiet codes stay at 0. */
  readonly fitsQuietCodes: boolean;
  readonly shared: Learning;
  readonly own: Learning;
}

/**
 * A row of weights for each code. Most codes are rare, so a row is fitted as a sum: what it started from, the
 * factors that it shares with like codes, and a part of its own. Rows are rounded as the kernels will read them.
 */
export class CodeTable {
  readonly rows: Floats;
  readonly slopes: Floats;
  private readonly width: number;
  private readonly fitted: readonly number[];
  private readonly factors: Words;
  private readonly units: Floats;
  private readonly start: Floats;
  private readonly shared: Parameters;
  private readonly own: Parameters;
  private inUse: readonly number[] = [];

  constructor(
    private readonly memory: FloatMemory,
    private readonly placing: TablePlacing,
    start: Int16Array,
  ) {
    const codes = Array.from({ length: placing.codes }, (_, code) => code);
    const width = placing.units.length;
    this.width = width;
    this.fitted = codes.filter((code) => placing.fitsQuietCodes || !isQuietCode(code));
    this.factors = memory.words(codes.length * FACTORS_PER_CODE);
    this.factors.set(codes.flatMap(factorsOf));
    this.units = memory.floats(width);
    this.units.set(placing.units);
    this.rows = memory.floats(codes.length * width);
    this.start = memory.floats(codes.length * width);
    this.forEachInteger((index, at, unit) => {
      this.start[index] = start[at] / unit;
    });
    this.shared = new Parameters(memory, (STONE_FACTOR + 1) * width, placing.shared);
    this.own = new Parameters(memory, codes.length * width, placing.own);
    this.slopes = this.own.slopes;
  }

  scatter(random: Random, spread: number): void {
    const { values } = this.shared;
    for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * spread;
  }

  /** Brings the rows of some codes up to date, and keeps them so. The others must not be read. */
  use(isUsed: (code: number) => boolean): void {
    this.inUse = this.fitted.filter(isUsed);
    this.compose();
  }

  step(rate: number): void {
    const { width, slopes, shared, factors } = this;
    const { kernels } = this.memory;
    for (const code of this.inUse) {
      const row = slopes.address + 4 * code * width;
      if (kernels.isZero(row, width)) continue;
      const list = factors.address + 2 * code * FACTORS_PER_CODE;
      kernels.scatterRows(row, shared.slopes.address, width, list, FACTORS_PER_CODE);
      this.own.step(rate, code * width, width);
    }
    shared.step(rate);
    this.compose();
  }

  writeTo(block: Int16Array): void {
    this.use(() => true);
    this.forEachInteger((index, at, unit) => {
      block[at] = quantised(this.rows[index], unit);
    });
  }

  private compose(): void {
    const { width, factors, units } = this;
    const { kernels } = this.memory;
    for (const code of this.inUse) {
      const offset = 4 * code * width;
      const row = this.rows.address + offset;
      const list = factors.address + 2 * code * FACTORS_PER_CODE;
      kernels.roundTo(row, this.start.address + offset, units.address, width);
      kernels.addScaled(row, this.own.values.address + offset, 1, width);
      kernels.gatherRows(row, this.shared.values.address, width, list, FACTORS_PER_CODE);
      kernels.roundTo(row, row, units.address, width);
    }
  }

  private forEachInteger(visit: (index: number, at: number, unit: number) => void): void {
    for (const code of this.fitted) {
      for (const [lane, unit] of this.placing.units.entries()) {
        const at = this.placing.at(code, lane);
        if (at !== undefined) visit(code * this.width + lane, at, unit);
      }
    }
  }
}
