import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { itemsOfDatabase } from '../../src/database/database-items.js';
import { findGames, gameRecord } from '../../src/database/games.js';
import { importFile, importUnits } from '../../src/database/import.js';
import { listImports } from '../../src/database/imports.js';
import { removeGames } from '../../src/database/removal.js';
import { itemsOfSteps, itemsOfTree } from '../../src/database/tree-items.js';
import { readRecord } from '../../src/formats/read.js';
import { byteOfMove, FLAG, RENLIB_HEADER_BYTES } from '../../src/formats/renlib/layout.js';
import { LibraryWalk } from '../../src/formats/renlib/walk.js';
import { writeRecord } from '../../src/formats/write.js';
import { allPoints } from '../../src/game/geometry.js';
import { findOpening } from '../../src/game/named-openings.js';
import { formatPoint } from '../../src/game/notation.js';
import { parseRule, RENJU } from '../../src/game/rules.js';
import { packagePath } from '../../src/hosts/paths.js';
import { fromMoves } from '../support/diagram.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { imported, keep, known, newDatabase, sgf } from './support.js';

const renju = (moves) => fromMoves('renju', moves);

const GAMES = [
  sgf('h8 h9 i9 g7 j10', 'RU[renju]PB[Ánna Test]PW[Bo Test]EV[Spring Cup]DT[2021]RE[B+R]'),
  sgf('h8 i8 i9 g7 g9', 'RU[renju+soosyrv-8]PB[Bo Test]PW[Ánna Test]EV[Autumn Cup]DT[2023]RE[0]'),
  sgf('i9 g7 h8 h9 f6', "RU[renju]PB[100%_'); DROP TABLE games;--]PW[Ánna Test]DT[2022]RE[W+R]"),
  sgf('h8 i9 j10', 'RU[renju]'),
  sgf('h8 h9 i9', 'RU[standard]'),
].join('');

function withGames() {
  const database = newDatabase();
  expect(imported(database, GAMES)).toMatchObject({ games: 5, skipped: 0, bad: 0 });
  return database;
}

test('a position counts the games that reached it in any orientation and order', () => {
  const { games, results, moves } = known(withGames(), renju('h8 h9 i9 g7'));
  expect([games, results]).toEqual([3, { first: 1, second: 1, draw: 1 }]);
  expect(Object.keys(moves).sort()).toEqual(['f6', 'i7', 'j10']);
  expect(moves.i7).toMatchObject({ games: 1, results: { first: 0, second: 0, draw: 1 }, score: null });
});

test('mirror images are one move, named as it was played, and the most played comes first', () => {
  const database = withGames();
  imported(database, sgf('h8 i8'));
  const { games, moves } = known(database, renju('h8'));
  expect(games).toBe(4);
  expect(Object.entries(moves).map(([name, next]) => [name, next.games])).toEqual([
    ['i8', 3],
    ['i9', 1],
  ]);
});

test('a game that is there already is skipped, even mirrored, but not the same moves by others', () => {
  const database = withGames();
  expect(imported(database, GAMES)).toMatchObject({ games: 0, skipped: 5 });
  expect(imported(database, sgf('h8 g9 f10'))).toMatchObject({ games: 0, skipped: 1 });
  expect(imported(database, sgf('h8 i9 j10', 'RU[renju]PB[Other]'))).toMatchObject({ games: 1 });
  expect(imported(database, sgf('j10 i9 h8'))).toMatchObject({ games: 1 });
});

test('a bad game is reported by its number, and the rest go in', () => {
  const report = imported(newDatabase(), sgf('h8') + sgf('h8 h8') + sgf('h8 h9'));
  expect(report).toMatchObject({
    games: 2,
    bad: 1,
    faults: ['file: game 2: move 2, h8: the point is taken'],
  });
});

