import { NO_CELL } from '../kernels/layout.js';
import { delayed, isDecided, LIKELY } from './score.js';

export const UPPER = 1;
export const LOWER = 2;
export const EXACT = UPPER | LOWER;

// An entry is four words: the key's halves, each XORed with a word of data, and then those two words.
// So an entry that two threads wrote at once matches no key, and none needs a lock.
const ENTRY = 4;
const BUCKET = 2 * ENTRY;
const SCORES = 2;
const DETAILS = 3;

// The details hold, from the low bits up: 12 of move, 2 of bound, 12 of depth and 6 of age.
const BOUND_SHIFT = 12;
const DEPTH_SHIFT = 14;
const AGE_SHIFT = 26;
const MAX_DEPTH = 4095;
const AGES = 63;
/** The depth that an entry forfeits for each stone played since its search. */
const DEPTH_PER_AGE = 24;

/** The transposition table. `probe` leaves an entry in the public fields; a miss has no move and no bound. */
export class Table {
  move = 0;
  bound = 0;
  depth = 0;
  score = 0;
  evaluation = 0;

  private readonly words: Int32Array;
  private readonly mask: number;
  private age = 0;

  /** The buffer's size is a power of two. */
  constructor(buffer: ArrayBufferLike) {
    this.words = new Int32Array(buffer);
    this.mask = this.words.length - BUCKET;
  }

  clear(): void {
    this.words.fill(0);
  }

  /** Threads agree on the age without talking, because it is the number of stones at their root. */
  startSearch(stones: number): void {
    this.age = stones & AGES;
  }

  probe(keyLow: number, keyHigh: number, ply: number): boolean {
    const { words } = this;
    const bucket = keyLow & this.mask;
    for (let at = bucket; at < bucket + BUCKET; at += ENTRY) {
      const scores = words[at + SCORES];
      const details = words[at + DETAILS];
      if ((words[at] ^ scores) !== keyLow || (words[at + 1] ^ details) !== keyHigh) continue;
      this.move = details & 4095;
      this.bound = (details >> BOUND_SHIFT) & EXACT;
      this.depth = (details >> DEPTH_SHIFT) & MAX_DEPTH;
      this.score = delayed(scores >> 16, ply);
      this.evaluation = (scores << 16) >> 16;
      return true;
    }
    this.move = NO_CELL;
    this.bound = 0;
    return false;
  }

  /** Whether the entry tells on which side of `beta` a search of this depth would end. */
  settles(depth: number, beta: number): boolean {
    const { score } = this;
    if (score >= beta) return (this.bound & LOWER) !== 0 && (this.depth >= depth || score >= LIKELY);
    return (this.bound & UPPER) !== 0 && (this.depth >= depth || score <= -LIKELY);
  }

  /** The entry's score, if its bound shows that to be nearer the truth. */
  sharpened(evaluation: number): number {
    const { score } = this;
    return (this.bound & (score > evaluation ? LOWER : UPPER)) !== 0 && !isDecided(score)
      ? score
      : evaluation;
  }

  /** Whether a search of at least this depth found the entry's move to be worth its score. */
  vouchesForMove(depth: number): boolean {
    return (
      (this.bound & LOWER) !== 0 && this.depth >= depth && this.move !== NO_CELL && !isDecided(this.score)
    );
  }

  /** `score` counts from the node itself. */
  store(
    keyLow: number,
    keyHigh: number,
    move: number,
    bound: number,
    depth: number,
    score: number,
    evaluation: number,
  ): void {
    const { words } = this;
    const at = this.slotFor(keyLow);
    const scores = (score << 16) | (evaluation & 0xffff);
    const kept = Math.min(Math.max(depth, 0), MAX_DEPTH);
    const details = move | (bound << BOUND_SHIFT) | (kept << DEPTH_SHIFT) | (this.age << AGE_SHIFT);
    words[at] = keyLow ^ scores;
    words[at + 1] = keyHigh ^ details;
    words[at + SCORES] = scores;
    words[at + DETAILS] = details;
  }

  private slotFor(keyLow: number): number {
    const { words } = this;
    const first = keyLow & this.mask;
    const second = first + ENTRY;
    if ((words[first] ^ words[first + SCORES]) === keyLow) return first;
    if ((words[second] ^ words[second + SCORES]) === keyLow) return second;
    return this.worth(first) <= this.worth(second) ? first : second;
  }

  private worth(at: number): number {
    const details = this.words[at + DETAILS];
    const staleness = details === 0 ? AGES : (this.age - (details >>> AGE_SHIFT)) & AGES;
    return ((details >> DEPTH_SHIFT) & MAX_DEPTH) - staleness * DEPTH_PER_AGE;
  }
}
