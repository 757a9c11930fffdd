/** All that another of our databases holds, of either version. It is only read. */

import type { Database } from './database.js';
import { type Entry, parseEntry } from './entry.js';
import { recordOfSgf } from './games.js';
import { type Item, reportingFaults } from './item.js';
import { keyOfRow, type PositionKey } from './key.js';
import { oldPages } from './migration.js';
import type { PositionRow } from './positions.js';
import { pragma } from './schema.js';
import type { SqlValue } from './store.js';
import { itemsOfGame } from './tree-items.js';

const PAGE_ROWS = 4096;

export function* itemsOfDatabase(source: Database): Generator<Item> {
  const select = <Row>(text: string, values: SqlValue[]): Row[] =>
    source.read((sql) => sql.all<Row>(text, values));
  const page = `SELECT rowid AS id, game, sgf FROM records WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE_ROWS}`;
  type Row = { id: number; game: number; sgf: string };
  for (
    let rows = select<Row>(page, [0]);
    rows.length > 0;
    rows = select<Row>(page, [rows[rows.length - 1].id])
  )
    for (const { game, sgf } of rows)
      yield* reportingFaults('', () => itemsOfGame(recordOfSgf(source, game, sgf)));

  if (source.read((sql) => pragma(sql, 'user_version')) > 1) return yield* positionsOf(select);
  for (const positions of oldPages(select, 'positions')) {
    for (const { key, entry, found } of positions) {
      const { facts } = found;
      yield { kind: facts.length > 0 ? 'finding' : 'position', key, entry: { ...entry, facts } };
    }
  }
}

/** Those that came with games have come with them again. */
function* positionsOf(select: (text: string, values: SqlValue[]) => PositionRow[]): Generator<Item> {
  const page = `SELECT * FROM positions WHERE (shelf, hash, serial, stones) > (?, ?, ?, ?) AND NOT of_games
    ORDER BY shelf, hash, serial, stones LIMIT ${PAGE_ROWS}`;
  for (let rows = select(page, [-1, 0, 0, '']); rows.length > 0; ) {
    for (const row of rows) {
      const key = keyOfRow(row);
      yield { kind: row.shelf === 0 ? 'finding' : 'position', key, entry: fromElsewhere(row, key) };
    }
    const { shelf, hash, serial, stones } = rows[rows.length - 1];
    rows = select(page, [shelf, hash, serial, stones]);
  }
}

function fromElsewhere({ entry: text }: PositionRow, key: PositionKey): Entry {
  const entry = parseEntry(text, key);
  return entry.claim ? { ...entry, claim: { ...entry.claim, source: 'file' } } : entry;
}
