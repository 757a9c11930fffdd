export const END = -1;

const BUCKET_BITS = 22;
const [KEY, TAG, NEXT, ENTRY_WORDS] = [0, 1, 2, 3];

/** Entries that are numbered in order, in a linked list for each key. Keys may share a list. */
export class Chains {
  private count = 0;
  /** The first entry plus one, so that memory which is never written is never touched. */
  private readonly heads = new Int32Array(2 ** BUCKET_BITS);
  private entries = new Int32Array(1024 * ENTRY_WORDS);

  /** The `tag` is the caller's own. */
  add(key: number, tag: number): void {
    const at = this.count * ENTRY_WORDS;
    if (at === this.entries.length) {
      const grown = new Int32Array(2 * at);
      grown.set(this.entries);
      this.entries = grown;
    }
    this.entries[at + KEY] = key;
    this.entries[at + TAG] = tag;
    this.putFirst(this.count++);
  }

  first(key: number): number {
    return this.heads[bucketOf(key)] - 1;
  }

  next(entry: number): number {
    return this.entries[entry * ENTRY_WORDS + NEXT];
  }

  keyOf(entry: number): number {
    return this.entries[entry * ENTRY_WORDS + KEY];
  }

  tagOf(entry: number): number {
    return this.entries[entry * ENTRY_WORDS + TAG];
  }

  moveToFront(entry: number, previous: number): void {
    this.unlink(entry, previous);
    this.putFirst(entry);
  }

  private putFirst(entry: number): void {
    this.entries[entry * ENTRY_WORDS + NEXT] = this.first(this.keyOf(entry));
    this.heads[bucketOf(this.keyOf(entry))] = entry + 1;
  }

  private unlink(entry: number, previous: number): void {
    if (previous === END) this.heads[bucketOf(this.keyOf(entry))] = this.next(entry) + 1;
    else this.entries[previous * ENTRY_WORDS + NEXT] = this.next(entry);
  }
}

function bucketOf(key: number): number {
  return key & (2 ** BUCKET_BITS - 1);
}
