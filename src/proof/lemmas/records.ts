import { InputError } from '../../game/errors.js';
import { MAX_PAIRS } from './lemma.js';
import type { ZoneLayout } from './row-zone.js';

const PAGE_BITS = 10;
const MAX_BYTES = 8 * 2 ** 30;

/** What is kept of each lemma that holds: its zone and its position. */
export class LemmaRecords {
  count = 0;
  /** Where these lie in a record, in words. The zone comes first. */
  readonly attacks: number;
  readonly attackCount: number;
  readonly defences: number;
  /** How many cells are paired, and then those. */
  readonly pairs: number;
  private readonly length: number;
  private readonly pages: Int32Array[] = [];

  constructor({ length, cellWords }: ZoneLayout) {
    this.attacks = length;
    this.defences = length + cellWords;
    this.attackCount = length + 2 * cellWords;
    this.pairs = this.attackCount + 1;
    this.length = this.pairs + 1 + 2 * MAX_PAIRS;
  }

  pageOf(lemma: number): Int32Array {
    return this.pages[lemma >> PAGE_BITS];
  }

  startOf(lemma: number): number {
    return (lemma & ((1 << PAGE_BITS) - 1)) * this.length;
  }

  /** The number of a new record, which is all zeros. */
  add(): number {
    const lemma = this.count;
    if (4 * this.length * lemma > MAX_BYTES)
      throw new InputError(`the lemmas take more than the limit of ${MAX_BYTES / 2 ** 30} GB of memory`);
    this.pages[lemma >> PAGE_BITS] ??= new Int32Array(this.length << PAGE_BITS);
    return this.count++;
  }
}
