import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Conversion } from '../../src/formats/conversion.js';
import { readRecord } from '../../src/formats/read.js';
import { formatMoves } from '../../src/game/notation.js';
import { parseRule } from '../../src/game/rules.js';
import { withoutBadLines } from '../../src/record/bad-lines.js';
import { selectPosition } from '../../src/record/selection.js';
import { GameTree } from '../../src/record/tree.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { renLib } from './examples.js';
import { treeOf } from './support.js';

test.each([
  [
    'a taken point',
    renLib('\x78\0\x69\xc0\x78\x80\x5a\xc0\x4b\x40\x87\x40'),
    'h8 (i9) (g7)',
    '(3 moves): move 2, h8 after h8',
  ],
  ['the first line', renLib('\x78\0\x78\x80\x5a\x40\x87\x40'), 'h8 g7', '(2 moves): move 2, h8 after h8'],
  [
    'no point at all',
    renLib('\x78\0\x69\xc0\xff\xc0\x87\x40'),
    'h8 (i9) (g7)',
    '(1 move): byte 24: the point is off',
  ],
  [
    'two bad moves',
    renLib('\x78\0\x78\xc0\x69\x80\x69\x40\x87\x40'),
    'h8 (i9) (g7)',
    '2 lines that cannot be played',
  ],
  [
    'SGF',
    '(;B[hh](;W[ig])(;W[gi](;B[gi];W[aa])(;B[ao])))',
    'h8 (i9) (g7 a1)',
    '(2 moves): move 3, g7 after h8 g7',
  ],
  [
    'SGF off the board',
    '(;B[hh](;W[ig])(;W[zz](;B[aa])(;B[bb]))(;W[gi]))',
    'h8 (i9) (g7)',
    '(3 moves): "W[zz]"',
  ],
])('a tree loses only the line that cannot be played, and says so: %s', (_, content, tree, warning) => {
  const record = withoutBadLines(readRecord(content));
  expect(treeOf(record)).toBe(tree);
  expect(record.warnings).toEqual([expect.stringContaining(warning)]);
});

test('a point that a capture has freed may be played again', () => {
  const file = renLib('\x78\0\x79\0\x01\0\x7a\0\x7b\0\x02\xc0\x79\x40');
  const record = withoutBadLines(readRecord(file, { rule: parseRule('pente') }));
  expect(treeOf(record)).toBe('h8 i8 a15 j8 k8 (b15) (i8)');
  expect(record.warnings).toBeUndefined();
});

test('a conversion tells of the lines that it leaves out', () => {
  const conversion = new Conversion('sgf');
  const warnings = conversion.add(selectPosition(readRecord('(;B[hh](;W[ig])(;W[hh]))'), {}));
  expect(warnings).toEqual([expect.stringContaining('move 2, h8 after h8: the point is taken')]);
  expect(treeOf(readRecord(conversion.content()))).toBe('h8 i9');
});

sharedTest("a player's library with a bad node opens", () => {
  const record = readRecord(readFileSync(sharedPath('cases/bad-variation.lib')));
  expect(treeOf(record)).toBe('h8 h9 (i9 j10) (g7)');
  expect(record.warnings).toHaveLength(1);
});

test.each([
  ['at its stored start', '\x78\0\x69\xc0\x87\x04\x5a\x40', 'h8 g7'],
  ['at the empty board, if that is the start', '\0\x04\x78\0\x69\x40', ''],
  ['at its end, if it stores none', '\x78\0\x69\xc0\x87\x40', 'h8 i9'],
])('a library opens %s', (_, nodes, moves) => {
  const { game } = GameTree.open(readRecord(renLib(nodes))).toStoredStart().here;
  expect(formatMoves(game.moves, game.size)).toBe(moves);
});
