import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { eachGame, readRecord } from '../../src/formats/read.js';
import { normaliseText } from '../../src/formats/text.js';
import { readTyped } from '../../src/formats/typed.js';
import { NAMED_OPENINGS } from '../../src/game/named-openings.js';
import { parseRule } from '../../src/game/rules.js';
import { judge } from '../../src/game/verdict.js';
import { gameFromJson } from '../../src/record/position-json.js';
import { replayRecord } from '../../src/record/replay.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { TEXT_EXAMPLES } from './examples.js';
import { gameIn, gamesIn, latin1, movesIn, movesOf, treeOf, utf8 } from './support.js';

const playOk = (moves, tags = '[Site "PlayOK"]\n[GameType "61,15"]') =>
  `${tags}\n[Black "opener"]\n[White "chooser"]\n[BlackElo "1600"]\n\n${moves}\n`;

describe('PlayOK', () => {
  test.each(['[Site "PlayOK"]', '[GameType "61,15"]'])('counts the column i, as %s shows', (tag) => {
    const game = gameIn(playOk('1. f8 f9 2. g8 g9 3. h8 a1 4. j8 c1 5. k8 *', tag));
    expect(game).toMatchObject({ result: null, rule: { name: 'standard' }, size: { width: 15 } });
  });

  test.each([
    ['1. h8 i9 2. j8 white 3. -- g7 4.\nf6', 'opener', 3],
    ['1. h8 i9 2. j8 black 3. g7 f6', 'chooser', 3],
    ['1. h8 i9 2. j8 g7 3. f6 -- 4. black', 'opener', 5],
    ['1. h8 i9 2. j8 g7 3. f6 -- 4. white', 'chooser', 5],
  ])(
    'after %j the %s has Black, and the result and rating follow the players',
    (moves, black, openingStones) => {
      const record = readRecord(playOk(`${moves} 1-0`));
      const isSwapped = black === 'chooser';
      expect(movesOf(record)).toBe('h8 i9 j8 g7 f6');
      expect(record.info).toMatchObject({
        players: { first: black },
        result: { winner: isSwapped ? 'second' : 'first' },
        tags: { [isSwapped ? 'WR' : 'BR']: '1600' },
        swaps: [isSwapped],
        openingStones,
      });
    },
  );

  test('its other games are refused', () => {
    expect(() => gameIn(playOk('1. e4 *', '[GameType "20"]'))).toThrow('is not Gomoku');
  });
});

describe("a PGN's columns", () => {
  test('are what the user says, whatever the site', () => {
    expect(movesIn(playOk('1. j8 *'), { coords: 'go' })).toBe('i8');
    expect(movesIn('[Site "pente.org"]\n[Game "Gomoku"]\n1. K10 1-0', { coords: 'standard' })).toBe('k10');
  });

  test("are the site's, whatever the user's habit", () => {
    expect(movesIn(playOk('1. j8 *'), { usualCoords: 'go' })).toBe('j8');
    expect(movesIn('j8', { usualCoords: 'go' })).toBe('i8');
  });

  test('of an unknown site count i if a move has it, and otherwise come with a note', () => {
    const read = (moves) => readRecord(`[Site "club"]\n${moves}`, { rule: parseRule('standard') });
    expect([movesOf(read('1. i8 j8')), read('1. i8 j8').warnings]).toEqual(['i8 j8', undefined]);
    expect(read('1. h8 j8').warnings).toEqual([expect.stringContaining('--coords')]);
  });
});

test.each([
  ['Little Golem', '(;EV[connect6.ch.1];B[j10];W[i9k9];B[resign])'],
  ['GM[511]', '(;GM[511];B[JJ];W[IK];W[KK])'],
  ['a turn in one value', '(;RU[connect6];B[jj];W[ikkk])'],
  ['a contest', '{[C6][one][two][后手胜][2024.05.01 here][cup];B(J,10)MARK[1];W(I,9);\nW（K，9）}'],
])('Connect6 from %s opens on 19x19', (_, text) => {
  expect(gameIn(text)).toMatchObject({ rule: { name: 'connect6' }, size: { width: 19 } });
  expect(movesIn(text)).toBe('j10 i9 k9');
});

test('a site that lets Connect6 start off the centre is believed', () => {
  expect(gameIn('(;GM[511];B[AA])').rule.name).toBe('connect6+free');
});

test('a contest file holds many games, with their facts', () => {
  const text = '{[C5][甲][乙][后手胜][2024.05.01 某地][杯];B(H,8);W(I,9)}\n{[C5][丙][丁][和棋][][];B(H,8)}';
  expect(gamesIn(text)).toEqual(['h8 i9', 'h8']);
  expect(readRecord(text).info).toEqual({
    players: { first: '甲', second: '乙' },
    result: { winner: 'second' },
    tags: { EV: '杯', DT: '2024-05-01', PC: '某地' },
  });
});

