import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shapeOf } from '../../src/book/book.js';
import { openingsName, parseBook } from '../../src/book/book-file.js';
import { readOpenings, shapesIn } from '../../src/cli/arena/opening-files.js';
import { Game } from '../../src/game/game.js';
import { distance } from '../../src/game/geometry.js';
import { parseSize } from '../../src/game/notation.js';
import { parseRule, RENJU, RULE_NAMES } from '../../src/game/rules.js';
import { shippedBook } from '../../src/hosts/book.js';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { gamesIn, mock } from './mocks.js';

const shipped = (name: string) => packagePath('openings', name);
const files = readdirSync(packagePath('openings'));

function subjectOf(file: string) {
  const [, rule, size] = /^(.*)-(\d+)\./.exec(file) ?? [];
  return { rule: parseRule(rule), size: parseSize(size) };
}

function positionsOf(book: string) {
  const { rule, size, entries } = parseBook(readFileSync(shipped(book), 'utf8'), book);
  return entries.map(({ moves }) => Game.replay({ rule, size, moves }));
}

/** The openings of a file that are in the shipped book of the same name. */
async function heldInBook(path: string) {
  const book = basename(path).replace('.txt', '.book');
  const shapes = await shapesIn([path], subjectOf(book));
  return positionsOf(book)
    .map(shapeOf)
    .filter((shape) => shapes.has(shape));
}

describe('the shipped files', () => {
  test('every rule has openings', () => {
    const wanted = RULE_NAMES.map(parseRule).map((rule) => `${openingsName(rule, rule.size)}.txt`);

    expect(files).toEqual(expect.arrayContaining(wanted));
  });

  test.each(files.filter((file) => /\d\.txt$/.test(file)))(
    '%s holds legal openings, no two alike',
    async (file) => {
      const openings = await readOpenings(shipped(file), subjectOf(file));

      expect(openings.length).toBeGreaterThanOrEqual(10);
      expect(new Set(openings.map(({ game }) => shapeOf(game))).size).toBe(openings.length);
    },
  );

  test('the named Renju openings are all 26 that the opening rule allows', async () => {
    const games = (await readOpenings(shipped('renju-named.txt'), { rule: RENJU })).map(({ game }) => game);

    expect(new Set(games.map(shapeOf)).size).toBe(26);
    for (const { moves } of games) {
      const reach = moves.map((move) => (move === 'pass' ? Infinity : distance(move, { x: 7, y: 7 })));
      expect(reach.join('')).toMatch(/^01[12]$/);
    }
  });

  test.each(files.filter((file) => file.endsWith('.book')))(
    '%s plays whole turns, and holds no match opening',
    async (file) => {
      for (const game of positionsOf(file)) expect(shippedBook(game)).toHaveLength(game.stonesLeft);
      expect(await heldInBook(shipped(file.replace('.book', '.txt')))).toEqual([]);
    },
  );

  sharedTest('no book holds one of the labelled test openings', async () => {
    for (const rule of ['freestyle', 'standard', 'renju']) {
      expect(await heldInBook(sharedPath(`openings/${rule}-15.txt`))).toEqual([]);
    }
  });
});

describe('tessera book', () => {
  test('builds a book, extends it, and keeps out what it is told to', async () => {
    const [file, avoid] = ['my.book', 'tests.txt'].map((name) => join(temporaryFolder(), name));
    writeFileSync(avoid, 'h8g7\n');
    const build = ['book', 'build', '--file', file, '--positions', '4', '--nodes', '2000', '--avoid', avoid];
    const turnsAfter = async (moves: string) =>
      (await tesseraJson(['book', 'query', moves, '--file', file])).turns;

    expect(await tesseraJson([...build, '--rule', 'gomoku'])).toEqual({ added: 4, positions: 4 });
    const first = await tesseraJson(['book', 'list', '--file', file]);
    expect(await tesseraJson(build)).toEqual({ added: 4, positions: 8 });
    const second = await tesseraJson(['book', 'list', '--file', file]);

    expect(second.positions.slice(0, 4)).toEqual(first.positions);
    expect(await turnsAfter('h8h7')).not.toEqual([]);
    expect(await turnsAfter('h8i9')).toEqual([]);
    const { code, stderr } = await tessera([...build, '--rule', 'renju']);
    expect([code, stderr]).toEqual([
      1,
      `error: ${file}: the book is for gomoku on 15x15, not renju on 15x15\n`,
    ]);
  });

  test('makes the same openings again from a seed, and a search finds them even', async () => {
    const make = ['book', 'openings', '--count', '3', '--stones', '5', '--nodes', '5000', '--seed', '3'];
    const { stdout } = await tessera(make);

    expect(stdout).toMatch(/^(([a-o]\d+){5}\n){3}$/);
    expect((await tessera(make)).stdout).toBe(stdout);
    const { score } = await tesseraJson(['analyse', stdout.split('\n')[0], '--nodes', '5000']);
    expect(Math.abs(score)).toBeLessThan(150);
  });
});

test.each([
  ['g-pente', '', 4],
  ['connect6', 'stones=2', 5],
])(
  'random openings for %s obey the rule, end a turn, and differ from pair to pair',
  async (rule, options, length) => {
    const state = join(temporaryFolder(), 'state');
    const report = await tesseraJson([
      ...['match', ...mock('strong', `style=row ${options}`), ...mock('weak', options), '--rule', rule],
      ...['--random-opening', '4', '--games', '4', '--time', '20s', '--state', state],
    ]);
    const openings = gamesIn(state).map(({ opening }) => opening);

    expect(report).toMatchObject({ games: 4, faults: 0, duplicates: 0 });
    expect(openings.map((opening) => opening.split(' ').length)).toEqual(Array(4).fill(length));
    expect(openings.map((opening) => openings.indexOf(opening))).toEqual([0, 0, 2, 2]);
  },
);
