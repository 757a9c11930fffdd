/**
 * The table of positions, with a row for each source that speaks of one. It is cut into shelves. The first holds
 * all that our engine found or a person wrote. Imports fill the others in turn, and as the last fits in memory,
 * their speed does not fall as the file grows.
 */

import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import { BLANK_ENTRY, type Entry, entryText, mergeEntries, parseEntry } from './entry.js';
import { nextHashes } from './hash.js';
import { PositionKey } from './key.js';
import type { Sql, SqlValue } from './store.js';
import { noteVariant } from './variant.js';

export interface PositionRow {
  readonly shelf: number;
  readonly hash: number;
  /** In the order of writing. The user's own row has 0. */
  readonly serial: number;
  readonly stones: Uint8Array;
  readonly variant: string;
  readonly entry: string | null;
}

export interface KeyedEntry {
  readonly key: PositionKey;
  readonly entry: Entry;
}

/** Rows are taken back by their import, and those that came with its games also when a game goes. */
export interface Origin {
  readonly importId: number;
  readonly isOfGames: boolean;
}

/** A move that leads to a kept position. Mirror images of one move share its key's hash. */
export interface Child {
  readonly point: Point;
  readonly game: Game;
  readonly key: PositionKey;
}

/** Conditions on the column `shelf`. */
export const OWN_SHELF = 'shelf = 0';
export const ANY_SHELF = 'shelf IN (SELECT id FROM shelves)';
export type Shelves = typeof OWN_SHELF | typeof ANY_SHELF;

const HASHES = 2 ** 53;
/** On average. A hash is the least of eight, so the fullest range holds eight times as many. */
const PAGE_ROWS = 256;
const SHELF_ROWS = 2 ** 18;
const AT_KEY = 'hash = ? AND stones = ? AND variant = ?';
const INSERT = 'INSERT OR REPLACE INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?)';

/** All that the sources say, the user's own word first. Undefined if the position is not kept. */
export function readEntry(sql: Sql, key: PositionKey, shelves: Shelves = ANY_SHELF): Entry | undefined {
  const rows = rowsAt(sql, key, shelves);
  return rows.length > 0 ? mergedRows(rows, key) : undefined;
}

export function mergedRows(rows: readonly Pick<PositionRow, 'entry'>[], key: PositionKey): Entry {
  return rows.map(({ entry }) => parseEntry(entry, key)).reduce(mergeEntries);
}

export function isKept(sql: Sql, key: PositionKey, shelves: Shelves = ANY_SHELF): boolean {
  return sql.all(`SELECT 1 FROM positions WHERE ${shelves} AND ${AT_KEY} LIMIT 1`, valuesOf(key)).length > 0;
}

/** Changes the user's own row, which is made if it is missing. */
export function changeOwnEntry(sql: Sql, key: PositionKey, change: (own: Entry) => Partial<Entry>): void {
  const row = rowsAt(sql, key, OWN_SHELF).find(({ serial }) => serial === 0);
  const own = row ? parseEntry(row.entry, key) : BLANK_ENTRY;
  const text = entryText({ ...own, ...change(own) }, key);
  if (text !== row?.entry) sql.run(INSERT, [0, key.hash, 0, key.stones, key.variant, 0, 0, text]);
  if (!row) noteVariant(sql, key.variant);
}

/** Changes what each source says. */
export function changeEveryEntry(sql: Sql, key: PositionKey, change: (entry: Entry) => Partial<Entry>): void {
  for (const { shelf, serial, entry: text } of rowsAt(sql, key, ANY_SHELF)) {
    const entry = parseEntry(text, key);
    const values = [entryText({ ...entry, ...change(entry) }, key), shelf, serial, ...valuesOf(key)];
    sql.run(`UPDATE positions SET entry = ? WHERE shelf = ? AND serial = ? AND ${AT_KEY}`, values);
  }
}

