/** Takes back an import or some games, with all that followed from them. */

import { InputError } from '../game/errors.js';
import { reconcludeRows } from './conclusions.js';
import type { Database } from './database.js';
import type { GameFilter } from './game-filter.js';
import { gameIds, recordOfSgf } from './games.js';
import { listImports } from './imports.js';
import { addEntries, type KeyedEntry, OWN_SHELF, type PositionRow } from './positions.js';
import type { Sql } from './store.js';
import { notesOfGame } from './tree-items.js';
import { forgetEmptyVariants } from './variant.js';
import { removeVisits } from './visits.js';

export interface Removal {
  readonly games: number;
  readonly positions: number;
}

interface RecordRow {
  readonly game: number;
  readonly sgf: string;
}

const AMONG = 'IN (SELECT value FROM json_each(?))';
const NOTES_AT_ONCE = 2 ** 17;

/** A game that another import holds too stays. */
export function undoImport(database: Database, id: number): Removal {
  return database.write((sql) => {
    const undone = listImports(database).find((each) => each.id === id);
    if (!undone) throw new InputError(`${database.name}: there is no import ${id}`);
    const alone = 'NOT EXISTS (SELECT 1 FROM records WHERE game = own.game AND import != ?1)';
    const games = sql
      .all<RecordRow>(`SELECT DISTINCT game FROM records AS own WHERE import = ?1 AND ${alone}`, [id])
      .map(({ game }) => game);
    const findings = sql.all<PositionRow>(
      `SELECT variant, stones FROM positions WHERE ${OWN_SHELF} AND import = ?`,
      [id],
    );
    sql.run('DELETE FROM records WHERE import = ?', [id]);
    if (undone.positions > 0) sql.run('DELETE FROM positions WHERE import = ?', [id]);
    sql.run('DELETE FROM imports WHERE id = ?', [id]);
    reconcludeRows(sql, findings);
    deleteGames(sql, games);
    return { games: games.length, positions: undone.positions };
  });
}

/** Their comments, labels and variations leave the positions with them. */
export function removeGames(database: Database, filter: GameFilter): Removal {
  return database.write((sql) => {
    const games = gameIds(database, filter);
    const noted = sql.all<{ id: number; noted: number }>(
      `SELECT id, noted FROM imports WHERE noted > 0 AND id IN (SELECT import FROM records WHERE game ${AMONG})`,
      [JSON.stringify(games)],
    );
    sql.run(`DELETE FROM records WHERE game ${AMONG}`, [JSON.stringify(games)]);
    const ids = JSON.stringify(noted.map(({ id }) => id));
    if (noted.length > 0) sql.run(`DELETE FROM positions WHERE of_games AND import ${AMONG}`, [ids]);
    const lost = noted.map(({ id, noted: before }) => before - addNotesAgain(database, sql, id));
    sql.exec(
      'DELETE FROM imports WHERE finished AND positions = 0 AND id NOT IN (SELECT import FROM records)',
    );
    deleteGames(sql, games);
    return {
      games: games.length,
      positions: Math.max(
        0,
        lost.reduce((sum, count) => sum + count, 0),
      ),
    };
  });
}

function deleteGames(sql: Sql, games: readonly number[]): void {
  sql.run(`DELETE FROM games WHERE id ${AMONG}`, [JSON.stringify(games)]);
  removeVisits(sql, games);
  sql.exec(
    'DELETE FROM shelves WHERE id > 0 AND NOT EXISTS (SELECT 1 FROM positions WHERE shelf = shelves.id)',
  );
  forgetEmptyVariants(sql);
}

/** The notes of an import's games are merged as they go in, so those of the games that stay are gathered anew. */
function addNotesAgain(database: Database, sql: Sql, importId: number): number {
  const notes: KeyedEntry[] = [];
  let count = 0;
  const flush = (): void => {
    count += addEntries(sql, notes.splice(0), { importId, isOfGames: true });
  };
  for (const { game, sgf } of sql.all<RecordRow>('SELECT game, sgf FROM records WHERE import = ?', [
    importId,
  ])) {
    for (const entry of notesOfGame(recordOfSgf(database, game, sgf))) notes.push(entry);
    if (notes.length >= NOTES_AT_ONCE) flush();
  }
  flush();
  sql.run('UPDATE imports SET noted = ? WHERE id = ?', [count, importId]);
  return count;
}
