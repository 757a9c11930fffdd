import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isoDate } from '../../src/database/game-filter.js';
import { findGames } from '../../src/database/games.js';
import { BATCH_WEIGHT, importUnits } from '../../src/database/import.js';
import { listImports } from '../../src/database/imports.js';
import { itemsOfFile } from '../../src/database/items.js';
import { removeGames, undoImport } from '../../src/database/removal.js';
import { keptVariants } from '../../src/database/variant.js';
import { fromMoves } from '../support/diagram.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { imported, keep, known, newDatabase, newPath, sgf } from './support.js';

const renju = (moves) => fromMoves('renju', moves);
const noted = (player, comment, date = '') => `(;RU[renju]PB[${player}]DT[${date}];B[hh];W[ii]C[${comment}])`;

test('an undone import takes its games and notes, but not a game that another import holds', () => {
  const database = newDatabase();
  imported(database, noted('a', 'first') + noted('b', 'second') + sgf('h8', 'RU[standard]'));
  imported(database, noted('b', 'annotated again'));
  expect(listImports(database)).toEqual([
    { id: 1, file: 'file', games: 3, positions: 3, finished: true },
    { id: 2, file: 'file', games: 0, positions: 3, finished: true },
  ]);
  expect(undoImport(database, 1)).toEqual({ games: 2, positions: 3 });
  expect(known(database, renju('h8 i7'))).toMatchObject({ games: 1, comment: 'annotated again' });
  expect(keptVariants(database)).toHaveLength(1);
  expect(() => undoImport(database, 1)).toThrow('there is no import 1');
});

test('a removed game takes its notes, and comes back when its file is imported again', () => {
  const database = newDatabase();
  const file = noted('a', 'first') + noted('b', 'second');
  imported(database, file);
  expect(removeGames(database, { player: 'a' }).games).toBe(1);
  expect(known(database, renju('h8 i7'))).toMatchObject({ games: 1, comment: 'second' });
  expect(imported(database, file)).toMatchObject({ games: 1, skipped: 1 });
  expect(known(database, renju('h8 i7'))).toMatchObject({ games: 2, comment: 'second\nfirst' });
  expect(listImports(database)).toHaveLength(1);
});

test('an import that is stopped is marked as unfinished, and the same content finishes it', () => {
  const database = newDatabase();
  const [{ notes }] = itemsOfFile({ name: '', read: () => Buffer.from(noted('a', 'last')) }, {});
  const positions = notes.map((note) => ({ kind: 'position', ...note }));
  const unit = {
    name: 'big',
    digest: 7,
    items: [...Array(BATCH_WEIGHT).fill(positions[0]), ...positions.slice(1)],
  };
  importUnits(database, [unit]).next();
  expect(listImports(database)).toMatchObject([{ positions: 1, finished: false }]);
  expect([...importUnits(database, [unit])].at(-1).positions).toBe(2);
  expect(listImports(database)).toMatchObject([{ id: 1, positions: 3, finished: true }]);
  expect(known(database, renju('h8 i7')).comment).toBe('last');

  const running = importUnits(database, [{ ...unit, digest: 8 }]);
  running.next();
  undoImport(database, 2);
  expect(() => running.next()).toThrow('big: its import was undone while it ran');
});

test("a database in an archive is imported, and undoing that takes its proofs' consequences back", () => {
  const [path, database] = [newPath(), newDatabase()];
  const start = renju('h8 i9 j9');
  const source = newDatabase(path);
  imported(source, noted('a', 'first'));
  keep(source, start.play('i8'), 4, { i7: { mate: 15 } });
  keep(database, start, 10, { i8: -40, g7: -90 });
  const before = known(database, start.previous);
  expect(imported(database, zipSync({ 'old/my.tdb': readFileSync(path) }))).toMatchObject({
    games: 1,
    bad: 0,
  });
  expect(Object.values(known(database, start.previous).moves)).toMatchObject([{ score: 90 }]);
  undoImport(database, 1);
  expect(known(database, start.previous)).toEqual(before);
});

test.each([
  [{ player: 'ada' }, { h9: 2, i9: 1 }],
  [{ player: 'ada', side: 'second' }, { i9: 1 }],
  [
    { player: 'ada', since: '2023-06' },
    { h9: 1, i9: 1 },
  ],
  [{ until: '2023' }, { h9: 2 }],
  [{ since: '2023-07-02', until: '2024-02-29' }, { i9: 1 }],
])('the repertoire %j has the moves %j', (repertoire, counts) => {
  const database = newDatabase();
  const games = [
    sgf('h8 h9', 'RU[renju]PB[Ada]DT[2022.05.01]'),
    sgf('h8 h9', 'RU[renju]PB[Ada]DT[2023-07-01]'),
    sgf('h8 i9', 'RU[renju]PW[Ada]DT[2024]'),
    sgf('h8 a1', 'RU[renju]PB[Bo]'),
  ];
  imported(database, games.join(''));
  const moves = Object.entries(known(database, renju('h8'), repertoire).moves);
  expect(Object.fromEntries(moves.map(([name, next]) => [name, next.games]))).toEqual(counts);
  expect(findGames(database, repertoire).count).toBe(Object.values(counts).reduce((a, b) => a + b));
});

test('dates are read as files write them, and a filter that is no date is refused', () => {
  const written = ['2024-3-1', '2024.03.??', '1.3.2024', '2024-03-01,02', '20240301', 'spring 2024', '?'];
  expect(written.map(isoDate)).toEqual([
    '2024-03-01',
    '2024-03',
    '2024-03-01',
    '2024-03-01',
    '2024-03-01',
    '2024',
    '',
  ]);
  for (const since of ['last year', '2024-13', '03/01/2024', ''])
    expect(() => findGames(newDatabase(), { since })).toThrow('is not a date');
});

sharedTest('a comment that is part of another is kept too', () => {
  const database = newDatabase();
  imported(database, readFileSync(sharedPath('cases/two-comments.sgf')));
  expect(known(database, fromMoves('freestyle', 'h8 i7')).comment).toBe('not a sure win\nsure win');
});

sharedTest('the same moves by other players are another game', () => {
  const database = newDatabase();
  for (const number of [1, 2]) imported(database, readFileSync(sharedPath(`cases/same-moves-${number}.psq`)));
  const players = findGames(database).games.flatMap(({ first, second }) => [first, second]);
  expect(new Set(players).size).toBe(4);
});