describe('a link', () => {
  test.each([
    ['https://www.gomocalc.com/#/h8h9i10', 'freestyle'],
    ['gomocalc.com/#/h8h9i10', 'freestyle'],
    ['https://www.playok.com/p/?g=gm+h8h9i10#2', 'standard'],
    ['<https://www.playok.com/p/?g=gm%2Bh8h9i10>', 'standard'],
    ['https://renjuportal.com/board?mvs=777685&x=1', 'renju'],
    ['https://renju-note.com/#g:H8H9I10,c:2', 'renju'],
    ['https://renju-note.com/#c:2,g:H8H9I10', 'renju'],
    ['https://example.org/board/#v=1&rule=caro+overline&moves=h8h9i10', 'caro+overline'],
    ['http://example.org/#h8h9i10', 'freestyle'],
    ['#v=1&rule=renju&moves=h8h9i10', 'renju'],
  ])('%s gives its moves, typed or in a file', (link, rule) => {
    for (const record of [readTyped(link, {}), readRecord(`From the club:\n${link}\n`)]) {
      expect([movesOf(record), record.rule.name]).toEqual(['h8 h9 i10', rule]);
    }
  });

  test.each([
    ['https://www.playok.com/p/?g=gm12345', 'nothing is fetched'],
    ['https://renjuportal.com/board?mvs=777', 'not pairs of hex digits'],
    ['https://renjuportal.com/board?mvs=77f0', 'move 2, f0: the point is off'],
  ])('%s is refused with its cause', (link, message) => {
    expect(() => readTyped(link, {})).toThrow(message);
  });

  test('that holds more than moves gets a note', () => {
    const warningsOf = (fields) => readTyped(`https://renju-note.com/#g:H8${fields}`, {}).warnings;
    expect([warningsOf(',c:1'), warningsOf(',b:A1')]).toEqual([
      undefined,
      [expect.stringContaining('only the moves')],
    ]);
  });

  test('above moves is only their title', () => {
    expect(gamesIn('https://www.gomocalc.com/#/a1\nh8i9')).toEqual(['h8 i9']);
  });
});

describe('the name of an opening', () => {
  test('stands for its three stones under Renju, and the referee names them back', () => {
    expect(NAMED_OPENINGS).toHaveLength(26);
    for (const { name } of NAMED_OPENINGS) {
      const { game } = replayRecord(readTyped(name.toLowerCase(), {}));
      expect([game.rule.name, game.moveCount, judge(game).opening]).toEqual(['renju', 3, name]);
    }
  });

  test('can be followed by moves, in a file and in JSON too', () => {
    expect(gamesIn('My repertoire\nKagetsu g7\nHogetsu')).toEqual(['h8 h9 i9 g7', 'h8 i9 i7']);
    expect(gameFromJson({ moves: ['kagetsu', 'g7'] }).position).toEqual(gameIn('kagetsu g7').position);
    expect(movesOf(readTyped('kagetsu k7', { coords: 'go' }))).toBe('h8 h9 i9 j7');
  });

  test('above moves is only their title', () => {
    expect(gamesIn('Kagetsu\nh8h9i9g7')).toEqual(['h8 h9 i9 g7']);
  });
});

describe('one bad property', () => {
  test.each([
    ['PL[X]', 'PL[X]'],
    ['SZ[large]', 'SZ[large]'],
    ['RU[renju+nonsense]', 'RU[renju+nonsense]'],
    ['LB[zz:A]', 'LB[zz:A]'],
    ['TR[zz]', 'TR[zz]'],
    ['XO[many]', 'XO[many]'],
    ['PB[alpha[3d]]', 'PB'],
    ['KM ', 'KM'],
    ['PB=alpha\n', 'PB=alpha'],
    ['名字[x]', '名字'],
    ['C[a smile :] and more]', 'C'],
    ['C[see [1] and also [2] (here)]', 'C'],
  ])('%s gets a note, and the game opens', (property, named) => {
    const record = readRecord(`(;GM[4]${property}PW[beta];B[hh];W[hg])`);
    expect([movesOf(record), record.info.players.second]).toEqual(['h8 h9', 'beta']);
    expect(record.warnings).toEqual([expect.stringContaining(named)]);
  });

  test('with an unescaped bracket keeps its text, and a sound one gets no note', () => {
    expect(readRecord('(;PB[alpha[3d]];B[hh])').info.players.first).toBe('alpha[3d]');
    const sound = readRecord('(;C[an open [ bracket]\n;B[hh]C[\\]])\nfootnote ]');
    expect([treeOf(sound), sound.warnings]).toEqual(['{an open [ bracket} h8 {]}', undefined]);
  });

  test.each([';W hg', ';Whg', ';[hg]', ';!W[hg]', ';AB aa'])(
    'is refused if it may be a damaged move, as %s',
    (node) => {
      expect(() => readRecord(`(;B[hh]${node})`)).toThrow('expected a property');
    },
  );

  test.each(['AB[zz]', 'B[zz]', 'SZ[60]'])('is refused if it is %s', (property) => {
    expect(() => readRecord(`(;${property})`)).toThrow(/not a point|5 to 59/);
  });
});

