import { expect, test } from 'vitest';
import { exportDatabase } from '../../src/database/export.js';
import { unpackLz4 } from '../../src/formats/rapfi/lz4.js';
import { readRapfi } from '../../src/formats/rapfi/read.js';
import { fromMoves } from '../support/diagram.js';
import { imported, keep, known, newDatabase } from './support.js';

/** Rapfi saved this after a few edits through its protocol, and a search of an open three. */
const PACKED = Buffer.from(
  `
  04224d1844405e93000000b107000000030000000014000100f011636861727365743d225554462d38220700020f0f070706
  060500ff7b00530009100022050512004677da8a03120074080805006c0000120010072400f4152100ff06ff470040425458
  54403433416208e88ab1e69c88202278220a7365636f6e640b2e002104036600008500120f1400f002060707070e000e020e
  0505006c2d750b00000000005fc64747`.replace(/\s/g, ''),
  'hex',
);
const PLAIN = unpackLz4(PACKED);

const renju = (moves) => fromMoves('renju', moves);
const recordsOf = (bytes) => Array.from(readRapfi(bytes), (read) => read());

/** A plain file with no notice of UTF-8. A record is its key and its body. */
function fileOf(...records) {
  const framed = records.flat().flatMap((bytes) => [bytes.length, 0, ...bytes]);
  return Uint8Array.from([records.length, 0, 0, 0, ...framed]);
}

test.each([
  ['packed', PACKED],
  ['plain', PLAIN],
])('a %s file gives its values, labels and comments', (_, bytes) => {
  const database = newDatabase();
  expect(imported(database, bytes)).toMatchObject({ positions: 6, bad: 0 });
  expect(known(database, renju('h8 i9'))).toMatchObject({
    proven: null,
    moves: { j10: { claimedMate: 11 }, f6: { claimed: 'loss', claimedMate: null } },
  });
  expect(known(database, renju('h8 i9 j8'))).toMatchObject({
    score: -250,
    depth: 17,
    comment: '花月 "x"\nsecond',
    labels: { k12: 'Ab' },
  });
  expect(known(database, renju('h8 a15 i8 a13 j8 a10'))).toMatchObject({ claimedMate: 3, claimed: 'win' });
  expect(imported(database, bytes).positions).toBe(0);
});

test('an export has the keys that Rapfi wrote, in its order, with the same values', () => {
  const database = newDatabase();
  imported(database, PACKED);
  const expected = recordsOf(PACKED);
  // A win of unknown length gets Rapfi's value for one.
  expected[2].value = 29_500;
  expect(recordsOf(exportDatabase(database, 'rapfi').content)).toEqual(expected);
});

test('a pass, a bound and a mark survive an export, and a rule that Rapfi lacks is named', () => {
  const [database, copy] = [newDatabase(), newDatabase()];
  imported(
    database,
    fileOf([
      [2, 15, 15, 7, 7],
      [33, 50, 0, 4 * 9 + 1, 0],
    ]),
  );
  keep(database, renju('h8 pass'), 7, { i9: 900 });
  keep(database, renju('h8 h9 pass'), 7, { i9: 400 });
  keep(database, fromMoves('pente', 'j10'), 7, { k10: 5 });
  const { content, notes } = exportDatabase(database, 'rapfi');
  expect(notes).toEqual([expect.stringMatching(/^5 positions are left out/)]);
  expect(recordsOf(content)).toContainEqual(
    expect.objectContaining({ label: '!', value: 50, bound: 'upper' }),
  );
  imported(copy, content);
  expect([known(copy, renju('h8 pass')).score, known(copy, renju('h8 h9 pass')).score]).toEqual([900, 400]);
  expect(known(copy, renju('h8 h9')).score).toBeNull();
});

test("an old file's text is in its author's code page", () => {
  const database = newDatabase();
  const gbk = [0xba, 0xda, 0xca, 0xa4];
  imported(
    database,
    fileOf([
      [2, 15, 15, 7, 7],
      [87, 0, 0, 0, 0, ...gbk],
    ]),
    { encoding: 'gbk' },
  );
  expect(known(database, renju('h8'))).toMatchObject({ comment: '黑胜', claimed: 'loss' });
});

test('a bad record is reported, and the rest go in', () => {
  const keys = [
    [2, 15, 15, 7, 7],
    [2, 15, 15, 7, 15],
    [9, 15, 15],
    [2, 15, 15, 1, 1, 1, 1],
    [0, 15, 15, 1, 1],
  ];
  expect(imported(newDatabase(), fileOf(...keys.map((key) => [key, []])))).toMatchObject({
    positions: 2,
    faults: [
      'file: record 2: the point is off the 15x15 board',
      'file: record 3: its key is damaged',
      'file: record 4: two stones are on one point',
    ],
  });
});

test('a file that is cut short is refused, and so is a packed one whose content a changed byte alters', () => {
  for (const bytes of [PACKED, PLAIN]) {
    for (let length = 10; length < bytes.length; length++)
      expect(() => recordsOf(bytes.subarray(0, length))).toThrow('the file is cut short');
  }
  for (let at = 7; at < PACKED.length; at++) {
    let unpacked = PLAIN;
    try {
      unpacked = unpackLz4(PACKED.with(at, PACKED[at] ^ 0x55));
    } catch (error) {
      expect(error.message).toMatch(/damaged|cut short/);
    }
    expect(Buffer.from(unpacked).equals(PLAIN)).toBe(true);
  }
});

test('in a symmetrical position a label is written at the point where Rapfi looks for it', () => {
  const database = newDatabase();
  imported(database, '(;GM[4]RU[freestyle];B[hh]LB[ig:A][hi:B][jh:C];W[hg]LB[ig:D][gi:E][ij:F][fh:G])');
  const records = recordsOf(exportDatabase(database, 'rapfi').content);
  const labels = records.flatMap((record) =>
    record.labels.map(({ point, text }) => `${text} ${point.x},${point.y}`),
  );
  // The second key is 7,7 and 6,7. Of a point's images, Rapfi takes the first by row and then by column.
  expect(labels).toEqual(['A 6,6', 'B 7,6', 'C 7,5', 'D 6,6', 'E 8,6', 'F 9,6', 'G 7,5']);
});
