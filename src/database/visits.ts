/** The index from a position to the games that reached it, each with its next move and its result. */

import type { Game } from '../game/game.js';
import { transform } from '../game/symmetry.js';
import type { Move, Side } from '../game/types.js';
import { codeOf, StonesHash } from './hash.js';
import { PositionKey } from './key.js';
import type { Sql, SqlValue } from './store.js';

export type GameResult = Side | 'draw';

export interface Visit {
  readonly hash: number;
  /** A stored point, or one of the two codes below. */
  readonly move: number;
}

/** So many games went on with this move, or ended here, and had this result. */
export interface VisitCount {
  readonly move: Move | null;
  readonly result: GameResult | null;
  readonly games: number;
}

/** On the table of games, with its values. */
export type Condition = readonly [text: string, ...values: SqlValue[]];

const PASS = -1;
const NO_MOVE = -2;
const RESULTS = [null, 'first', 'second', 'draw'] as const;

/**
 * The index is cut into shelves of 4,096 games. An import writes only to the last, which fits in memory,
 * so its speed does not fall as the file grows. A query looks once on each shelf.
 */
const SHELF_BITS = 12;
/** When a shelf is full, each position with this many visits on it gets totals, so no query counts more. */
const MANY_VISITS = 32;
/** Rows go in by fixed numbers at a time, as a call into SQLite costs more than a row. */
const ROWS_AT_ONCE = [16, 4, 1];

/** From the end of the game back to its start. */
export function visitsOf(end: Game): Visit[] {
  const stones = new StonesHash(end, end.toSetup());
  // Two passes end in the position that they began in.
  const visits = end.result?.reason === 'passes' ? [] : [{ hash: stones.hash(end), move: NO_MOVE }];
  for (let game = end; game.previous && game.lastMove; game = game.previous) {
    stones.toggleMove(game);
    const { lastMove, previous, size } = game;
    const move = lastMove === 'pass' ? PASS : codeOf(transform(lastMove, stones.symmetry, size));
    visits.push({ hash: stones.hash(previous), move });
  }
  return visits;
}

/** Each hash and then its move. A batch of games lives long, and as objects would keep the collector busy. */
export function packedVisits(visits: readonly Visit[]): number[] {
  const packed: number[] = [];
  for (const { hash, move } of visits) packed.push(hash, move);
  return packed;
}

const INSERTS = ROWS_AT_ONCE.map((count) => {
  const rows = Array.from({ length: count }, (_, row) => `(?1, ?${4 + 2 * row}, ?${5 + 2 * row}, ?2, ?3)`);
  return { count, text: `INSERT OR IGNORE INTO visits VALUES ${rows.join(', ')}` };
});

const ADD_TOTALS = `INSERT INTO totals SELECT hash, move, result, shelf, count(*) FROM visits
  WHERE shelf = ?1 AND hash IN (SELECT hash FROM visits WHERE shelf = ?1 GROUP BY hash HAVING count(*) >= ${MANY_VISITS})
  GROUP BY hash, move, result`;

const COUNTS = `SELECT move, result, sum(games) AS games FROM totals WHERE hash = ?1 GROUP BY move, result
  UNION ALL SELECT move, result, count(*) FROM visits
  WHERE shelf IN (SELECT value FROM json_each(?2) EXCEPT SELECT shelf FROM totals WHERE hash = ?1) AND hash = ?1
  GROUP BY move, result`;

export function addVisits(
  sql: Sql,
  game: number,
  result: GameResult | null,
  packed: readonly number[],
): void {
  const head = [game >> SHELF_BITS, RESULTS.indexOf(result), game];
  let done = 0;
  for (const { count, text } of INSERTS) {
    for (; packed.length - done >= 2 * count; done += 2 * count)
      sql.run(text, head.concat(packed.slice(done, done + 2 * count)));
  }
  if ((game + 1) >> SHELF_BITS > game >> SHELF_BITS) sql.run(ADD_TOTALS, [game >> SHELF_BITS]);
}

/** For games that are gone from their table. */
export function removeVisits(sql: Sql, games: readonly number[]): void {
  if (games.length === 0) return;
  const open = (lastGame(sql) + 1) >> SHELF_BITS;
  sql.run('DELETE FROM totals WHERE shelf >= ?', [open]);
  for (const shelf of new Set(games.map((game) => game >> SHELF_BITS))) {
    sql.run('DELETE FROM visits WHERE shelf = ? AND game NOT IN (SELECT id FROM games)', [shelf]);
    sql.run('DELETE FROM totals WHERE shelf = ?', [shelf]);
    if (shelf < open) sql.run(ADD_TOTALS, [shelf]);
  }
}

/** Of the games that meet a condition on their table. */
export function visitCountsAmong(sql: Sql, key: PositionKey, [where, ...values]: Condition): VisitCount[] {
  const text = `SELECT move, result, count(*) AS games FROM visits
    WHERE shelf IN (SELECT value FROM json_each(?)) AND hash = ? AND +game IN (SELECT id FROM games WHERE ${where})
    GROUP BY move, result`;
  return decoded(sql.all(text, [JSON.stringify(shelves(sql)), key.hash, ...values]), key);
}

/** A move and a result may come twice: from the totals, and from the shelves that have none. */
export function visitCounts(sql: Sql, key: PositionKey): VisitCount[] {
  return decoded(sql.all(COUNTS, [key.hash, JSON.stringify(shelves(sql))]), key);
}

function decoded(rows: readonly Record<keyof VisitCount, number>[], key: PositionKey): VisitCount[] {
  return rows.map(({ move, result, games }) => ({
    move: move === NO_MOVE ? null : move === PASS ? 'pass' : key.point(move),
    result: RESULTS[result],
    games,
  }));
}

export function reached(sql: Sql, game: Game): Condition {
  const visits = 'SELECT game FROM visits WHERE shelf IN (SELECT value FROM json_each(?)) AND hash = ?';
  return [`id IN (${visits})`, JSON.stringify(shelves(sql)), PositionKey.of(game).hash];
}

function shelves(sql: Sql): number[] {
  return Array.from({ length: (lastGame(sql) >> SHELF_BITS) + 1 }, (_, shelf) => shelf);
}

function lastGame(sql: Sql): number {
  return sql.all<{ last: number | null }>('SELECT max(id) AS last FROM games')[0].last ?? 0;
}
