import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { exportDatabase, planExport } from '../../src/database/export.js';
import { findGames } from '../../src/database/games.js';
import { editEntry } from '../../src/database/keep.js';
import { PositionKey } from '../../src/database/key.js';
import { readSummary } from '../../src/database/knowledge.js';
import { Game } from '../../src/game/game.js';
import { parsePoint } from '../../src/game/notation.js';
import { fromMoves } from '../support/diagram.js';
import { imported, keep, known, newDatabase, newPath, sgf } from './support.js';

const renju = (moves) => fromMoves('renju', moves);
const stonesOf = (game) => Game.start(game.rule, game.size, game.toSetup());

function filled() {
  const database = newDatabase();
  imported(
    database,
    sgf('h8 g9 f9 g8 a1', 'RU[renju]PB[One]RE[B+R]') + sgf('h8 h7 i7 b2', 'RU[renju]PB[Two]'),
  );
  keep(database, renju('h8 i9 j9'), 10, { i8: -40, g7: { mate: -12 } });
  keep(database, stonesOf(renju('c3 c4 e3 d9')), 6, { d3: 75 });
  const labels = [{ point: parsePoint('k7', renju('').size), text: 'B' }];
  editEntry(database, renju('h8 i9 j9'), () => ({ comments: ['a ] and a \\\nline two'], labels }));
  return database;
}

function copyOf(database, format, filter = {}) {
  const copy = newDatabase();
  expect(imported(copy, exportDatabase(database, format, filter).content).bad).toBe(0);
  return copy;
}

test.each(['sgf', 'renlib', 'rapfi'])('values, comments and labels come back from %s', (format) => {
  const copy = copyOf(filled(), format);
  expect(known(copy, renju('h8 i9 j9'))).toMatchObject({
    score: -40,
    depth: 10,
    comment: 'a ] and a \\\nline two',
    labels: { k7: 'B' },
    moves: { i8: { score: -40 }, g7: { claimedMate: -12, proven: null } },
  });
  expect(known(copy, renju('c3 c4 e3 d9')).score).toBe(75);
});

test('SGF holds the games, and its tree of positions is not counted as one', () => {
  const database = filled();
  expect(findGames(copyOf(database, 'sgf'))).toEqual(findGames(database));
});

test('RenLib holds the games as lines, turned to meet the tree', () => {
  const copy = copyOf(filled(), 'renlib');
  expect(Object.keys(known(copy, renju('h8')).moves)).toHaveLength(2);
  expect(Object.keys(known(copy, renju('h8 i9 j9 i8')).moves)).toEqual(['o1']);
  expect(Object.keys(known(copy, renju('h8 h7 i7')).moves)).toEqual(['b2']);
});

test('a position chooses its games and its branch, and a player only games', () => {
  const database = filled();
  const branch = copyOf(database, 'sgf', { position: renju('h8 i9') });
  expect(findGames(branch).games).toMatchObject([{ first: 'One' }]);
  expect([known(branch, renju('h8 i9 j9')).score, known(branch, renju('c3 c4 e3 d9')).score]).toEqual([
    -40,
    null,
  ]);
  expect(known(copyOf(database, 'rapfi', { position: renju('') }), renju('c3 c4 e3 d9')).score).toBe(75);
  expect(exportDatabase(database, 'sgf', { player: 'two' })).toMatchObject({ games: 1, positions: 0 });
  expect(() => exportDatabase(database, 'rapfi', { player: 'two' })).toThrow(
    /nothing to export; 1 game is left out/,
  );
});

test('SGF holds every rule, captures, and positions that no moves lead to', () => {
  const database = newDatabase();
  const positions = [
    fromMoves('pente', 'j10 k10 a1 l10 m10'),
    stonesOf(fromMoves('keryo-pente', 'j10 k10 a1 l10 m10')),
    fromMoves('connect6', 'j10 k11'),
    renju('h8 pass i9'),
  ];
  for (const game of positions) keep(database, game, 5, { b2: 33 });
  const copy = copyOf(database, 'sgf');
  expect(positions.map((game) => known(copy, game).score)).toEqual([33, 33, 33, 33]);
});

test("a branch for Rapfi has the way to it, and none of that way's other moves", () => {
  const database = filled();
  keep(database, renju('h8'), 4, { h9: 12 });
  const copy = copyOf(database, 'rapfi', { position: renju('h8 i9 j9') });
  expect(Object.keys(known(copy, renju('h8')).moves)).toHaveLength(1);
  expect(Object.keys(known(copy, renju('h8 i9')).moves)).toHaveLength(1);
});

/** Every third stone, each with a long comment. */
function wide() {
  const database = newDatabase();
  const start = renju('h8 j9');
  const games = start.legalPoints().map((point) => start.play(point));
  database.write(() => {
    for (const [index, game] of games.entries())
      editEntry(database, game, () => ({ comments: [`${index}`.repeat(200)] }));
  });
  return { database, games };
}

test.each(['renlib', 'rapfi'])('%s comes in pieces that make the whole', (format) => {
  const { database, games } = wide();
  expect(database.read(() => [...planExport(database, format).pieces].length)).toBeGreaterThan(2);
  const copy = copyOf(database, format);
  expect(games.map((game) => copy.read((sql) => readSummary(sql, PositionKey.of(game))).comment)).toEqual(
    games.map((_, index) => `${index}`.repeat(200)),
  );
});

test('an export holds the database as it was, whatever is written meanwhile', async () => {
  const path = newPath();
  const [database, other] = [newDatabase(path), newDatabase(path)];
  keep(database, renju('h8 i9'), 5, { j9: 10 });
  const before = exportDatabase(database, 'rapfi').content;
  const during = await database.readWhile(async () => {
    const { pieces } = planExport(database, 'rapfi');
    await setImmediate();
    keep(other, renju('h8 h9'), 5, { j9: 10 });
    return Buffer.concat([...pieces]);
  });
  expect(during.equals(before)).toBe(true);
  expect(exportDatabase(database, 'rapfi').content.length).toBeGreaterThan(before.length);
});
