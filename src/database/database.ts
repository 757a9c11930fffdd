import { atPlace, InputError } from '../game/errors.js';
import { checkSchema, createTables, isBlank, pragma } from './schema.js';
import type { Sql, Store } from './store.js';

/** A file up to this size is read through for damage whenever it is opened. */
const QUICKLY_CHECKED_BYTES = 16 * 2 ** 20;

/** SQLite's messages, which every binding passes on, and ours for the same faults. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/malformed|corrupt|no such (table|column)|unsupported file format/, 'the database is damaged'],
  [/not a database/, 'the database is damaged: its header cannot be read'],
  [/disk is full|disk I\/O error/, 'the disk is full or failing; all that was kept before is safe'],
  [/readonly|unable to open/, 'the database cannot be written: permission denied'],
  [/is locked/, 'the database is busy: another process is using it'],
];

/** A player's games and kept analysis. The other files of this folder hold the questions that it answers. */
export class Database {
  /** The connection of the transaction that is running. */
  private sql: Sql | undefined;

  /** Gives a blank store its tables, and refuses one that is foreign, newer or plainly damaged. */
  constructor(private readonly store: Store) {
    this.transaction((sql) => {
      if (isBlank(sql)) createTables(sql);
      atPlace(this.name, () => checkSchema(sql));
      if (pragma(sql, 'page_count') * pragma(sql, 'page_size') <= QUICKLY_CHECKED_BYTES) this.check();
    });
  }

  get name(): string {
    return this.store.name;
  }

  /** Reads every page, and refuses a damaged file. */
  check(): void {
    if (this.transaction((sql) => pragma<string>(sql, 'quick_check(1)')) !== 'ok')
      throw new InputError(`${this.name}: the database is damaged`);
  }

  /** Once this returns, all that `work` wrote is kept; if it throws, none is. An inner one joins the outer. */
  transaction<T>(work: (sql: Sql) => T): T {
    if (this.sql) return work(this.sql);
    try {
      return this.store.use((sql) => this.commitOrRollBack(sql, work));
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = CAUSES.find(([pattern]) => pattern.test((error as Error).message))?.[1];
      throw cause ? new InputError(`${this.name}: ${cause}`) : error;
    }
  }

  private commitOrRollBack<T>(sql: Sql, work: (sql: Sql) => T): T {
    sql.exec('BEGIN');
    this.sql = sql;
    try {
      const result = work(sql);
      sql.exec('COMMIT');
      return result;
    } catch (error) {
      try {
        sql.exec('ROLLBACK');
      } catch {
        // After a failure of the disk SQLite has already rolled back.
      }
      throw error;
    } finally {
      this.sql = undefined;
    }
  }
}
