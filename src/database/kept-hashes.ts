import { HashSet } from './hash-set.js';
import { ANY_SHELF, countRows, hashesAmong, hashRanges } from './positions.js';
import type { Sql } from './store.js';

/** Reading this many hashes into memory costs about as much as one question to the file. */
const HASHES_A_QUESTION = 500;

/** Which hashes the table of positions has, for a walk. It asks the file until reading them all is cheaper. */
export class KeptHashes {
  private readonly rows: number;
  private questions = 0;
  private all: HashSet | undefined;

  constructor(private readonly sql: Sql) {
    this.rows = countRows(sql);
  }

  among(hashes: readonly number[]): Set<number> {
    if (!this.all && ++this.questions * HASHES_A_QUESTION > this.rows) this.load();
    const { all } = this;
    if (!all) return hashesAmong(this.sql, hashes);
    return new Set(hashes.filter((hash) => all.has(hash)));
  }

  private load(): void {
    const all = new HashSet(this.rows);
    const text = `SELECT json_group_array(hash) AS list FROM positions WHERE ${ANY_SHELF} AND hash >= ? AND hash < ?`;
    for (const range of hashRanges(this.rows)) {
      const [{ list }] = this.sql.all<{ list: string }>(text, range);
      for (const hash of JSON.parse(list) as number[]) all.add(hash);
    }
    this.all = all;
  }
}
