/** All that the database asks of a host's SQLite binding. */

export type SqlValue = number | string | Uint8Array | null;

/** Users' text goes in `values` and never in `text`. A failure is thrown with SQLite's own message. */
export interface Sql {
  exec(text: string): void;
  run(text: string, values?: readonly SqlValue[]): void;
  all<Row>(text: string, values?: readonly SqlValue[]): Row[];
}

export interface Store extends Sql {
  /** What messages call the file. Empty if the caller names it. */
  readonly name: string;
  /** Is called when a transaction that writes has ended, well or not. */
  afterWrite?(): void;
}
