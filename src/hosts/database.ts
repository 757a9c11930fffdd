/** A database in a file. SQLite's own locks and write-ahead log let any programs share it. */

import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database, explainSqliteError } from '../database/database.js';
import { prepared } from '../database/prepared.js';
import { checkHeader, HEADER_BYTES, isOurDatabase, looksLikeSqlite } from '../database/schema.js';
import { atPlace, InputError } from '../game/errors.js';
import { FileStore, type StoreOptions } from './file-store.js';
import { checkWritable, explainFileError } from './files.js';
import { statsOf } from './real-paths.js';

export interface DatabaseOptions extends StoreOptions {
  /** Make the file if there is none. */
  readonly create?: boolean;
}

/**
 * To close any descriptor of a file drops all of this process's locks on it. So a file that SQLite has opened is
 * never read past it. Its first connection is held, so that no other file can take its identity.
 */
const opened = new Map<string, FileStore>();

/** There is nothing to close: between transactions the file is whole and free. */
export function openDatabase(path: string, options: DatabaseOptions = {}): Database {
  return opening(path, () => {
    if (options.create && !existsSync(path)) closeSync(openSync(path, 'a'));
    const store = storeAt(path, options);
    try {
      const database = prepared(new Database(store));
      store.useLog();
      return database;
    } catch (error) {
      store.tellIfLogIsNeeded();
      throw error;
    }
  });
}

/** For an import from it. One of an older version stays so. */
export function openSource(path: string): Database {
  return opening(path, () => new Database(storeAt(path, {})));
}

/** Lends a database that is no file, as in an archive, for as long as the items last. */
export function* withDatabase<T>(bytes: Uint8Array, items: (source: Database) => Iterable<T>): Generator<T> {
  checkHeader(bytes);
  const folder = opening('a copy of it', () => mkdtempSync(join(tmpdir(), 'tessera-')));
  const path = join(folder, 'copy.tdb');
  try {
    yield* items(
      opening('a copy of it', () => {
        writeFileSync(path, bytes);
        return new Database(new FileStore('', path));
      }),
    );
  } finally {
    try {
      rmSync(folder, { recursive: true });
    } catch {
      // Windows keeps a file that is still open.
    }
  }
}

export function isSqliteFile(path: string): boolean {
  return isOpen(path) || looksLikeSqlite(headerOf(path));
}

export function isDatabaseFile(path: string): boolean {
  return isOpen(path) || isOurDatabase(headerOf(path));
}

/** Before the work of an export. A manager's commands have no way to say `force`, so they replace no file. */
export async function checkExportPath(path: string, force?: boolean): Promise<void> {
  if (isSqliteFile(path)) throw new InputError(`${path}: it is a database, and an export would destroy it`);
  if (!force && statsOf(path)?.isFile()) throw new InputError(`${path} already exists: name another file`);
  await checkWritable(path);
}

/** Empty for what is no file or cannot be read. Whoever goes on to use it names the cause. */
export function headerOf(path: string): Uint8Array {
  try {
    return statSync(path).isFile() && !isOpen(path) ? readHeader(path) : new Uint8Array();
  } catch {
    return new Uint8Array();
  }
}

function storeAt(path: string, { create, ...options }: DatabaseOptions): FileStore {
  const file = statSync(path);
  if (!file.isFile()) throw new InputError(`${path}: it is not a file`);
  const isNew = create && file.size === 0;
  if (!isNew && !isOpen(path)) atPlace(path, () => checkHeader(readHeader(path)));
  const store = new FileStore(path, path, options);
  if (!isOpen(path)) opened.set(identityOf(path), store);
  return store;
}

function opening<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainSqliteError(explainFileError(error, `cannot open ${name}`), name);
  }
}

function isOpen(path: string): boolean {
  return opened.has(identityOf(path));
}

function identityOf(path: string): string {
  const file = statsOf(path);
  return file ? `${file.dev} ${file.ino}` : '';
}

function readHeader(path: string): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    return header.subarray(0, readSync(descriptor, header));
  } finally {
    closeSync(descriptor);
  }
}
