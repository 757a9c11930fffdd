/**
 * A database in a file, through SQLite built as WebAssembly. That build has no locks of the system's, so
 * the file is open only during a transaction, under a lock of ours. It uses a write-ahead log, because the
 * binding never plays back the other kind of journal after a crash.
 */

import {
  closeSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import sqlite from 'node-sqlite3-wasm';
import { Database } from '../database/database.js';
import { checkHeader, HEADER_BYTES, looksLikeSqlite, pragma } from '../database/schema.js';
import type { Sql, SqlValue, Store } from '../database/store.js';
import { atPlace, InputError } from '../game/errors.js';
import { releaseLock, takeLock } from './file-lock.js';
import { explainFileError, writeFileAtomically } from './files.js';
import { statsOf } from './real-paths.js';

export interface DatabaseOptions {
  /** Make the file if there is none. */
  readonly create?: boolean;
  /** How long to wait for another process before saying that the file is busy. */
  readonly patienceMs?: number;
}

const PATIENCE_MS = 10_000;
const CACHE_KB = 16_000;

/** There is nothing to close: between transactions the file is whole and free. */
export function openDatabase(
  path: string,
  { create, patienceMs = PATIENCE_MS }: DatabaseOptions = {},
): Database {
  try {
    if (create) closeSync(openSync(path, 'a'));
    const file = realpathSync(path);
    if (!statSync(file).isFile()) throw new InputError(`${path}: it is not a file`);
    if (statSync(file).size === 0 && create) withLock(path, file, patienceMs, () => fillIfEmpty(path, file));
    atPlace(path, () => checkHeader(headerOf(file)));
    return new Database({
      name: path,
      use: (work) => withLock(path, file, patienceMs, () => withConnection(file, work)),
    });
  } catch (error) {
    throw explainFileError(error, `cannot open ${path}`);
  }
}

export function isSqliteFile(path: string): boolean {
  try {
    return statSync(path).isFile() && looksLikeSqlite(headerOf(path));
  } catch {
    // Whoever goes on to read or write it names the cause.
    return false;
  }
}

/** A manager's commands have no way to say `force`, so they replace no file. */
export async function writeExport(
  path: string,
  content: string | Uint8Array,
  force?: boolean,
): Promise<void> {
  if (isSqliteFile(path)) throw new InputError(`${path}: it is a database, and an export would destroy it`);
  if (!force && statsOf(path)?.isFile()) throw new InputError(`${path} already exists: name another file`);
  await writeFileAtomically(path, content);
}

export function headerOf(file: string): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    return header.subarray(0, readSync(descriptor, header));
  } finally {
    closeSync(descriptor);
  }
}

/** The tables are made in another file, so that this one is either empty or whole. */
function fillIfEmpty(name: string, file: string): void {
  if (statSync(file).size > 0) return;
  const draft = `${file}.new`;
  const remove = (...paths: string[]): void => {
    for (const path of paths) rmSync(path, { force: true });
  };
  try {
    remove(draft, `${draft}-wal`, `${file}-wal`);
    writeFileSync(draft, '', { mode: statSync(file).mode });
    const store: Store = { name, use: (work) => withConnection(draft, work) };
    new Database(store);
    renameSync(draft, file);
  } finally {
    remove(draft, `${draft}-wal`);
  }
}

function withLock<T>(name: string, file: string, patienceMs: number, work: () => T): T {
  const folder = `${file}.users`;
  try {
    const holder = takeLock(folder, patienceMs);
    if (holder) {
      const advice = `if that process has ended, delete the folder ${folder}`;
      throw new InputError(`${name}: the database is busy: process ${holder} is using it (${advice})`);
    }
    return work();
  } catch (error) {
    throw explainFileError(error, `cannot use ${name}`);
  } finally {
    releaseLock(folder);
  }
}

function withConnection<T>(file: string, work: (sql: Sql) => T): T {
  // The binding's own lock. We hold ours, so this one was left by a crash.
  rmSync(`${file}.lock`, { recursive: true, force: true });
  const connection = new sqlite.Database(file);
  const statements = new Map<string, sqlite.Statement>();
  const prepared = (text: string): sqlite.Statement => {
    const statement = statements.get(text) ?? connection.prepare(text);
    statements.set(text, statement);
    return statement;
  };
  const sql: Sql = {
    exec: (text) => connection.exec(text),
    run: (text, values) => void prepared(text).run(values as SqlValue[]),
    all: <Row>(text: string, values?: readonly SqlValue[]) =>
      prepared(text).all(values as SqlValue[]) as Row[],
  };
  try {
    // Without shared memory, a log needs the exclusive mode.
    sql.exec(`PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -${CACHE_KB}`);
    if (pragma<string>(sql, 'journal_mode') !== 'wal')
      sql.exec('PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL');
    return work(sql);
  } finally {
    for (const statement of statements.values()) finalize(statement);
    connection.close();
  }
}

function finalize(statement: sqlite.Statement): void {
  try {
    statement.finalize();
  } catch {
    // It only repeats the statement's last error, which has been thrown already.
  }
}
