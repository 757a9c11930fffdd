const FREE = -1;
const MOST_FILLED = 0.75;

/** Open addressing, as a `Set` of millions takes several times the memory, and holds no more than 2^24. */
export class HashSet {
  size = 0;
  private slots: Float64Array;

  constructor(expected = 8) {
    this.slots = new Float64Array(2 ** Math.ceil(Math.log2(expected / MOST_FILLED + 2))).fill(FREE);
  }

  has(hash: number): boolean {
    return this.slots[this.slotOf(hash)] === hash;
  }

  add(hash: number): void {
    const slot = this.slotOf(hash);
    if (this.slots[slot] === hash) return;
    this.slots[slot] = hash;
    if (++this.size > MOST_FILLED * this.slots.length) this.grow();
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(2 * old.length).fill(FREE);
    for (const hash of old) if (hash !== FREE) this.slots[this.slotOf(hash)] = hash;
  }

  /** Where the hash is, or would go. */
  private slotOf(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    while (slots[slot] !== hash && slots[slot] !== FREE) slot = (slot + 1) & mask;
    return slot;
  }
}
