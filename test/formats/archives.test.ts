import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { itemsOfFile } from '../../src/database/items.js';
import { eachGame, readCollection, readRecord } from '../../src/formats/read.js';
import { filesAt } from '../../src/hosts/folders.js';
import { temporaryFolder } from '../support/cli.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { gamesIn, utf8 } from './support.js';

const GAME = utf8('(;B[hh];W[ig])');
const CLUTTERED = {
  'a.sgf': GAME,
  'read me': utf8('Enjoy'),
  '.DS_Store': utf8('x'),
  '__MACOSX/._a.sgf': GAME,
};

const stored = (files) => Buffer.from(zipSync(files, { level: 0 }));
const itemsIn = (file) => [...itemsOfFile(file, {})].filter(({ kind }) => kind !== 'assumed');
const itemsOf = (bytes) => itemsIn({ name: 'a.zip', read: () => bytes });

test.each(['./a.sgf', '../a.sgf', '.\\a.sgf', '.games/a.sgf', './deep/./a'])(
  '%s in a ZIP is read',
  (name) => {
    expect(gamesIn(zipSync({ [name]: GAME }))).toEqual(['h8 i9']);
  },
);

test('a file that fails its checksum is refused, and the others are read', () => {
  const archive = stored({ 'a.sgf': GAME, 'b.sgf': utf8('(;B[aa])') });
  archive.write('W[ik]', archive.indexOf('W[ig]'));
  expect([...eachGame(archive)]).toMatchObject([
    { fault: expect.stringMatching(/^"a.sgf": it is damaged: its checksum/) },
    { record: expect.anything() },
  ]);
  expect(itemsOf(archive).map(({ kind }) => kind)).toEqual(['fault', 'game']);
});

test('a file whose header is damaged does not go missing in silence', () => {
  const archive = stored({ 'a.sgf': GAME, 'b.sgf': GAME });
  archive.write('XX', archive.indexOf('PK\x03\x04', 1));
  expect(() => readCollection(archive)).toThrow('it lists 2 files, and holds 1');
});

test("what a ZIP holds besides games is counted, but not the system's clutter", () => {
  const archive = stored({ ...CLUTTERED, 'more.zip': stored({ 'b.sgf': GAME }) });
  expect(readCollection(archive).warnings).toEqual([
    '2 files that are no games are passed over: "read me", "more.zip"',
  ]);
  expect(itemsOf(stored(CLUTTERED))).toMatchObject([
    { kind: 'game' },
    { kind: 'passed over', name: 'read me' },
  ]);
});

test('a ZIP with no game is refused', () => {
  const archive = stored({ 'read me': utf8('Enjoy') });
  expect(() => readCollection(archive)).toThrow('not a game file');
  expect(itemsOf(archive).at(-1)).toEqual({
    kind: 'fault',
    message: 'a.zip: not a game file: it holds no game',
  });
});

test('what a folder holds besides games is counted, and a hidden folder counts as one', () => {
  const folder = temporaryFolder();
  for (const [name, bytes] of Object.entries({ ...CLUTTERED, '.old/b.sgf': GAME, '.old/c.sgf': GAME })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  expect(filesAt(folder).flatMap(itemsIn)).toMatchObject([
    { kind: 'passed over', name: join(folder, '.old') },
    { kind: 'game' },
    { kind: 'passed over', name: join(folder, 'read me') },
  ]);
});

sharedTest("players' archives", () => {
  const file = (name) => readFileSync(sharedPath(`cases/${name}`));
  expect(gamesIn(file('dot-slash.zip'))).toEqual(['h8 i7']);
  expect(() => readRecord(file('bad-crc.zip'))).toThrow('checksum');
});
