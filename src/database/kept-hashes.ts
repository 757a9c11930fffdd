import { ANY_SHELF, countRows, hashesAmong, hashRanges } from './positions.js';
import type { Sql } from './store.js';

/** Reading this many hashes into memory costs about as much as one question to the file. */
const HASHES_A_QUESTION = 500;

/** Which hashes the table of positions has, for a walk. It asks the file until reading them all is cheaper. */
export class KeptHashes {
  private readonly rows: number;
  private questions = 0;
  /** Open addressing, as a `Set` of millions takes several times the memory. A free slot is -1. */
  private slots: Float64Array | undefined;

  constructor(private readonly sql: Sql) {
    this.rows = countRows(sql);
  }

  among(hashes: readonly number[]): Set<number> {
    if (!this.slots && ++this.questions * HASHES_A_QUESTION > this.rows) this.load();
    const { slots } = this;
    if (!slots) return hashesAmong(this.sql, hashes);
    return new Set(hashes.filter((hash) => slots[slotOf(slots, hash)] === hash));
  }

  private load(): void {
    const slots = new Float64Array(2 ** Math.ceil(Math.log2(1.5 * this.rows + 2))).fill(-1);
    const text = `SELECT json_group_array(hash) AS list FROM positions WHERE ${ANY_SHELF} AND hash >= ? AND hash < ?`;
    for (const range of hashRanges(this.rows)) {
      const [{ list }] = this.sql.all<{ list: string }>(text, range);
      for (const hash of JSON.parse(list) as number[]) slots[slotOf(slots, hash)] = hash;
    }
    this.slots = slots;
  }
}

/** Where the hash is, or would go. */
function slotOf(slots: Float64Array, hash: number): number {
  const mask = slots.length - 1;
  let slot = hash & mask;
  while (slots[slot] !== hash && slots[slot] !== -1) slot = (slot + 1) & mask;
  return slot;
}
