import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exportDatabase } from '../../src/database/export.js';
import { BATCH_WEIGHT, importUnits, unitOf } from '../../src/database/import.js';
import { listImports } from '../../src/database/imports.js';
import { readRapfi } from '../../src/formats/rapfi/read.js';
import { openDatabase } from '../../src/hosts/database.js';
import { filesAt } from '../../src/hosts/folders.js';
import { keep, known, newDatabase, newPath } from '../database/support.js';
import { fromMoves } from '../support/diagram.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { inProcessBrain, MOVE } from './manager.js';

/** `h8 i9 j9`, by row and column. */
const LIST = '7,7 / 6,8 / 6,9';
const GAME = fromMoves('renju', 'h8 i9 j9');
const tag = (text) => Buffer.from(text).readUIntBE(0, text.length);

async function opened(path = newPath()) {
  const { send } = inProcessBrain();
  const ask = async (script) =>
    (await send(script)).map((line) => line.replace('MESSAGE DATABASE ', '').trimEnd());
  const replies = await ask(`start 15 15 / info rule 2 / yxsetdatabase / ${path}`);
  return { ask, path, replies };
}

test('with no database the query after each move gets an empty answer', async () => {
  expect(await inProcessBrain().send('START 15 / yxquerydatabaseallt / 7,7 / 8,8 / done')).toEqual([
    'OK',
    'MESSAGE DATABASE REFRESH',
    'MESSAGE DATABASE DONE',
    'MESSAGE DATABASE TEXT ""',
  ]);
});

test('the file is made only when there is something to keep, and never when it is read-only or off', async () => {
  const { ask, path, replies } = await opened();
  const edit = `yxedittextdatabase "a" / ${LIST} / done`;
  expect(replies).toEqual(['OK', `LOAD START ${path}`, 'LOAD DONE']);
  expect(await ask(`yxquerydatabaseone / ${LIST} / done`)).toEqual(['ONE 0 0 0 0']);
  expect(await ask(`info usedatabase 0 / ${edit} / yxquerydatabaseall / done`)).toEqual([]);
  expect(await ask(`info usedatabase 1 / info database_readonly 1 / ${edit} / turn 7,7`)).toEqual([
    'ERROR the database is set to read-only',
    expect.stringMatching(MOVE),
  ]);
  expect(existsSync(path)).toBe(false);
  expect(await ask(`info database_readonly 0 / ${edit} / yxsavedatabase`)).toEqual([
    `SAVE START ${path}`,
    'SAVE DONE',
  ]);
  expect(known(openDatabase(path), GAME).comment).toBe('a');
});

test('each next point has its tag for the mover, its value for the opponent, and its text', async () => {
  const path = newPath();
  keep(newDatabase(path), GAME, 10, { i8: -81, g7: { mate: -12 } });
  const { ask } = await opened(path);
  await ask(`yxeditlabeldatabase 7,8 A / ${LIST} / done / yxeditlabeldatabase 0,1 far / ${LIST} / done`);
  expect(await ask(`yxquerydatabaseall / ${LIST} / done`)).toEqual([
    'REFRESH',
    `7 8 ${tag('40%')} 81 9 3 0 A`,
    `8 6 ${tag('l12')} 29989 9 3 0`,
    '0 1 -1 0 0 0 0 far',
    'DONE',
  ]);
  await ask(`yxeditlabeldatabase 0,1 / ${LIST} / done`);
  expect(known(openDatabase(path), GAME).labels).toEqual({ i8: 'A' });
});

test('a value, a depth and a label are edited apart', async () => {
  const { ask } = await opened();
  const edit = async (numbers) => (await ask(`yxedittvddatabase ${numbers} / ${LIST} / done`))[0];
  expect(await edit('2 -1 -250 0')).toBe('ONE -1 -250 0 3 77%');
  expect(await edit('4 -1 0 17')).toBe('ONE -1 -250 17 3 77%');
  expect(await edit('1 87 0 0')).toBe('ONE 119 -29500 17 3 w*');
  expect(await edit('2 -1 -29990 0')).toBe('ONE 119 -29990 17 3 w11');
  expect(await edit('1 -1 0 0')).toBe('ONE -1 0 0 0');
  expect(await edit('7 1')).toMatch(/^ERROR "7 1": expected a mask/);
});

