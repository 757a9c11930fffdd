import { InputError } from '../game/errors.js';
import { refuseNewer } from '../record/versions.js';
import type { Sql } from './store.js';

/** `Tsra`, in the place that SQLite keeps for an application's mark. */
const APPLICATION_ID = 0x54737261;
export const VERSION = 2;

const SQLITE_SIGNATURE = 'SQLite format 3\0';
export const HEADER_BYTES = 100;
const VERSION_OFFSET = 60;
const APPLICATION_ID_OFFSET = 68;

const GAME_TABLES = `
  CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    identity INTEGER NOT NULL UNIQUE,
    variant TEXT NOT NULL,
    rule TEXT NOT NULL,
    black TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    opening TEXT,
    result TEXT,
    first_folded TEXT NOT NULL,
    second_folded TEXT NOT NULL,
    event_folded TEXT NOT NULL,
    day TEXT NOT NULL
  );
  CREATE INDEX games_by_variant ON games (variant);
  CREATE TABLE visits (
    shelf INTEGER NOT NULL,
    hash INTEGER NOT NULL,
    move INTEGER NOT NULL,
    result INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (shelf, hash, move, result, game)
  ) WITHOUT ROWID;
  CREATE TABLE totals (
    hash INTEGER NOT NULL,
    move INTEGER NOT NULL,
    result INTEGER NOT NULL,
    shelf INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (hash, move, result, shelf)
  ) WITHOUT ROWID;
  CREATE TABLE variants (variant TEXT PRIMARY KEY) WITHOUT ROWID;`;

/** All that says where something came from. `positions.ts`, `conclusions.ts` and `imports.ts` explain them. */
export const SOURCE_TABLES = `
  CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file TEXT NOT NULL,
    digest INTEGER UNIQUE,
    positions INTEGER NOT NULL DEFAULT 0,
    noted INTEGER NOT NULL DEFAULT 0,
    done INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT FALSE
  );
  CREATE TABLE records (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    import INTEGER NOT NULL,
    sgf TEXT NOT NULL
  );
  CREATE INDEX records_by_game ON records (game, import);
  CREATE INDEX records_by_import ON records (import);
  CREATE TABLE shelves (id INTEGER PRIMARY KEY, filled INTEGER NOT NULL);
  INSERT INTO shelves VALUES (0, 0);
  CREATE TABLE positions (
    shelf INTEGER NOT NULL,
    hash INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    stones BLOB NOT NULL,
    variant TEXT NOT NULL,
    import INTEGER NOT NULL,
    of_games INTEGER NOT NULL,
    entry TEXT,
    PRIMARY KEY (shelf, hash, serial, stones)
  ) WITHOUT ROWID;
  CREATE TABLE conclusions (
    hash INTEGER NOT NULL,
    stones BLOB NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (hash, stones)
  ) WITHOUT ROWID;
  CREATE TABLE captures (child INTEGER NOT NULL, parent INTEGER NOT NULL, PRIMARY KEY (child, parent)) WITHOUT ROWID;`;

export function isBlank(sql: Sql): boolean {
  return pragma(sql, 'application_id') === 0 && pragma(sql, 'schema_version') === 0;
}

export function createTables(sql: Sql): void {
  sql.exec(GAME_TABLES + SOURCE_TABLES);
  markVersion(sql);
}

export function markVersion(sql: Sql): void {
  sql.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${VERSION}`);
}

export function checkSchema(sql: Sql): void {
  checkMarks(pragma(sql, 'application_id'), pragma(sql, 'user_version'));
}

export function looksLikeSqlite(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, SQLITE_SIGNATURE.length)) === SQLITE_SIGNATURE;
}

export function isOurDatabase(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const hasHeader = looksLikeSqlite(bytes) && bytes.length >= HEADER_BYTES;
  return hasHeader && view.getInt32(APPLICATION_ID_OFFSET) === APPLICATION_ID;
}

/** As `checkSchema`, from a file's first bytes: SQLite may write to a file that it only opens. */
export function checkHeader(header: Uint8Array): void {
  if (!looksLikeSqlite(header)) throw new InputError('it is not a Tessera database');
  if (header.length < HEADER_BYTES) throw new InputError('the database is damaged: it is cut short');
  const view = new DataView(header.buffer, header.byteOffset);
  checkMarks(view.getInt32(APPLICATION_ID_OFFSET), view.getInt32(VERSION_OFFSET));
}

function checkMarks(application: number, version: number): void {
  if (application !== APPLICATION_ID) throw new InputError("it is another program's SQLite database");
  refuseNewer('a database', version, VERSION);
  if (version < 1) throw new InputError('the database is damaged: it states no version');
}

export function pragma<Value = number>(sql: Sql, name: string): Value {
  return Object.values(sql.all<Record<string, Value>>(`PRAGMA ${name}`)[0])[0];
}