test.each([
  [{}, [2, 3, 1, 4, 5]],
  [{ limit: 2 }, [2, 3]],
  [{ player: 'test, ANNA' }, [2, 3, 1]],
  [{ player: 'anna bo' }, []],
  [{ player: 'anna', side: 'second' }, [2, 3]],
  [{ player: 'anna', result: 'won' }, [3, 1]],
  [{ player: 'bo', result: 'lost' }, [1]],
  [{ player: '%' }, [3]],
  [{ player: "'); DROP TABLE games;--" }, [3]],
  [{ player: "' OR 1=1 --" }, []],
  [{ event: 'cup', result: 'draw' }, [2]],
  [{ result: 'black' }, [1]],
  [{ result: 'white' }, [3]],
  [{ opening: findOpening('kagetsu') }, [2, 1, 5]],
  [{ variant: { rule: parseRule('gomoku'), size: RENJU.size } }, [5]],
  [{ position: renju('h8 g8 g7 i9'), result: 'second' }, [3]],
])('filter %# finds its games, the latest first', (filter, ids) => {
  const { count, games } = findGames(withGames(), filter);
  expect(games.map(({ id }) => id)).toEqual(ids);
  expect(count).toBe(filter.limit ? 5 : ids.length);
});

test('a result for a player needs the player', () => {
  expect(() => findGames(newDatabase(), { result: 'won' })).toThrow('the result "won" needs a player');
});

test('captures and passes are followed, and the referee gives a missing result', () => {
  const database = newDatabase();
  const capture = 'j10 k10 a1 l10 m10';
  imported(database, capture, { rule: parseRule('pente') });
  expect(known(database, fromMoves('pente', 'j10 i10 s1 h10 g10')).games).toBe(1);
  imported(database, sgf('h8 h9 pass pass'));
  expect(known(database, renju('h8 h9'))).toMatchObject({
    games: 1,
    moves: { pass: { results: { draw: 1 } } },
  });
});

test('games are found on every shelf of the index', () => {
  const database = newDatabase();
  const names = allPoints(RENJU.size).map((point) => formatPoint(point, RENJU.size));
  const lines = names
    .slice(0, 21)
    .flatMap((third) => names.slice(25).map((fourth) => `h14g14${third}${fourth}`));
  expect(imported(database, lines.join('\n'), { rule: RENJU }).games).toBe(4200);
  const { games, moves } = known(database, renju('h14 g14'));
  expect([games, ...Object.values(moves).map((next) => next.games)]).toEqual([4200, ...Array(21).fill(200)]);
  expect(known(database, renju('h14 g14 a15 o1')).games).toBe(1);
  expect(findGames(database, { position: renju('h14 g14 f14 o1') }).games).toMatchObject([{ id: 4200 }]);

  for (const third of ['a15', 'f14', 'e14']) removeGames(database, { position: renju(`h14 g14 ${third}`) });
  expect(known(database, renju('h14 g14')).games).toBe(3600);
  imported(database, lines.slice(0, 400).join('\n'), { rule: RENJU });
  expect(known(database, renju('h14 g14')).games).toBe(3800);
});

test("a game's notes and variations stay in it, and go to their positions", () => {
  const database = newDatabase();
  imported(database, '(;RU[renju]C[about the game];B[hh];W[ig]C[solid]LB[jg:A](;B[jf];W[aa])(;B[ih]))');
  expect(gameRecord(database, 1).root.comment).toBe('about the game');
  expect(known(database, renju('')).comment).toBe('');
  const { comment, labels, moves } = known(database, renju('h8 i9'));
  expect([comment, labels]).toEqual(['solid', { j9: 'A' }]);
  expect(Object.values(moves).map(({ games }) => games)).toEqual([1, 0]);
  imported(database, '(;RU[renju];B[hh];W[gi]C[slow])(;RU[renju];B[hh];W[gg]C[solid])');
  expect(known(database, renju('h8 i9')).comment).toBe('solid\nslow');
});

test("a match's scores and times are not comments on positions", () => {
  const game = '(;B[hh]C[opening];W[gg]C[1512 ms];B[ih]C[score win in 9, 26 ms])';
  expect(imported(newDatabase(), game)).toMatchObject({ games: 1, positions: 0 });
});

