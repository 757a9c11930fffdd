import { describe, expect, test } from 'vitest';
import { PARTS } from '../../src/formats/parts.js';
import { readCollection, readRecord } from '../../src/formats/read.js';
import { FORMATS, formatOfFileName, WRITABLE_FORMATS } from '../../src/formats/table.js';
import { droppedBy, writeCollection, writeRecord } from '../../src/formats/write.js';
import { formatMoves } from '../../src/game/notation.js';
import { seededRandom } from '../../src/game/random.js';
import { mainLine, mainMoves, recordOf } from '../../src/record/record.js';
import { tessera } from '../support/cli.js';
import { fromDiagram, fromMoves } from '../support/diagram.js';
import { renLib } from './examples.js';
import { contentOf, notedRecord } from './noted-records.js';
import { gameIn, movesOf, utf8 } from './support.js';

const recordsFor = (format, count) => {
  const random = seededRandom(13);
  return Array.from({ length: count }, () => notedRecord(random, format));
};
const partsIn = (record) => Object.keys(PARTS).filter((part) => PARTS[part][1](record));
const bytesOf = (content) => (typeof content === 'string' ? utf8(content) : content);

describe.each(['sgf', 'renlib'])('random %s records', (format) => {
  const records = recordsFor(format, 60);

  test('hold, between them, all that the format keeps', () => {
    const keeps = FORMATS[format].keeps.filter((part) => format === 'sgf' || part !== 'size');
    expect(records.flatMap(partsIn)).toEqual(expect.arrayContaining(keeps));
  });

  test('come back whole, with no note', () => {
    for (const record of records) {
      const read = readRecord(bytesOf(writeRecord(record, format)));
      expect(contentOf(read)).toEqual(contentOf(record));
      expect([read.warnings, droppedBy(record, format)]).toEqual([undefined, []]);
    }
  });
});

test('random SGF records come back whole from the shell', async () => {
  const records = recordsFor('sgf', 60);
  const input = writeCollection(records, 'sgf');
  const { stdout, stderr } = await tessera(['convert', '-', '--all', '--to', 'sgf'], { input });
  expect(stderr).toBe('');
  expect(readCollection(stdout).games.map((read) => contentOf(read()))).toEqual(records.map(contentOf));
});

test('random RenLib records come back whole through SGF', () => {
  for (const record of recordsFor('renlib', 30)) {
    const once = readRecord(writeRecord(record, 'sgf'));
    expect(contentOf(readRecord(writeRecord(once, 'renlib')))).toEqual(contentOf(record));
  }
});

test.each(WRITABLE_FORMATS)('whatever %s loses, its note names', (format) => {
  const fits = ({ size, setup, rule, root }) =>
    size.width === 15 &&
    !setup &&
    (format !== 'psq' || !rule.passes) &&
    !mainLine({ root }).some(({ edit }) => edit);
  const records = recordsFor('sgf', 80).filter(fits);
  expect(records.length).toBeGreaterThan(1);
  for (const record of records) {
    const { rule, size } = record;
    const kept = partsIn(readRecord(writeRecord(record, format), { rule, size }));
    // What lies in a variation that is left out goes with it.
    const line = mainLine(record);
    const bare = recordOf(
      { ...record, moves: mainMoves(record) },
      record.info,
      line.map(({ children: _, ...notes }) => notes),
    );
    const lost = [...partsIn(bare), 'variations'].filter((part) => !kept.includes(part));
    expect(droppedBy(record, format)).toEqual(expect.arrayContaining(lost.map((part) => PARTS[part][0])));
  }
});

describe('SGF', () => {
  const again = (text) => writeRecord(readRecord(text), 'sgf');

  test('keeps what it does not know, in the root and beside a move', () => {
    const text = again('(;GM[4]ST[2]RU[Japanese]RE[Void];B[hh]TE[1]BL[30];W[ig];V[0.5]DD[aa:bb][cc])');
    for (const kept of [
      'ST[2]',
      'Rules:Japanese',
      'RE[Void]',
      'B[hh]TE[1]BL[30]',
      'W[ig]V[0.5]DD[aa:bb][cc]',
    ])
      expect(text).toContain(kept);
  });

  test('keeps the notes of nodes that have no move', () => {
    const [node] = mainLine(readRecord('(;B[hh]N[one];N[two]TR[aa](;C[aside]SQ[bb]))'));
    expect(node).toMatchObject({
      title: 'one',
      comment: 'two\naside',
      marks: [{ shape: 'triangle' }, { shape: 'square' }],
    });
  });

  test.each(['B+Draw', 'W+draw', 'Draw', '0', 'Jigo'])('RE[%s] is a draw', (result) => {
    expect(readRecord(`(;RE[${result}];B[hh])`).info.result).toEqual({ winner: null });
  });

  test('a pass is tt wherever that is no point', () => {
    const passOn = (size) => writeRecord(recordOf(fromMoves('renju', 'h8 pass', size).position), 'sgf');
    expect(passOn(19)).toContain(';W[tt]');
    expect(passOn(20)).toContain(';W[]');
  });

  test("a Pente player's rating follows the player when the colours are put right", () => {
    expect(again('(;RU[pente]PB[opener]BR[1800];B[jj])')).toContain('PW[opener]WR[1800]');
  });
});

