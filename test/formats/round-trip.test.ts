import { describe, expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { droppedBy, writeRecord } from '../../src/formats/write.js';
import { Game } from '../../src/game/game.js';
import { parseSize } from '../../src/game/notation.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { parseRule, RULES } from '../../src/game/rules.js';
import { recordOf } from '../../src/record/record.js';
import { fromDiagram, fromMoves } from '../support/diagram.js';
import { sharedLines, sharedTest } from '../support/shared.js';
import { gameIn, movesIn, randomGame, sample, treeOf } from './support.js';

const ALL_RULES = [...RULES, parseRule('ninuki+overline+no-double-three+points')];
const NOTED =
  '(;SZ[15]C[start];B[hh]C[五目 \\] \\\\ (;\nnext]LB[ig:A][aa:é](;W[ig];B[jf])(;W[gi]C[or](;B[])(;B[aa])))';

describe.each(ALL_RULES)('$name', (rule) => {
  const random = seededRandom(ALL_RULES.indexOf(rule));
  const gameOn = (size) => randomGame(random, rule, parseSize(size), 1 + randomBelow(random, 50));
  const games = [15, 19, '20x15', '9x27', 59].map(gameOn);

  test.each(['sgf', 'psq', 'ascii'])('%s gives back the rule, the size and the moves', (format) => {
    for (const { position } of games) {
      expect(gameIn(writeRecord(recordOf(position), format)).position).toEqual(position);
    }
  });

  test('pos and RenLib give back the moves, once told the rule', () => {
    for (const { position, size } of games) {
      expect(gameIn(writeRecord(recordOf(position), 'pos'), { rule, size }).position).toEqual(position);
    }
    const [{ position }] = games;
    expect(gameIn(writeRecord(recordOf(position), 'renlib'), { rule }).position).toEqual(position);
  });

  test.each(['sgf', 'ascii'])('%s gives back stones with no order, the turn and the captures', (format) => {
    for (const game of games.map((played) => (played.result ? played.previous : played))) {
      const { position } = Game.start(rule, game.size, game.toSetup());
      expect(gameIn(writeRecord(recordOf(position), format)).toSetup()).toEqual(game.toSetup());
    }
  });
});

test.each(['sgf', 'renlib'])('%s keeps comments, labels, passes and variations', (format) => {
  const record = readRecord(NOTED);
  expect(treeOf(readRecord(writeRecord(record, format)))).toBe(
    '{start} h8 {五目 ] \\ (;\nnext} <i9:A> <a15:é> (i9 j10) (g7 {or} (pass) (a15))',
  );
  expect(droppedBy(record, format)).toEqual([]);
});

test('a format with no place for notes says what it leaves out', () => {
  expect(droppedBy(readRecord(NOTED), 'psq')).toEqual([
    "the game's comment",
    'comments',
    'labels',
    'variations',
  ]);
  expect(droppedBy(readRecord('h8i9'), 'psq')).toEqual([]);
});

test('SGF keeps names that look like SGF', () => {
  const info = { players: { first: 'a];B[aa]', second: 'b\\' }, result: { winner: 'second', by: 'R' } };
  const text = writeRecord(recordOf(fromMoves('pente', 'j10').position, info), 'sgf');
  expect(readRecord(text).info).toMatchObject(info);
  expect(movesIn(text)).toBe('j10');
});

test.each(['sgf', 'psq'])('%s keeps the count of stones that a manager placed', (format) => {
  const record = readRecord('Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n10,6,350\n');
  expect(readRecord(writeRecord(record, format)).info.openingStones).toBe(2);
});

test.each(['pos', 'psq', 'sgf', 'renlib', 'ascii'])('%s keeps stones played after the end', (format) => {
  const moves = 'a1 a2 b1 b2 c1 c2 d1 d2 e1 e2 h8';
  expect(movesIn(writeRecord(readRecord(moves), format))).toBe(moves);
});

test.each(['pos', 'psq', 'renlib'])(
  '%s plays unordered stones in an order that the rule allows',
  (format) => {
    const game = fromDiagram('gomoku', '9 X O\n8 O X\n g h');
    const written = writeRecord(recordOf(game.position), format);
    expect(gameIn(written, { rule: game.rule }).toSetup()).toEqual(game.toSetup());
  },
);

test('a format that cannot hold a game says why', () => {
  const write = (game, format) => () => writeRecord(recordOf(game.position), format);
  expect(write(fromMoves('pente', 'j10'), 'renlib')).toThrow('RenLib holds only 15x15 games');
  expect(write(fromMoves('renju', 'h8 pass'), 'psq')).toThrow('move 2: psq cannot hold a pass');
  expect(write(fromDiagram('freestyle', '8 X X\n g h'), 'pos')).toThrow('no order was found');
});

sharedTest('every real sample keeps its whole tree through SGF, and on 15x15 through RenLib', () => {
  for (const { file, size } of sharedLines('samples/expected.jsonl')) {
    const record = readRecord(sample(file), { size: parseSize(size) });
    const once = readRecord(writeRecord(record, 'sgf'));
    // A move's time, and its being part of the opening, become comments.
    if (!/\.(psq|rec|rif)$/.test(file)) expect(treeOf(once), file).toBe(treeOf(record));
    if (size === 15) expect(treeOf(readRecord(writeRecord(once, 'renlib'))), file).toBe(treeOf(once));
  }
});