test('an archive gives its games and books, and its read-me is passed over', () => {
  const database = newDatabase();
  const book = Buffer.from('tessera-book 1 renju 15x15 2\nh8 h9 -100 12\nh8 i9 -120 11\n');
  const files = {
    'a/one.sgf': Buffer.from(GAMES),
    'read me': Buffer.from('Enjoy!'),
    book,
    cut: Buffer.from('(;B[hh'),
  };
  expect(imported(database, zipSync(files))).toMatchObject({
    games: 5,
    faults: [expect.stringMatching(/^file: cut: /)],
  });
  expect(known(database, renju('h8'))).toMatchObject({
    score: -100,
    depth: 12,
    moves: { i9: { score: -120, depth: 11 } },
  });
});

test.each(['renju-15', 'pente-19', 'connect6-19'])('the shipped book %s imports whole', (name) => {
  const report = imported(newDatabase(), readFileSync(packagePath('openings', `${name}.book`)));
  expect(report).toMatchObject({ games: 0, bad: 0 });
  expect(report.positions).toBeGreaterThan(40);
});

test('another database is merged in, and the better analysis stays', () => {
  const [source, target] = [withGames(), newDatabase()];
  keep(source, renju('h8 h9'), 9, { i9: 50 });
  keep(source, renju('h8 i9'), 9, { i8: 60 });
  keep(target, renju('h8 i9'), 12, { i8: 70 });
  expect(
    [...importUnits(target, [{ name: 'other', digest: null, items: itemsOfDatabase(source) }])].at(-1).games,
  ).toBe(5);
  expect(known(target, renju('h8 h9'))).toMatchObject({ games: 2, score: 50, line: 'i9' });
  expect(known(target, renju('h8 i9')).score).toBe(70);
});

sharedTest('a library gives positions and no game', () => {
  const database = newDatabase();
  expect(imported(database, readFileSync(sharedPath('samples/renlib-3.0-tree.lib')))).toMatchObject({
    games: 0,
    bad: 0,
  });
  expect(Object.keys(known(database, renju('')).moves)).toContain('h8');
});

test('a library is read a line at a time, to the same positions and notes as its tree has', () => {
  const tree = readRecord(
    '(;RU[renju]C[top];B[hh]LB[ig:A][aa:B](;W[ig]C[one];B[](;W[aa]C[after a pass])(;W[bb]))(;W[hg];B[gg]C[two]))',
  );
  const steps = new LibraryWalk(writeRecord(tree, 'renlib'), RENJU).steps();
  const kept = (items) => new Map(Array.from(items, ({ key, entry }) => [key.stones.join(), entry]));
  expect(kept(itemsOfSteps(tree, steps))).toEqual(kept(itemsOfTree(tree, true)));
  expect(kept(itemsOfTree(tree, true)).size).toBe(8);
});

test('a library of more nodes than a record may have goes in a batch at a time', () => {
  const leaf = [byteOfMove({ x: 7, y: 7 }), FLAG.leaf | FLAG.siblingFollows];
  const head = Buffer.from(writeRecord(readRecord('(;RU[renju];B[hh])'), 'renlib')).subarray(
    0,
    RENLIB_HEADER_BYTES,
  );
  const nodes = Buffer.alloc(2 * 10_500_000, Buffer.from(leaf));
  nodes[nodes.length - 1] = FLAG.leaf;
  const database = newDatabase();
  const { value } = importFile(database, 'large.lib', Buffer.concat([head, nodes])).next();
  expect([value, listImports(database)]).toMatchObject([{ bad: 0, positions: 1 }, [{ finished: false }]]);
});

sharedTest("a library's bad variation is left out with a note, and the rest goes in", () => {
  const report = imported(newDatabase(), readFileSync(sharedPath('cases/bad-variation.lib')));
  expect(report).toMatchObject({ bad: 0, warnings: [expect.stringContaining('the point is taken')] });
  expect(report.positions).toBeGreaterThan(2);
});