test.each(['sgf', 'ascii'])('%s keeps a half-played Connect6 turn', (format) => {
  const start = fromDiagram('connect6', '10 X X O\n j k l').position;
  for (const stonesLeft of [1, 2]) {
    const record = recordOf({ ...start, setup: { ...start.setup, stonesLeft } });
    expect(gameIn(writeRecord(record, format)).stonesLeft).toBe(stonesLeft);
  }
});

describe('RenLib', () => {
  test.each([
    ['of two letters', 'H\xe9', { comment: 'Hi' }],
    ['of three, padded', 'Hi\xa1\0', { comment: 'Hi!' }],
    ['with a title and Swedish letters', 'T\bp}\xae\0', { title: 'T', comment: 'på.' }],
  ])('an old-style comment %s ends at its high bit', (_, bytes, notes) => {
    const record = readRecord(renLib(`\x78\x20${bytes}\x79\0\x68\0\x69\x40`));
    expect(movesOf(record)).toBe('h8 i8 h9 i9');
    expect(mainLine(record)[0]).toMatchObject(notes);
  });

  test('marks, the start and titles are written back byte for byte', () => {
    const bytes = renLib('\0\x08Top\bbody\0\0\x78\x08Title\0\x68\xd4\x69\x50');
    expect(Buffer.from(writeRecord(readRecord(bytes), 'renlib'))).toEqual(bytes);
  });
});

describe('Renju offers and swaps', () => {
  const rif = (rule, attributes, moves = 'h8 h9 i9 g7 g9 i7') =>
    `<database><rules><rule id="1" name="${rule}" category="1"/></rules>
    <tournaments><tournament id="3" name="Cup &amp; plate" start="2024-05-01"/></tournaments>
    <games><game id="9" rule="1" tournament="3" ${attributes}><move>${moves}</move></game></games></database>`;

  test.each([
    ['RIF', 'renju+rif'],
    ['Yamaguchi', 'renju+yamaguchi'],
    ['Soosõrv-8', 'renju+soosyrv-8'],
    ['Taraguchi-10', 'renju+taraguchi-10'],
    ['Sakata', 'renju'],
  ])('a game of the rule %s is %s, or plain Renju if its stones do not fit', (name, rule) => {
    expect(gameIn(rif(name, '')).rule.name).toBe(rule);
    expect(gameIn(rif(name, '', 'h8 a1 i9')).rule.name).toBe('renju');
  });

  test('survive SGF and RIF', () => {
    const record = readRecord(rif('Soosyrv-8', 'alt="j7,h10" swap="R-" bresult="0.5"'));
    expect(formatMoves(record.info.offers, record.size)).toBe('j7 h10');
    expect(record.info).toMatchObject({
      swaps: [true, false],
      tags: { EV: 'Cup & plate', DT: '2024-05-01' },
    });
    const declared = { ...record, info: { ...record.info, offerCount: 3 } };
    const through = (first, second) =>
      readRecord(writeRecord(readRecord(writeRecord(declared, first)), second));
    expect(contentOf(through('sgf', 'rif'))).toEqual(contentOf(declared));
    expect(contentOf(through('rif', 'sgf'))).toEqual(contentOf(declared));
  });

  test.each(['h8', 'j7 j7 g9', 'z99', '51', 'none'])(
    'a game is not refused over the offers %j, and keeps them',
    (alt) => {
      const record = readRecord(rif('RIF', `alt="${alt}" swap="?x"`));
      const again = writeRecord(readRecord(writeRecord(record, 'sgf')), 'rif');
      expect(gameIn(again).moveCount).toBe(6);
      expect(again).toContain(`alt="${alt}"`);
      expect(again).toContain('swap="?x"');
    },
  );

  test.each([
    ['5A[ji][gi]', 'j7 g7'],
    ['5A[j7,g7]', 'j7 g7'],
  ])("SGF's %s offers %s", (property, points) => {
    const { info, size } = readRecord(`(;${property};B[hh])`);
    expect(formatMoves(info.offers, size)).toBe(points);
  });
});

test('a psq names two people where Piskvork looks for engines, and its rule after them', () => {
  const lines = writeRecord(recordOf(fromMoves('renju', 'h8').position), 'psq').split('\r\n');
  expect(lines).toEqual(['Piskvorky 15x15, 0:0, 0', '8,8,0', 'homo-1', 'homo-2', '-1', '0,renju', '']);
});

test("a file's name asks for its format, and one that is only read is refused", () => {
  expect(['a.SGF', 'a.lib', 'a.txt', 'a.pos', 'a.rif', 'a.json', 'sgf'].map(formatOfFileName)).toEqual([
    ...['sgf', 'renlib', 'pos', 'pos', 'rif'],
    ...[undefined, undefined],
  ]);
  expect(() => formatOfFileName('n.pgn')).toThrow('reads .pgn files, but does not write them');
  expect(() => writeCollection([readRecord('h8'), readRecord('h8')], 'psq')).toThrow('psq holds one game');
});