test('a comment stays text over any lines, and the list may follow its quote at once', async () => {
  const { ask, path } = await opened();
  const written = '"say \\"5\\" \\\\\nend\n\n  begin\ndone"';
  expect(await ask(`yxedittextdatabase ${written}${LIST} / done / yxedittextdatabase "start"done`)).toEqual(
    [],
  );
  expect(known(openDatabase(path), GAME).comment).toBe('say "5" \\\nend\n\n  begin\ndone');
  expect(await ask(`yxquerydatabasetext / ${LIST} / done / yxquerydatabasetext / done`)).toEqual([
    `TEXT ${written}`,
    'TEXT "start"',
  ]);
});

test.each([
  ['', []],
  ['l', ['i8', 'i7', 'h7']],
  ['w', ['i8', 'i7', 'h7', 'g7']],
  ['nonwl', ['g7']],
  ['wlrecursive', ['i8', 'i7']],
  ['wlinsteprecursive 9', ['i8', 'i7', 'g7']],
  ['wlnostep', ['i8', 'i7', 'h7', 'g7']],
])('deleting with the filter "%s" leaves %j', async (filter, left) => {
  const path = newPath();
  const database = newDatabase(path);
  keep(database, GAME, 10, { i8: -81, g7: { mate: -12 } });
  keep(database, GAME.play('i8'), 9, { i7: 81, h7: { mate: -6 } });
  await (await opened(path)).ask(`yxdeletedatabaseall ${filter} / ${LIST} / done`);
  const lines = { i8: ['i8'], i7: ['i8', 'i7'], h7: ['i8', 'h7'], g7: ['g7'] };
  expect(
    Object.keys(lines).filter((name) => known(database, GAME.playAll(lines[name])).score !== null),
  ).toEqual(left);
  expect(known(database, GAME).score).toBe(-81);
});

test('searches are kept, and a deeper kept move is played', async () => {
  const { ask, path } = await opened();
  const board = 'yxboard / 7,7,2 / 6,8,1 / 6,9,2 / done';
  await ask(`${board} / yxnbest 3`);
  expect(Object.keys(known(openDatabase(path), GAME).moves)).toHaveLength(3);
  keep(openDatabase(path), GAME, 60, { b2: 10 });
  expect(await ask(board.slice(2))).toEqual(['13,1']);
  await ask(`yxdeletedatabaseone / ${LIST} / done`);
  expect(known(openDatabase(path), GAME).score).toBeNull();
});

test('under a memory limit with no room for it, a search leaves the database alone', async () => {
  const { ask, path } = await opened();
  await ask(`info max_memory ${128 * 2 ** 20} / turn 7,7`);
  expect(existsSync(path)).toBe(false);
  await ask(`info max_memory ${350 * 2 ** 20} / turn 0,0`);
  expect(existsSync(path)).toBe(true);
});

test('a list of offers that is no legal game still gets an answer', async () => {
  const { ask } = await opened();
  const stones = Array.from({ length: 11 }, (_, index) => `${index % 2 ? 0 : 7},${index >> 1}`);
  expect(await ask(`yxquerydatabaseall / ${stones.join(' / ')} / done`)).toEqual(['REFRESH', 'DONE']);
});

test('with its clock nearly out, a turn leaves the database alone', async () => {
  const { ask, path } = await opened();
  keep(newDatabase(path), GAME, 30, { a1: 0 });
  const turnWith = async (ms) =>
    (await ask(`info timeout_match 5000 / info time_left ${ms} / board / 7,7,2 / 6,8,1 / 6,9,2 / done`)).at(
      -1,
    );
  expect(await turnWith(2000)).toBe('14,0');
  expect(await turnWith(400)).not.toBe('14,0');
});

test('a damaged database is named, and never costs a move', async () => {
  const { ask, path } = await opened();
  writeFileSync(path, 'not a database');
  const notice = `MESSAGE The database is passed over: ${path}: it is not a Tessera database`;
  expect(await ask('turn 7,7')).toEqual([notice, expect.stringMatching(MOVE)]);
});

test("Rapfi's file is opened through a copy, and a branch goes out and in again", async () => {
  const [source, rapfi] = [newDatabase(), newPath('rapfi.db')];
  keep(source, GAME, 10, { i8: -81 });
  const bytes = Buffer.from(exportDatabase(source, 'rapfi').content);
  writeFileSync(rapfi, bytes);
  const { ask } = await opened(rapfi);
  const [split, library, table] = ['part.tdb', 'part.lib', 'all.csv'].map(newPath);
  await ask(
    `yxedittextdatabase "=1+1" / ${LIST} / done / yxdbsplit / ${split} / yxdbtolib / ${library} / yxdbtotxt / ${table}`,
  );
  for (const command of ['yxdbtolib', 'yxdbtotxt'])
    expect(String(await ask(`${command} / ${rapfi}`))).toContain(`${rapfi} already exists`);
  expect(readFileSync(rapfi).equals(bytes)).toBe(true);
  expect(readFileSync(table, 'utf8')).toContain(`,second,-81,,10,,"'=1+1"\r\n`);

  for (const command of [`yxdbmerge / ${split}`, `yxlibtodb / ${library}`]) {
    const other = await opened();
    await other.ask(command);
    expect(known(openDatabase(other.path), GAME)).toMatchObject({ score: -81, comment: '=1+1' });
  }
});

