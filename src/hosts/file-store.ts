import { realpathSync } from 'node:fs';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import type { SqlValue, Store } from '../database/store.js';
import { statsOf } from './real-paths.js';

export interface StoreOptions {
  /** How long a writer waits for another before saying that the file is busy. */
  readonly patienceMs?: number;
  /** Hears that the file is not whole without its log. */
  readonly onLogNeeded?: (message: string) => void;
}

const PATIENCE_MS = 30_000;
/** Room for a shelf of positions. */
const CACHE_KB = 48_000;

/** A connection to a SQLite file, which lasts as long as the process needs it. */
export class FileStore implements Store {
  private readonly connection: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();
  private readonly log: string;
  private readonly patienceMs: number;

  constructor(
    readonly name: string,
    path: string,
    private readonly options: StoreOptions = {},
  ) {
    const file = realpathSync(path);
    this.log = `${file}-wal`;
    this.patienceMs = options.patienceMs ?? PATIENCE_MS;
    this.connection = new DatabaseSync(file, { timeout: this.patienceMs });
    this.exec(`PRAGMA cache_size = -${CACHE_KB}`);
  }

  exec(text: string): void {
    this.connection.exec(text);
  }

  run(text: string, values: readonly SqlValue[] = []): void {
    this.prepared(text).run(...values);
  }

  all<Row>(text: string, values: readonly SqlValue[] = []): Row[] {
    return this.prepared(text).all(...values) as Row[];
  }

  /** With a log, readers never wait for a writer. It also takes in what a crash has left there. */
  useLog(): void {
    try {
      this.exec('PRAGMA journal_mode = WAL');
    } catch {
      // A file that cannot be written now can still be read.
    }
    this.afterWrite();
  }

  /** Moves the log into the file, so that a copy is whole. Where a reader is in the way, a later call does. */
  afterWrite(): void {
    if (!this.hasLog) return;
    try {
      this.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      this.tellIfLogIsNeeded();
    } finally {
      this.exec(`PRAGMA busy_timeout = ${this.patienceMs}`);
    }
  }

  tellIfLogIsNeeded(): void {
    const advice = 'copy both, or open it again when the disk has room';
    if (this.hasLog) this.options.onLogNeeded?.(`${this.name} still needs ${this.name}-wal: ${advice}`);
  }

  private get hasLog(): boolean {
    return !!statsOf(this.log)?.size;
  }

  private prepared(text: string): StatementSyncInstance {
    let statement = this.statements.get(text);
    if (!statement) {
      statement = this.connection.prepare(text);
      this.statements.set(text, statement);
    }
    return statement;
  }
}
