import { printable } from '../formats/printable.js';
import { readSgf } from '../formats/sgf/read.js';
import { writeSgf } from '../formats/sgf/write.js';
import { atPlace, InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { type NamedOpening, openingName } from '../game/named-openings.js';
import type { Move, Side, Size } from '../game/types.js';
import { type GameRecord, mainMoves } from '../record/record.js';
import { replayRecord } from '../record/replay.js';
import type { Database } from './database.js';
import { hashOfText } from './hash.js';
import type { Sql, SqlValue } from './store.js';
import { noteVariant, type Variant, variantName } from './variant.js';
import { addVisits, type GameResult, reached, type Visit, visitsOf } from './visits.js';

/** A game that the referee has passed, in the form in which it is written. */
export interface CheckedGame {
  /** The same for the same moves in any orientation, by the same players, in the same round. */
  readonly identity: number;
  readonly variant: string;
  readonly columns: readonly SqlValue[];
  readonly result: GameResult | null;
  readonly sgf: string;
  readonly visits: readonly Visit[];
}

export interface GameFilter {
  /** Games that reached it, in any orientation and move order. */
  readonly position?: Game;
  readonly variant?: Variant;
  readonly opening?: NamedOpening;
  /** Words of a name, in any order and letter case, with or without accents. So is `event`. */
  readonly player?: string;
  /** The side that `player` had. */
  readonly side?: Side;
  readonly event?: string;
  /** The winner, or `draw`, or what `player` did. */
  readonly result?: GameResult | 'black' | 'white' | 'won' | 'lost';
  readonly limit?: number;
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

type Condition = readonly [text: string, ...values: SqlValue[]];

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
    columns: [record.rule.name, black, first, second, event, date, openingName(game), result, ...names],
    result,
    sgf: writeSgf(record).replaceAll('\0', ''),
    visits,
  };
}

/** False if the database has the game already. */
export function addGame(sql: Sql, { identity, variant, columns, result, sgf, visits }: CheckedGame): boolean {
  const [added] = sql.all<{ id: number }>(
    'INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id',
    [identity, variant, ...columns],
  );
  if (!added) return false;
  sql.run('INSERT INTO records VALUES (?, ?)', [added.id, sgf]);
  noteVariant(sql, variant);
  addVisits(sql, added.id, result, visits);
  return true;
}

export function findGames(database: Database, filter: GameFilter = {}): FoundGames {
  return database.transaction((sql) => {
    const [where, ...values] = conditionOf(sql, filter);
    const [{ count }] = sql.all<{ count: number }>(
      `SELECT count(*) AS count FROM games WHERE ${where}`,
      values,
    );
    const rows = sql.all<GameRow>(
      `SELECT id, rule, first, second, event, date, opening, result FROM games
        WHERE ${where} ORDER BY date DESC, id LIMIT ?`,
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
  return database.transaction((sql) => {
    const [where, ...values] = conditionOf(sql, filter);
    return sql
      .all<{ id: number }>(`SELECT id FROM games WHERE ${where} ORDER BY id`, values)
      .map(({ id }) => id);
  });
}

export function gameSgf(database: Database, id: number): string {
  const [row] = database.transaction((sql) =>
    sql.all<{ sgf: string }>('SELECT sgf FROM records WHERE game = ?', [id]),
  );
  if (!row) throw new InputError(`${database.name}: there is no game ${id}`);
  return row.sgf;
}

/** With its notes and variations, as it was imported. */
export function gameRecord(database: Database, id: number): GameRecord {
  const sgf = gameSgf(database, id);
  return atPlace(`${database.name}: the database is damaged: game ${id}`, () => {
    const [read] = readSgf(sgf, {});
    if (!read) throw new InputError('it is not SGF');
    return read();
  });
}

function conditionOf(sql: Sql, filter: GameFilter): Condition {
  const { position, variant, opening, player, side, event, result } = filter;
  const isPersonal = result === 'won' || result === 'lost';
  if (player === undefined && (side || isPersonal))
    throw new InputError(`${side ? 'a side' : `the result "${result}"`} needs a player`);
  const playing = (own: Side, other: Side): Condition =>
    joined('AND', [
      holding(`${own}_folded`, player ?? ''),
      isPersonal && ['result = ?', result === 'won' ? own : other],
    ]);
  return joined('AND', [
    position && reached(sql, position),
    variant && ['variant = ?', variantName(variant)],
    opening && ['opening = ?', opening.name],
    player !== undefined &&
      joined('OR', [
        side !== 'second' && playing('first', 'second'),
        side !== 'first' && playing('second', 'first'),
      ]),
    event !== undefined && holding('event_folded', event),
    result && !isPersonal && endedIn(result),
  ]);
}

function endedIn(result: GameResult | 'black' | 'white'): Condition {
  if (result === 'black') return ['result = black'];
  return result === 'white' ? ["result NOT IN (black, 'draw')"] : ['result = ?', result];
}

/** `instr` has no wildcards, so `%` and `_` are plain text. */
function holding(column: string, words: string): Condition {
  const each = folded(printable(words)).split(/[\s,]+/);
  return joined(
    'AND',
    each.map((word) => [`instr(${column}, ?) > 0`, word]),
  );
}

function joined(operator: 'AND' | 'OR', parts: readonly (Condition | false | undefined)[]): Condition {
  const conditions = parts.filter((part) => !!part);
  const text = conditions.map(([part]) => `(${part})`).join(` ${operator} `);
  return [text || 'TRUE', ...conditions.flatMap(([, ...values]) => values)];
}

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
