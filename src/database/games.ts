import { printable } from '../formats/printable.js';
import { readSgf } from '../formats/sgf/read.js';
import { writeSgf } from '../formats/sgf/write.js';
import { atPlace, InputError } from '../game/errors.js';
import { openingName } from '../game/named-openings.js';
import type { Move, Size } from '../game/types.js';
import { type GameRecord, mainMoves } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import type { Database } from './database.js';
import { conditionOf, folded, type GameFilter, isoDate } from './game-filter.js';
import { hashOfText } from './hash.js';
import type { Sql, SqlValue } from './store.js';
import { noteVariant, variantName } from './variant.js';
import { addVisits, type GameResult, packedVisits, visitsOf } from './visits.js';

/** A game that the referee has passed, in the form in which it is written. */
export interface CheckedGame {
  /** The same for the same moves in any orientation, by the same players, in the same round. */
  readonly identity: number;
  readonly variant: string;
  readonly columns: readonly SqlValue[];
  readonly result: GameResult | null;
  readonly sgf: string;
  /** By `packedVisits`. */
  readonly visits: readonly number[];
}

interface GameRow {
  readonly id: number;
  readonly rule: string;
  readonly first: string;
  readonly second: string;
  readonly event: string;
  readonly date: string;
  readonly opening: string | null;
  /** Null if the record states none and the game has not ended. */
  readonly result: GameResult | null;
}

export interface ListedGame extends GameRow {
  readonly size: Size;
  readonly moves: readonly Move[];
}

export interface FoundGames {
  /** Of all that fit, whatever the limit. */
  readonly count: number;
  /** The latest first. */
  readonly games: readonly ListedGame[];
}

const DEFAULT_GAMES_LISTED = 100;

/** Throws an `InputError` for an illegal move. */
export function checkGame(record: GameRecord): CheckedGame {
  const { game } = replayRecord(record, { keepAfterEnd: true });
  const { players, tags, result: stated } = record.info;
  const outcome = stated ?? game.result;
  const result = outcome ? (outcome.winner ?? 'draw') : null;
  const facts = [players?.first, players?.second, tags?.EV, tags?.DT, tags?.RO];
  const [first, second, event, date, round] = facts.map((text) => printable(text ?? '').trim());
  const names = [first, second, event].map(folded);
  const black = record.rule.colours.first === 'black' ? 'first' : 'second';
  const visits = visitsOf(game);
  const line = visits.map(({ hash }) => hash % 2 ** 30);
  return {
    identity: hashOfText(JSON.stringify([names, date, round, result, visits[0].hash, line])),
    variant: variantName(record),
    columns: [
      record.rule.name,
      black,
      first,
      second,
      event,
      date,
      openingName(game),
      result,
      ...names,
      isoDate(date),
    ],
    result,
    sgf: writeSgf(record).replaceAll('\0', ''),
    visits: packedVisits(visits),
  };
}

/** Each import keeps its own record of a game, as their notes may differ and either may be undone. */
export function addGame(
  sql: Sql,
  { identity, variant, columns, result, sgf, visits }: CheckedGame,
  importId: number,
): { isNewGame: boolean; isNewRecord: boolean } {
  const [known] = sql.all<{ id: number }>('SELECT id FROM games WHERE identity = ?', [identity]);
  const insert = 'INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id';
  const { id } = known ?? sql.all<{ id: number }>(insert, [identity, variant, ...columns])[0];
  const record = [id, importId, sgf];
  const isNewRecord =
    !known || sql.all('SELECT 1 FROM records WHERE game = ? AND import = ? AND sgf = ?', record).length === 0;
  if (isNewRecord) sql.run('INSERT INTO records VALUES (NULL, ?, ?, ?)', record);
  if (!known) {
    noteVariant(sql, variant);
    addVisits(sql, id, result, visits);
  }
  return { isNewGame: !known, isNewRecord };
}

export function findGames(database: Database, filter: GameFilter = {}): FoundGames {
  return database.read((sql) => {
    const [where, ...values] = conditionOf(sql, filter);
    const [{ count }] = sql.all<{ count: number }>(
      `SELECT count(*) AS count FROM games WHERE ${where}`,
      values,
    );
    const rows = sql.all<GameRow>(
      `SELECT id, rule, first, second, event, date, opening, result FROM games
        WHERE ${where} ORDER BY day DESC, id LIMIT ?`,
      [...values, filter.limit ?? DEFAULT_GAMES_LISTED],
    );
    const games = rows.map((row) => {
      const record = gameRecord(database, row.id);
      return { ...row, size: record.size, moves: mainMoves(record) };
    });
    return { count, games };
  });
}

/** In the order of their import. */
export function gameIds(database: Database, filter: GameFilter = {}): number[] {
  return database.read((sql) => {
    const [where, ...values] = conditionOf(sql, filter);
    return sql
      .all<{ id: number }>(`SELECT id FROM games WHERE ${where} ORDER BY id`, values)
      .map(({ id }) => id);
  });
}

export function gameSgf(database: Database, id: number): string {
  const [row] = database.read((sql) =>
    sql.all<{ sgf: string }>('SELECT sgf FROM records WHERE game = ? ORDER BY import, id LIMIT 1', [id]),
  );
  if (!row) throw new InputError(`${database.name}: there is no game ${id}`);
  return row.sgf;
}

/** With its notes and variations, as it was imported. */
export function gameRecord(database: Database, id: number): GameRecord {
  return recordOfSgf(database, id, gameSgf(database, id));
}

export function recordOfSgf({ name }: Database, id: number, sgf: string): GameRecord {
  return atPlace(`${name && `${name}: `}the database is damaged: game ${id}`, () => {
    const [read] = readSgf(sgf, {});
    if (!read) throw new InputError('it is not SGF');
    return read();
  });
}
