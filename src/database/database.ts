import { atPlace, InputError } from '../game/errors.js';
import { checkSchema, isBlank, pragma } from './schema.js';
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
  private isInTransaction = false;

  /** Refuses a store that is foreign, newer or plainly damaged. `prepared` also makes it ready for use. */
  constructor(private readonly store: Store) {
    this.read((sql) => {
      if (isBlank(sql)) return;
      if (this.name) atPlace(this.name, () => checkSchema(sql));
      else checkSchema(sql);
      if (pragma(sql, 'page_count') * pragma(sql, 'page_size') <= QUICKLY_CHECKED_BYTES) this.check();
    });
  }

  get name(): string {
    return this.store.name;
  }

  /** Reads every page, and refuses a damaged file. */
  check(): void {
    this.read((sql) => {
      if (pragma<string>(sql, 'quick_check(1)') !== 'ok') throw new Error('it is malformed');
    });
  }

  /** `work` sees the file as it was at one moment, and waits for no writer. An inner one joins the outer. */
  read<T>(work: (sql: Sql) => T): T {
    return this.transaction('BEGIN', work);
  }

  /** As `read`, for work that waits on something else, as an export does on its file. Nothing may write meanwhile. */
  async readWhile<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const { store } = this;
    store.exec('BEGIN');
    this.isInTransaction = true;
    try {
      return await work(store);
    } catch (error) {
      throw explainSqliteError(error, this.name);
    } finally {
      this.isInTransaction = false;
      this.rollBack();
    }
  }

  /** Once this returns, all that `work` wrote is kept; if it throws, none is. An inner one joins the outer. */
  write<T>(work: (sql: Sql) => T): T {
    try {
      return this.transaction('BEGIN IMMEDIATE', work);
    } finally {
      if (!this.isInTransaction) this.store.afterWrite?.();
    }
  }

  private transaction<T>(begin: string, work: (sql: Sql) => T): T {
    const { store } = this;
    if (this.isInTransaction) return work(store);
    this.isInTransaction = true;
    try {
      store.exec(begin);
      const result = work(store);
      store.exec('COMMIT');
      return result;
    } catch (error) {
      this.rollBack();
      throw explainSqliteError(error, this.name);
    } finally {
      this.isInTransaction = false;
    }
  }

  private rollBack(): void {
    try {
      this.store.exec('ROLLBACK');
    } catch {
      // After a failure of the disk SQLite has already rolled back.
    }
  }
}

/** A failure of SQLite's as bad input, with its cause in words. Any other error is returned as it is. */
export function explainSqliteError(error: unknown, name: string): unknown {
  if (error instanceof InputError) return error;
  const cause = CAUSES.find(([pattern]) => pattern.test((error as Error).message))?.[1];
  return cause ? new InputError(name ? `${name}: ${cause}` : cause) : error;
}
