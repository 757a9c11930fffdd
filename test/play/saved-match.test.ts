import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scene } from '../../src/cli/play/narration.js';
import { Saver } from '../../src/cli/play/saver.js';
import { eachGame, readCollection } from '../../src/formats/read.js';
import { readBytes } from '../../src/hosts/files.js';
import { judge, readGame, resumeGame, saveGame, startGame, toGame, writeGame } from '../../src/index.js';
import { mainMoves } from '../../src/record/record.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';

const FIRST_ROUND = 'j10 c3 m10 a19 d3 s1 e3 s19 k10 a1 l10 f3 n10'.split(' ');
const SECOND_ROUND = ['j10', 'k11', 'm10'];

const afterOneRound = startGame(
  { rule: 'ninuki+points+free' },
  { seats: ['person', 'person'], gameMs: 60_000 },
)
  .actAll(FIRST_ROUND)
  .nextRound();
const match = afterOneRound.actAll(SECOND_ROUND);

const recordsIn = (content) => [...eachGame(content)].map(({ record }) => record);

test('a saved match keeps each round, through a resume too, with its players, result and totals', () => {
  const text = saveGame(resumeGame(saveGame(afterOneRound)).actAll(SECOND_ROUND));
  expect(JSON.parse(text)).toEqual({ ...JSON.parse(JSON.stringify(match)), seed: expect.any(Number) });
  const records = recordsIn(text);
  expect(records.map((record) => mainMoves(record).length)).toEqual([13, 3]);
  expect(records.map(({ info }) => info)).toMatchObject([
    { players: { first: 'Player 1' }, result: { winner: 'first' }, totalsBySide: { first: 0, second: 0 } },
    { players: { first: 'Player 2' }, result: undefined, totalsBySide: { first: 1, second: 5 } },
  ]);
  expect(match.newGame().rounds).toHaveLength(1);
});

test('its latest round that has begun is the one that is meant', () => {
  const movesOf = (game) => writeGame(game, 'pos').trim();
  expect(movesOf(readGame(saveGame(match)))).toBe(SECOND_ROUND.join(''));
  expect(movesOf(readGame(saveGame(match), { game: 1 }))).toBe(FIRST_ROUND.join(''));
  expect(movesOf(readGame(saveGame(afterOneRound)))).toBe(FIRST_ROUND.join(''));
  expect(judge(toGame(JSON.parse(saveGame(match))))).toEqual(judge(match));
});

test('a resignation and a swap are in the record of a saved game', () => {
  const live = startGame({ rule: 'standard+swap2' }).actAll(['h8', 'a1', 'i9', 'first']).resign();
  expect(recordsIn(saveGame(live))[0].info).toMatchObject({
    players: { first: 'Tessera', second: 'You' },
    result: { winner: 'first', by: 'R' },
    swaps: [true],
  });
});

test('a damaged round is refused by its number', () => {
  const json = JSON.parse(saveGame(match));
  json.earlierRounds[0].moves[1] = 'j10';
  expect(() => readCollection(JSON.stringify(json))).toThrow('round 1: move 2, j10: the point is taken');
});

test('a format that holds many games gets every round, and another says what it leaves out', async () => {
  const [sgf, psq] = ['m.sgf', 'm.psq'].map((name) => join(temporaryFolder(), name));
  expect((await new Saver().save(match, sgf))[0]).toContain('--game 2');
  expect(recordsIn(await readBytes(sgf))).toHaveLength(2);
  expect((await new Saver().save(match, psq))[1]).toContain('the earlier rounds');
});

test('the commands read a saved match', async () => {
  const file = join(temporaryFolder(), 'm.json');
  writeFileSync(file, saveGame(match));
  const [analysis, review, converted] = await Promise.all([
    tessera(['analyse', file, '--nodes', '200']),
    tesseraJson(['review', file, '--game', '1', '--from', '13', '--nodes', '200']),
    tessera(['convert', file, '--all', '--to', 'pos']),
  ]);
  expect(analysis).toMatchObject({ code: 0, stderr: expect.stringContaining('game 2 of 2') });
  expect(review.moves).toMatchObject([{ move: 'n10' }]);
  expect(converted.stdout.split(/\s+/, 2)).toEqual([FIRST_ROUND.join(''), SECOND_ROUND.join('')]);
});

test("the board shows the match's points, beside it where 80x24 has no room under it", () => {
  const live = afterOneRound.actAll(FIRST_ROUND.slice(0, -1));
  const piped = scene(live, undefined, {});
  expect(piped).toContain('Match to 21: Player 1 5, Player 2 1');
  expect(piped).toContain('This round so far: Player 1 1, Player 2 1');

  const small = scene(live, undefined, { rows: 24, columns: 80 });
  expect(small).toHaveLength(21);
  expect(small.filter((line) => line.length >= 80)).toEqual([]);
  const wordsOf = (lines) => lines.join(' ').split(/\s+/).filter(Boolean).sort();
  expect(wordsOf(small)).toEqual(wordsOf(piped));
});
