import type { Database as Connection, SqlJsStatic, Statement } from 'sql.js';
import type { SqlValue, Store } from '../../database/store.js';

const JOURNAL_BYTES = [18, 20] as const;
const ROLLBACK_JOURNAL = 1;

/** A SQLite file in memory, through sql.js. It takes over the bytes that it is given. */
export class MemoryStore implements Store {
  private readonly connection: Connection;
  private readonly statements = new Map<string, Statement>();

  constructor(
    readonly name: string,
    sqlite: SqlJsStatic,
    bytes: Uint8Array,
  ) {
    // A file in memory can have no write-ahead log, which the header of the shell's files asks for.
    this.connection = new sqlite.Database(bytes.fill(ROLLBACK_JOURNAL, ...JOURNAL_BYTES));
  }

  exec(text: string): void {
    this.connection.exec(text);
  }

  run(text: string, values: readonly SqlValue[] = []): void {
    this.all(text, values);
  }

  all<Row>(text: string, values: readonly SqlValue[] = []): Row[] {
    const statement = this.statements.get(text) ?? this.connection.prepare(text);
    this.statements.set(text, statement);
    const rows: Row[] = [];
    try {
      statement.bind([...values]);
      while (statement.step()) rows.push(statement.getAsObject() as Row);
    } finally {
      statement.reset();
    }
    return rows;
  }

  /** A copy of the file. To make it, sql.js frees every statement. */
  bytes(): Uint8Array {
    this.statements.clear();
    return this.connection.export();
  }

  close(): void {
    this.connection.close();
  }
}
