import { describe, expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { parseSize } from '../../src/game/notation.js';
import { parseRule } from '../../src/game/rules.js';
import { cutAfter } from '../../src/record/lines.js';
import { names } from '../support/diagram.js';
import { renLib, TEXT_EXAMPLES } from './examples.js';
import { gameIn, gamesIn, latin1, movesIn, movesOf, treeOf } from './support.js';

function boardIn(content, options = {}) {
  const game = gameIn(content, options);
  const [first, second] = ['first', 'second'].map((side) => names(game, game.stones(side)).join(' '));
  return `${first} / ${second} / ${game.toMove}`;
}

describe.each([
  ['pos', 'h8i9', 'h8g7'],
  ['offsets', '0,0, 1,-1', '0,0, -1,1'],
])('a line of %s that starts with #', (_, first, second) => {
  test('is a comment', () => {
    expect(gamesIn(`${first}\n#${first}\n# note\n${second}`)).toEqual(['h8 i9', 'h8 g7']);
  });

  test.each(['#DIV/0!', '#N/A', '#REF!'])("is refused if that is a spreadsheet's %s", (error) => {
    expect(() => gamesIn(`${first}\n${error},0, 1,1\n${second}`)).toThrow(/line 2/);
  });
});

describe('pos', () => {
  test.each([
    'H8 I9, J10',
    '1. h8 i9 2. j10',
    'h8_i9_j10',
    '1 h8 2 i9 3 j10',
    'h8\ni9\nj10',
    '["h8","i9","j10"]',
  ])('%j is three moves', (text) => expect(gamesIn(text)).toEqual(['h8 i9 j10']));

  test('each line of pos strings is a game', () => {
    expect(gamesIn('h8i9\nh8g7')).toEqual(['h8 i9', 'h8 g7']);
  });

  test('a pass shows that the rule is Renju', () => {
    expect(readRecord('h8--i9')).toMatchObject({ rule: { name: 'renju' }, ruleAssumed: true });
  });
});

test.each(['8;8;0', '"8","8","0",,', '8\t8', '8.0,8.0,0.0', '8E+00,8,0', '８，８，０'])(
  'a spreadsheet may write the move 8,8,0 as %j',
  (row) => expect(movesIn(`Piskvorky 15x15, 11:11, 0\n${row}`)).toBe('h8'),
);

describe('SGF', () => {
  test('setup stones can come in lots, around a private property and a late size', () => {
    const text = '(;AB[hh]AW[ih]SOMEEDITORGM[1]SZ[15]AB[ii]AW[gg]PL[B];B[jj])';
    expect(boardIn(text)).toBe('h8 i7 j6 / g9 i8 / second');
  });

  test('a range sets stones and AE clears them', () => {
    expect(boardIn('(;SZ[7:5]AB[aa:bb];AE[ab]PL[W])')).toBe('a5 b4 b5 /  / second');
  });

  test('tt is a pass up to 19x19, and a point beyond', () => {
    expect(movesIn('(;SZ[19];B[tt];)')).toBe('pass');
    expect(movesIn('(;SZ[20];B[tt])')).toBe('t1');
  });

  test("pente.org's game number names the rule", () => {
    expect(readRecord('(;GM[103]SZ[19]RU[Rated];B[jj];W[kj];B[jk])').rule.name).toBe('keryo-pente');
  });

  test('moves with no semicolons between them keep their order and their notes', () => {
    expect(treeOf(readRecord('(;SZ[15]B[hh]C[one]W[ig]B[gi]C[three];W[jh])'))).toBe(
      'h8 {one} i9 g7 {three} j8',
    );
  });

  test("a terminal's colours swallow no move, and a comment that swallows one gets a note", () => {
    expect(movesIn('\x1b[32m(;GM[4]\x1b[0m\n;B[hh];W[ig])')).toBe('h8 i9');
    expect(readRecord('(;B[hh]C[good;W[ig])').warnings).toEqual([
      expect.stringContaining('looks like a move'),
    ]);
  });

  test('a bad game does not close its collection', () => {
    expect(movesIn('(;B[hh])\n\n(;B[zz])')).toBe('h8');
  });

  test.each([
    ['GBK', '\xba\xda\xca\xa4\xd5\x5d\xc6\xe5', '黑胜誡棋'],
    ['Shift-JIS', '\x8d\x95\x82\xcc\x8f\x9f\x82\xbf\x95\x5c', '黒の勝ち表'],
    ['CP1251', '\xf5\xee\xf0\xee\xf8\xe8\xe9 \xf5\xee\xe4', 'хороший ход'],
    ['CP1252', 'tr\xe8s bien', 'très bien'],
  ])('a comment in %s is decoded before parsing, whatever CA says', (_, bytes, text) => {
    expect(treeOf(readRecord(latin1(`(;CA[UTF-8];B[hh]C[${bytes}];W[ig])`)))).toBe(`h8 {${text}} i9`);
  });

  test('a cut keeps the variations that branch before it', () => {
    const record = readRecord(TEXT_EXAMPLES.sgf[0]);
    expect(treeOf(cutAfter(record, 2))).toBe('h8 {a ] b} (i9 <a15:x>) (g7)');
    expect(movesOf(record)).toBe('h8 i9 j10');
  });
});

describe('RenLib', () => {
  test('a library can have several first moves', () => {
    expect(treeOf(readRecord(renLib('\x78\x80\x69\x40\x01\x40')))).toBe('(h8 i9) (a15)');
  });

  test('the oldest files have no header, and a stray byte can end a file', () => {
    expect(movesIn(latin1('\x78\x00\x69\x40\x0a'))).toBe('h8 i9');
  });
});

describe('pente.org', () => {
  const pgn = (game, moves) => `[Game "${game}"]\n\n${moves} ?`;

  test.each([
    ['Speed Pente', '1. K10 L10 2. N10', 'pente-tournament'],
    ['Turn-based Pente', '1. K10 L10 2. K11', 'pente'],
    ['Gomoku', '1. K10', 'standard'],
    ['D-Pente', '1. A1 B1 2. C3 D4', 'd-pente+free'],
    ['Connect6', '1. K10 L10 2. L11 T19', 'connect6'],
  ])('%s after %s is %s', (game, moves, rule) => {
    expect(gameIn(pgn(game, moves))).toMatchObject({ rule: { name: rule }, size: parseSize(19) });
  });

  test('a game that we do not play is refused by name', () => {
    expect(() => gameIn(pgn('DK-Pente', '1. K10'))).toThrow('does not play "DK-Pente"');
  });
});

describe('diagrams', () => {
  test.each([
    '. . . . .\n. . . O .\n. . X . .\n. X . . .\n. . . . .',
    '-----\n---o-\n--x--\n-x---\n-----',
    '---------\n+ + + + +\n+ + + ○ +\n+ + ● + +\n+ ● + + +\n+ + + + +\n---------',
    '  A B C D E\nE _ _ _ _ _\nD _ _ _ O _\nC _ _ X _ _\nB _ X _ _ _\nA _ _ _ _ _',
  ])('the counts tell who moves in %j', (text) => {
    expect(boardIn(text)).toBe('b2 c3 / d4 / second');
  });

  test('the labels place part of a board', () => {
    const text = '9 . . . O .\n8 . . X . .\n7 . . . . .\n  f g h j k';
    expect(boardIn(text, { size: parseSize(15) })).toBe('h8 / i9 / first');
    expect(() => gameIn(text)).toThrow('give --size');
  });

  test('with captures, the turn must be given', () => {
    const [text, rule] = [`${'. . . . .\n'.repeat(4)}X O . . .`, parseRule('pente')];
    expect(() => gameIn(text, { rule })).toThrow('give --to-move and --captured');
    const game = gameIn(text, { rule, toMove: 'second', captured: { first: 2, second: 0 } });
    expect(game.toSetup()).toMatchObject({ toMove: 'second', captured: { first: 2, second: 0 } });
  });
});

test.each([
  ['', 'the file is empty'],
  ['Dear reader,\nhello', 'line 1: "Dear reader," begins no known format'],
  ['h8i9h8', 'move 3, h8: the point is taken'],
  ['Title\nh8i9z1', 'line 2: move 3, z1: the point is off the 15x15 board'],
  ['(;B[hh]\n;W[ig', 'line 2, column 3: the file is cut short'],
  ['(;B[hh];W[zz])', 'line 1, column 8: "W[zz]" is not a point'],
  ['(;B[hh];B[ig])', 'move 2, i9: White is to move, not Black'],
  ['(;B[hh](;W[hh])(;W[ig]))', 'move 2, h8: the point is taken'],
  [renLib('\x78\0\x69\0\x78\x40'), 'move 3, h8 after h8 i9: the point is taken'],
  ['Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n7,7,0', 'line 3: expected a move'],
  ['Piskvorky 15x15, 11:11, 0\n8,16,0', 'line 2: 8,16: the point is off'],
  ['Piskvorky 15x15, 11:11, 0\n8,8,0\n9,,7', 'line 3: expected a move'],
  ['Piskvorky 15x15\n8;8;0\n9;7;36 947\n7;7;74 830', 'line 3: expected a move'],
  ['one\ntwo\nn/a,9,5\n8,8,5\n7,7,5', 'line 3: expected a move'],
  ['x,0, 1,1\n0,0, 1,1', 'line 1: expected pairs'],
  ['-7,-8, -6,-9', 'the file names no size, so give --size'],
  ['15\n15\n3\n7 7', 'line 3: 3 moves are promised, but 1 follow'],
  ['<database>\n<games>', 'line 2, column 8: the file is cut short'],
  [TEXT_EXAMPLES.pgn[0].replace('1-0', ''), 'line 6: the file is cut short'],
  [TEXT_EXAMPLES.ascii[0].replace('3. b2', '3. b1'), 'the moves and the diagram disagree at b2'],
  [TEXT_EXAMPLES.ascii[0].replace('O . 4', 'Q . 4'), 'line 4: "4 . . . Q . 4" is not a row'],
  [renLib('\x78\x80\x69\x40'), 'byte 24: the file is cut short'],
  [latin1('\x05\x70\x62'), 'promises 5 moves holds 2'],
])('a fault is named with its place: %#', (content, message) => {
  expect(() => gameIn(content)).toThrow(message);
});
