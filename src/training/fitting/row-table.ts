import type { Random } from '../../game/random.js';
import type { Factors } from './factors.js';
import type { FloatMemory, Floats, Words } from './float-memory.js';
import { type Learning, Parameters, quantised } from './parameters.js';

export interface TablePlacing {
  readonly factors: Factors;
  /** The unit of each lane of a row. Their number is a multiple of eight. */
  readonly units: readonly number[];
  /** Where a lane's integer lies in a block of weights, if it has one. */
  at(index: number, lane: number): number | undefined;
  /** The other rows stay at 0. */
  isFitted(index: number): boolean;
  readonly shared: Learning;
  readonly own: Learning;
}

/**
 * A row of weights for each code or segment. Most are rare, so a row is fitted as a sum: what it started from, the
 * factors that it shares with like ones, and a part of its own. Rows are rounded as the kernels will read them.
 */
export class RowTable {
  readonly rows: Floats;
  readonly slopes: Floats;
  private readonly width: number;
  private readonly factorsPerRow: number;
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
    const { ofRows, count } = placing.factors;
    const width = placing.units.length;
    this.width = width;
    this.factorsPerRow = ofRows[0].length;
    this.fitted = [...ofRows.keys()].filter(placing.isFitted);
    this.factors = memory.words(ofRows.length * this.factorsPerRow);
    this.factors.set(ofRows.flat());
    this.units = memory.floats(width);
    this.units.set(placing.units);
    this.rows = memory.floats(ofRows.length * width);
    this.start = memory.floats(ofRows.length * width);
    this.forEachInteger((float, at, unit) => {
      this.start[float] = start[at] / unit;
    });
    this.shared = new Parameters(memory, count * width, placing.shared);
    this.own = new Parameters(memory, ofRows.length * width, placing.own);
    this.slopes = this.own.slopes;
  }

  scatter(random: Random, spread: number): void {
    const { values } = this.shared;
    for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * spread;
  }

  /** Brings the rows that `seen` marks, or all, up to date, and keeps them so. The others must not be read. */
  use(seen?: Uint8Array): void {
    this.inUse = this.fitted.filter((index) => seen?.[index] !== 0);
    this.compose();
  }

  step(rate: number): void {
    const { width, slopes, shared, factors, factorsPerRow } = this;
    const { kernels } = this.memory;
    for (const index of this.inUse) {
      const row = slopes.address + 4 * index * width;
      if (kernels.isZero(row, width)) continue;
      const list = factors.address + 2 * index * factorsPerRow;
      kernels.scatterRows(row, shared.slopes.address, width, list, factorsPerRow);
      this.own.step(rate, index * width, width);
    }
    shared.step(rate);
    this.compose();
  }

  writeTo(block: Int16Array): void {
    this.use();
    this.forEachInteger((float, at, unit) => {
      block[at] = quantised(this.rows[float], unit);
    });
  }

  private compose(): void {
    const { width, factors, factorsPerRow, units } = this;
    const { kernels } = this.memory;
    for (const index of this.inUse) {
      const offset = 4 * index * width;
      const row = this.rows.address + offset;
      const list = factors.address + 2 * index * factorsPerRow;
      kernels.roundTo(row, this.start.address + offset, units.address, width);
      kernels.addScaled(row, this.own.values.address + offset, 1, width);
      kernels.gatherRows(row, this.shared.values.address, width, list, factorsPerRow);
      kernels.roundTo(row, row, units.address, width);
    }
  }

  private forEachInteger(visit: (float: number, at: number, unit: number) => void): void {
    for (const index of this.fitted) {
      for (const [lane, unit] of this.placing.units.entries()) {
        const at = this.placing.at(index, lane);
        if (at !== undefined) visit(index * this.width + lane, at, unit);
      }
    }
  }
}
