import 'fake-indexeddb/auto';
import { copyFileSync, readFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { findGames } from '../../src/database/games.js';
import { openDatabase } from '../../src/hosts/database.js';
import { packagePath } from '../../src/hosts/paths.js';
import { KeptDatabase } from '../../src/hosts/web-database/kept-database.js';
import { imported, known, newDatabase, newPath } from '../database/support.js';
import { fromMoves } from '../support/diagram.js';
import { storeAsReleased } from './browser-database.js';

const sample = (name) => packagePath('test', 'released', '54f0ba9', name);
const renju = (moves) => fromMoves('renju', moves);
const GAME = { first: 'One', second: 'Two', date: '2026-05-01', result: 'first', opening: 'Zuisei' };

test('a database of 54f0ba9 holds its game, its notes, its search and its win', () => {
  const path = newPath();
  copyFileSync(sample('study.tdb'), path);
  const database = openDatabase(path);
  expect(findGames(database, { position: renju('h8 h9 h6') }).games).toMatchObject([GAME]);
  expect(known(database, renju('h8 h9'))).toMatchObject({ comment: 'kept note', labels: { i9: 'A' } });
  expect(known(database, renju('h8 h9 h6 i8'))).toMatchObject({ score: 203, depth: 9 });
  expect(known(database, fromMoves('freestyle', 'h8h9i8a1j9a15j10o1'))).toMatchObject({
    proven: 'win',
    mate: 5,
  });
});

test("the page's database of 54f0ba9 holds its game, its notes and its search", async () => {
  await storeAsReleased([...readFileSync(sample('browser-database.block'))]);
  const survey = (moves) => new KeptDatabase(initSqlJs).survey(renju(moves).position, {}, 30);
  expect((await survey('h8 h9')).exploration).toMatchObject({
    comment: 'kept note',
    labels: [{ text: 'A' }],
  });
  expect(await survey('h8 h9 h6 i8')).toMatchObject({
    exploration: { score: 219, depth: 10, moves: [219, 164, 151, 20, 13].map((score) => ({ score })) },
    found: { games: [GAME] },
  });
});

/** The sample after this change to its tables. */
function changed(statement) {
  const path = newPath();
  copyFileSync(sample('study.tdb'), path);
  new DatabaseSync(path).exec(`${statement}; PRAGMA wal_checkpoint(TRUNCATE)`);
  return path;
}

test('what it held as proven with no line of the solver becomes a claim', () => {
  const falseProof = "score = 28000, depth = 0, proven = 'win'";
  const path = changed(
    `UPDATE positions SET ${falseProof} WHERE length(stones) = 10 AND variant LIKE 'renju%'`,
  );
  expect(known(openDatabase(path), renju('h8'))).toMatchObject({ proven: null, claimed: 'win' });
});

test('a migration that fails leaves the file as it was', () => {
  const path = changed("UPDATE positions SET points = '{' WHERE score = 203");
  const before = readFileSync(path);
  expect(() => openDatabase(path)).toThrow('the database is damaged');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('it can be imported into another database', () => {
  const database = newDatabase();
  expect(imported(database, readFileSync(sample('study.tdb')))).toMatchObject({ games: 1, bad: 0 });
  expect(known(database, renju('h8 h9')).comment).toBe('kept note');
  expect(known(database, renju('h8 h9 h6 i8'))).toMatchObject({ score: 203, depth: 9, source: 'search' });
});