sharedTest('a mark that is cleared leaves nothing proven', async () => {
  const path = newPath();
  const script = readFileSync(sharedPath('cases/yixin-undo.txt'), 'utf8').replace('y.tdb', path);
  await inProcessBrain().send(script.trim().split(/\r?\n/).join(' / '));
  expect(known(openDatabase(path), fromMoves('freestyle', 'h8'))).toMatchObject({
    score: null,
    moves: { a15: { score: null } },
  });
});

test('a position that another kept line reaches is not deleted', async () => {
  const { ask } = await opened();
  const [one, other] = ['7,7 / 6,7 / 5,9 / 9,4', '5,9 / 6,7 / 7,7 / 9,4'];
  for (const line of [one, other]) await ask(`yxedittextdatabase "kept" / ${line} / done`);
  expect(await ask('yxdeletedatabaseall / 7,7 / done')).toEqual([
    'MESSAGE Positions deleted: 1',
    'REFRESH',
    'DONE',
  ]);
  expect(await ask(`yxquerydatabasetext / ${one} / done`)).toEqual(['TEXT "kept"']);
  await ask('yxdeletedatabaseall / 5,9 / done');
  expect(await ask(`yxquerydatabasetext / ${one} / done`)).toEqual(['TEXT ""']);
});

test("an interrupted copy of Rapfi's file is finished, and a changed file takes the place of the old", async () => {
  const [source, rapfi] = [newDatabase(), newPath('rapfi.db')];
  const saveWith = (depth, score) => {
    keep(source, GAME, depth, { i8: score });
    writeFileSync(rapfi, exportDatabase(source, 'rapfi').content);
  };
  saveWith(10, -81);
  const copy = newDatabase(`${rapfi}.tdb`);
  const unit = unitOf('rapfi.db', filesAt(rapfi));
  // A batch of remarks, so that the first transaction is written before any record.
  importUnits(copy, [{ ...unit, items: Array(BATCH_WEIGHT).fill({ kind: 'warning', message: '' }) }]).next();
  expect(listImports(copy)).toMatchObject([{ finished: false }]);
  await opened(rapfi);
  expect([listImports(copy), known(copy, GAME).score]).toMatchObject([
    [{ finished: true, positions: 5 }],
    -81,
  ]);
  saveWith(11, 30);
  await opened(rapfi);
  expect([listImports(copy), known(copy, GAME).score]).toMatchObject([[{ id: 2 }], 30]);
});

test("the ending that the window's dialog adds is taken off, and a .db is only ever written as Rapfi's", async () => {
  const path = newPath('my.tdb');
  keep(newDatabase(path), GAME, 10, { i8: -81 });
  const { ask } = await opened(`${path}.db`);
  expect(await ask(`yxquerydatabaseone / ${LIST} / done`)).toEqual(['ONE -1 -81 10 3 59%']);
  const [part, fresh] = ['part.db', 'fresh.db'].map(newPath);
  await ask(`yxdbsplit / ${part} / yxsetdatabase / ${fresh} / yxedittextdatabase "a" / done`);
  expect(Array.from(readRapfi(readFileSync(part)), (read) => read().value)).toEqual([0, 0, -81, 81]);
  expect([`${path}.db`, fresh, `${fresh}.tdb`].map(existsSync)).toEqual([false, false, true]);
});

test('a search shuns a move that is marked x, and plays one that is marked !', async () => {
  const { ask } = await opened();
  const list = '7,7 / 6,7 / 5,9';
  const turn = async () => (await ask('board / 7,7,2 / 6,7,1 / 5,9,2 / done')).at(-1);
  const mark = (sign, move) =>
    ask(`yxedittvddatabase 1 ${sign.charCodeAt(0)} 0 0 / ${list} / ${move} / done`);
  const best = await turn();
  await mark('x', best);
  expect(await turn()).not.toBe(best);
  await mark('!', '0,3');
  expect(await turn()).toBe('0,3');
});
