/** The table of imports. Each is a unit: it is whole or marked as unfinished, and can be undone. */

import type { Database } from './database.js';
import type { Sql } from './store.js';

export interface Import {
  readonly id: number;
  readonly file: string;
  /** Those that no earlier import holds. */
  readonly games: number;
  readonly positions: number;
  readonly finished: boolean;
}

export interface OpenImport {
  readonly id: number;
  /** So many of its files' positions, in the order of reading, are kept already. */
  readonly done: number;
}

/** The same content, known by its `digest`, goes on with the import that it began. */
export function beginImport(sql: Sql, file: string, digest: number | null): OpenImport {
  const [begun] = sql.all<OpenImport>('SELECT id, done FROM imports WHERE digest = ?', [digest]);
  const insert = 'INSERT INTO imports (file, digest) VALUES (?, ?) RETURNING id, done';
  return begun ?? sql.all<OpenImport>(insert, [file.replaceAll('\0', ''), digest])[0];
}

/** One that gave nothing is forgotten. */
export function finishImport(sql: Sql, id: number): void {
  sql.run('UPDATE imports SET finished = TRUE WHERE id = ?', [id]);
  sql.run(
    `DELETE FROM imports WHERE id = ?1 AND positions = 0 AND NOT EXISTS (SELECT 1 FROM records WHERE import = ?1)`,
    [id],
  );
}

export function isImported(database: Database, digest: number | null): boolean {
  return database.read(
    (sql) => sql.all('SELECT 1 FROM imports WHERE digest = ? AND finished', [digest]).length > 0,
  );
}

/** The earliest first. */
export function listImports(database: Database): Import[] {
  const firstHolders = 'SELECT min(import) AS id FROM records GROUP BY game';
  const text = `SELECT id, file, coalesce(games, 0) AS games, positions + noted AS positions, finished FROM imports
    LEFT JOIN (SELECT id, count(*) AS games FROM (${firstHolders}) GROUP BY id) USING (id) ORDER BY id`;
  return database.read((sql) => sql.all<Import>(text)).map((row) => ({ ...row, finished: !!row.finished }));
}

/** Those that were interrupted, or are still running. */
export function unfinishedImports(database: Database): Pick<Import, 'id' | 'file'>[] {
  return database.read((sql) => sql.all('SELECT id, file FROM imports WHERE NOT finished'));
}