export function deleteEntries(sql: Sql, key: PositionKey): void {
  const where = `${ANY_SHELF} AND ${AT_KEY}`;
  // Its file is no longer all here, so it must not be passed over if it is imported again.
  sql.run(
    `UPDATE imports SET digest = NULL WHERE id IN (SELECT import FROM positions WHERE ${where})`,
    valuesOf(key),
  );
  sql.run(`DELETE FROM positions WHERE ${where}`, valuesOf(key));
}

/** Adds an import's rows, and counts them. `isOurs`: they hold facts. Those of one position become one. */
export function addEntries(sql: Sql, entries: readonly KeyedEntry[], origin: Origin, isOurs = false): number {
  if (entries.length === 0) return 0;
  const { id: shelf, filled } = shelfFor(sql, isOurs);
  const { importId, isOfGames } = origin;
  const rows = inHashOrder(entries);
  let serial = filled;
  for (const { key, entry } of rows) {
    const { hash, stones, variant } = key;
    sql.run(INSERT, [shelf, hash, ++serial, stones, variant, importId, +isOfGames, entryText(entry, key)]);
  }
  sql.run('INSERT OR REPLACE INTO shelves VALUES (?, ?)', [shelf, serial]);
  for (const variant of new Set(rows.map(({ key }) => key.variant))) noteVariant(sql, variant);
  return rows.length;
}

/** Every legal stone that leads to a position with a kept hash, mirror images included. */
export function readChildren(sql: Sql, game: Game, shelves: Shelves = ANY_SHELF): Child[] {
  const next = game.result ? [] : nextHashes(game);
  const kept = hashesAmong(
    sql,
    next.map(({ hash }) => hash),
    shelves,
  );
  return next.flatMap(({ point, hash }) => {
    const after = kept.has(hash) && !game.whyIllegal(point) && game.play(point);
    return after ? [{ point, game: after, key: PositionKey.of(after) }] : [];
  });
}

export function hashesAmong(sql: Sql, hashes: readonly number[], shelves: Shelves = ANY_SHELF): Set<number> {
  const text = `SELECT DISTINCT hash FROM positions WHERE ${shelves} AND hash IN (SELECT value FROM json_each(?))`;
  const found = new Set(sql.all<{ hash: number }>(text, [JSON.stringify(hashes)]).map(({ hash }) => hash));
  return new Set(hashes.filter((hash) => found.has(hash)));
}

export function countRows(sql: Sql): number {
  return sql.all<{ rows: number }>('SELECT count(*) AS rows FROM positions')[0].rows;
}

/** Cuts all hashes into ranges, of which each holds a page of so many rows. */
export function* hashRanges(rows: number): Generator<[from: number, to: number]> {
  const step = Math.ceil(HASHES / Math.ceil((rows + 1) / PAGE_ROWS));
  for (let from = 0; from < HASHES; from += step) yield [from, from + step];
}

function rowsAt(
  sql: Sql,
  key: PositionKey,
  shelves: Shelves,
): Pick<PositionRow, 'shelf' | 'serial' | 'entry'>[] {
  const text = `SELECT shelf, serial, entry FROM positions WHERE ${shelves} AND ${AT_KEY} ORDER BY shelf, serial`;
  return sql.all(text, valuesOf(key));
}

function valuesOf({ hash, stones, variant }: PositionKey): SqlValue[] {
  return [hash, stones, variant];
}

function shelfFor(sql: Sql, isOurs: boolean): { id: number; filled: number } {
  const [shelf] = sql.all<{ id: number; filled: number }>(
    `SELECT id, filled FROM shelves ORDER BY id ${isOurs ? 'ASC' : 'DESC'} LIMIT 1`,
  );
  return isOurs || (shelf.id > 0 && shelf.filled < SHELF_ROWS) ? shelf : { id: shelf.id + 1, filled: 0 };
}

function inHashOrder(entries: readonly KeyedEntry[]): KeyedEntry[] {
  const rows: KeyedEntry[] = [];
  for (const next of entries.toSorted((a, b) => a.key.hash - b.key.hash)) {
    const last = rows.at(-1);
    if (last?.key.equals(next.key))
      rows[rows.length - 1] = { key: last.key, entry: mergeEntries(last.entry, next.entry) };
    else rows.push(next);
  }
  return rows;
}
