const LOW = 0;
const HIGH = 1;
/** The number of the solve that wrote the entry, then its rank in the low bits. */
const STAMP = 2;
const FIRST = 3;
const SECOND = 4;
const ENTRY_WORDS = 5;
const WAYS = 4;
const BUCKET_WORDS = WAYS * ENTRY_WORDS;
const RANK_BITS = 6;
const LAST_SOLVE = 2 ** (31 - RANK_BITS) - 1;

export const MISSING = -1;

/**
 * Two numbers for each 64-bit key, in a fixed amount of memory. A full bucket drops its entry of lowest rank.
 * Keys that differ only in their high word share a bucket, so several facts about a position lie together.
 */
export class SolverTable {
  private readonly words: Int32Array;
  private readonly buckets: number;
  private solve = 1;

  constructor(bytes: number) {
    this.buckets = Math.max(1, Math.floor(bytes / (4 * BUCKET_WORDS)));
    this.words = new Int32Array(this.buckets * BUCKET_WORDS);
  }

  clear(): void {
    if (this.solve === LAST_SOLVE) this.words.fill(0);
    this.solve = (this.solve % LAST_SOLVE) + 1;
  }

  /** The entry for a key, or MISSING. It holds until the next `store`. */
  find(low: number, high: number): number {
    const { words } = this;
    const bucket = this.bucketOf(low);
    for (let entry = bucket; entry < bucket + BUCKET_WORDS; entry += ENTRY_WORDS) {
      if (words[entry + STAMP] >> RANK_BITS !== this.solve) break;
      if (words[entry + HIGH] === high && words[entry + LOW] === low) return entry;
    }
    return MISSING;
  }

  first(entry: number): number {
    return this.words[entry + FIRST];
  }

  second(entry: number): number {
    return this.words[entry + SECOND];
  }

  /** `rank`, from 0 to 63, says how much the entry is worth keeping. */
  store(low: number, high: number, first: number, second: number, rank: number): void {
    const { words } = this;
    const bucket = this.bucketOf(low);
    let chosen = bucket;
    for (let entry = bucket; entry < bucket + BUCKET_WORDS; entry += ENTRY_WORDS) {
      const isFree = words[entry + STAMP] >> RANK_BITS !== this.solve;
      if (isFree || (words[entry + HIGH] === high && words[entry + LOW] === low)) {
        chosen = entry;
        break;
      }
      if (words[entry + STAMP] < words[chosen + STAMP]) chosen = entry;
    }
    words[chosen + LOW] = low;
    words[chosen + HIGH] = high;
    words[chosen + STAMP] = (this.solve << RANK_BITS) | rank;
    words[chosen + FIRST] = first;
    words[chosen + SECOND] = second;
  }

  private bucketOf(low: number): number {
    return ((low & 0x3fffffff) % this.buckets) * BUCKET_WORDS;
  }
}

/** From 0 to 32: the logarithm of the nodes that a fact took to find. */
export function rankOfWork(nodes: number): number {
  return 32 - Math.clz32(nodes);
}
