import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { writeRecord } from '../../src/formats/write.js';
import { parseMoves } from '../../src/game/notation.js';
import { RENJU } from '../../src/game/rules.js';
import { statusAt } from '../../src/record/result.js';
import { GameTree } from '../../src/record/tree.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import { gameIn, movesOf } from './support.js';

const PLAYERS = { first: 'ALPHA21.R', second: 'BETA' };

function archived(moves, outcome, lastRow = '') {
  const rows = parseMoves(moves, RENJU.size).map(({ x, y }) => `${x + 1},${y + 1},5\n`);
  return `Piskvorky 15x15, 11:11, 0\n${rows.join('')}${lastRow}ALPHA21.R.zip\nBETA.zip\n-1\n${outcome},Renju\n`;
}

const statusOf = (record) => statusAt(GameTree.open(record).toEnd());

test.each([
  ['h8 h9 i8', 1, 'first'],
  ['h8 h9 i8', 2, 'first'],
  ['h8 h9 i8 a1', 1, 'second'],
  ['h8 h9 i8 a1', 2, 'second'],
  ['', 2, 'second'],
  ['h8 h9 i8 a1 j7 a3 j6 a5 j8', 1, 'second'],
  ['h8 h9 i8', 0, null],
])('"%s" with the outcome %i is won by %s, and Black is named first', (moves, outcome, winner) => {
  expect(readRecord(archived(moves, outcome)).info).toEqual({ players: PLAYERS, result: { winner } });
});

test.each([
  ['8,8,3\n', 'h8', 'the point is taken'],
  ['16,3,3\n', '15,2', 'the point is off the 15x15 board'],
  ['0,0,3\n', '-1,-1', 'the point is off the 15x15 board'],
])('a last move at %j forfeits the game', (row, name, cause) => {
  const record = readRecord(archived('h8 h9 i8', 1, row));
  expect([movesOf(record), statusOf(record)]).toEqual(['h8 h9 i8', 'Black wins by forfeit']);
  expect(record.warnings).toEqual([`move 4, ${name}, lost the game by forfeit, and is left out: ${cause}`]);
});

test('a line of text after the outcome does not hide it', () => {
  const record = readRecord(`${archived('h8', 1)}Sent from my phone`);
  expect(record).toMatchObject({ rule: { name: 'renju' }, info: { result: { winner: 'first' } } });
});

test('an illegal move is no forfeit in mid-game, or in a draw', () => {
  expect(() => gameIn(archived('h8 h8 i8', 1))).toThrow('move 2, h8: the point is taken');
  expect(() => gameIn(archived('h8 h8', 0))).toThrow('move 2, h8: the point is taken');
});

test('our own psq keeps a winner who did not move last, and an unfinished game is no draw', () => {
  const resultOf = (sgf) => readRecord(writeRecord(readRecord(sgf), 'psq')).info.result;
  expect(resultOf('(;RE[W+R];B[hh])')).toEqual({ winner: 'second' });
  expect(resultOf('(;B[hh])')).toBeUndefined();
});

sharedTest.for([
  ['won-without-five', 10, 'White wins', 0],
  ['forfeit-last', 6, 'White wins by forfeit', 1],
])('%s is won by BETA', ([name, length, status, notes]) => {
  const record = readRecord(readFileSync(sharedPath(`cases/${name}.psq`)));
  expect(movesOf(record).split(' ')).toHaveLength(length);
  expect([statusOf(record), record.info.players.second]).toEqual([status, 'BETA']);
  expect(record.warnings ?? []).toHaveLength(notes);
});