describe('a bad game of a collection', () => {
  const outcomes = (content) => [...eachGame(content)].map(({ record, fault }) => fault ?? movesOf(record));

  test.each([
    ['(;GM[4];B[zz])', 'is not a point'],
    ['(;GM[4];B[aa](;W[bb])', 'a ")" is missing before the next game'],
    ['(;GM[4];B[aa]);W[bb])', 'a move stands after'],
  ])('%s is reported, and the rest are read', (bad, fault) => {
    expect(outcomes(`(;GM[4];B[hh])\n${bad}\n(;GM[4];B[ii])`)).toEqual([
      'h8',
      expect.stringContaining(fault),
      'i7',
    ]);
  });

  test('a RIF that is cut short gives the games before the cut, and not half of one', () => {
    const text = TEXT_EXAMPLES.rif[0].replace('</games>\n</database>\n', '<game id="8"><move>h8 i');
    expect(outcomes(text)).toEqual(['h8 i9 j10', expect.stringContaining('cut short')]);
  });

  test("a PGN's fault has its line in the whole file", () => {
    const games = ['1. h8 *', '1. h8 z9 *', '1. i9 *'].map((moves) => playOk(moves));
    expect(outcomes(games.join(''))).toEqual(['h8', expect.stringContaining('line 14, move 2'), 'i9']);
  });
});

test('line ends are put right all through a long file', () => {
  const lines = Array.from({ length: 30_000 }, (_, index) => String(index));
  for (const end of ['\r\n', '\r', '\r\r\n']) expect(normaliseText(lines.join(end))).toBe(lines.join('\n'));
});

describe('an encoding', () => {
  const commentIn = (bytes, options) => readRecord(bytes, options).root.comment;
  const BIG5 = '\xb6\xc2\xb3\xd3';

  test('that a file rightly declares is used, even one that is never guessed', () => {
    expect(commentIn(latin1(`(;CA[Big5]C[${BIG5}])`))).toBe('黑勝');
    expect(commentIn(latin1('(;CA[windows-1250]C[v\xfdhra \xe8ern\xe9ho])'))).toBe('výhra černého');
    const xml =
      '<?xml version="1.0" encoding="koi8-r"?><database><game><info>\xc8\xcf\xc4</info></game></database>';
    expect(commentIn(latin1(xml))).toBe('ход');
  });

  test('that is left over from before the file was saved as UTF-8 is not', () => {
    expect(commentIn(utf8('(;CA[gb2312]C[黑胜])'))).toBe('黑胜');
  });

  test('that the user gives mends a wrong guess, and an unknown one is refused', () => {
    expect(commentIn(latin1(`(;C[${BIG5}])`), { encoding: 'big5' })).toBe('黑勝');
    expect(() => commentIn(utf8('(;)'), { encoding: 'klingon' })).toThrow('unknown encoding "klingon"');
  });

  test('is told from text that comes late in a long file', () => {
    expect(commentIn(utf8(`${' '.repeat(30_000)}(;GC[${'x'.repeat(300_000)}]C[五目])`))).toBe('五目');
  });
});

sharedTest("players' files open as their programs meant them", () => {
  const file = (name) => readFileSync(sharedPath(`cases/${name}`));
  expect(gameIn(file('playok-shift.txt'), { rule: parseRule('standard') }).result).toBeNull();
  expect(movesIn(file('playok-swap2.txt'))).toBe('g8 g9 h8 h9 i8 a1 j8 f8 k8');
  for (const name of ['littlegolem-connect6.sgf', 'nctu-connect6.sgf']) {
    const game = gameIn(file(name));
    expect(game.winningStones().map(({ x, y }) => [x, y])).toEqual(
      [9, 10, 11, 12, 13, 14].map((x) => [x, 9]),
    );
  }
  expect(movesIn(file('ccgc-c5.txt'))).toBe('h8 h9 i8 i9 j8 g8 k8 a1 l8');
  expect(readRecord(file('ccgc-c5.txt')).info.players.first).toBe('甲队');
  expect(movesIn(file('no-semicolons.sgf'))).toBe('h8 i9 g7 j8 i7');
  expect(gamesIn(file('links.txt'))).toEqual(Array(4).fill('h8 h9 i8 i9 j8'));
  expect(gameIn(file('pl-x.sgf')).stones('first')).toHaveLength(3);
  expect(treeOf(readRecord(file('old-comment.lib')))).toBe('h8 {Hi} i8 h9 i9');
  expect(readRecord(file('marks.lib')).root).toMatchObject({ title: '花月', comment: '开局库说明' });
});
