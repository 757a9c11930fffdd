import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { RefereedGame } from '../../src/arena/match/refereed-game.js';
import { Fault } from '../../src/arena/players/fault.js';
import { GomocupDriver } from '../../src/arena/players/gomocup.js';
import { InputError } from '../../src/game/errors.js';
import { Round } from '../../src/game/round.js';
import { actionsInReply, openingLines, roundOfLines } from '../../src/protocol/gomocup/opening-wire.js';
import { keep, newDatabase, newPath } from '../database/support.js';
import { BRAIN, inProcessBrain } from '../protocol/manager.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { fromMoves } from '../support/diagram.js';
import { gamesIn } from './mocks.js';

const brain = (name: string) => ['--engine', `name=${name} "${process.execPath}" "${BRAIN}"`];

test.each([
  ['renju+soosyrv-8', 2],
  ['renju+taraguchi-10', 4],
])('two brains hold the whole dialogue of %s', async (rule, leastSwaps) => {
  const state = join(temporaryFolder(), 'state');
  const flags = ['--rule', rule, '--games', '2', '--nodes', '300', '--time', '20s', '--state', state];
  const report = await tesseraJson(['match', ...brain('a'), ...brain('b'), ...flags]);
  expect(report).toMatchObject({ games: 2, faults: 0 });
  for (const { dialogue, firstSeat } of gamesIn(state)) {
    expect(dialogue.swaps.length).toBeGreaterThanOrEqual(leastSwaps);
    expect(dialogue.swaps.filter(Boolean).length % 2).toBe(firstSeat);
  }
});

test('an engine plays from a database, which may not change during the match and has nothing left beside it', async () => {
  const path = newPath();
  const start = fromMoves('renju', 'h8 h9 h6 i8 i7');
  const folder = temporaryFolder();
  const [state, openings] = ['state', 'openings.txt'].map((name) => join(folder, name));
  writeFileSync(openings, 'h8h9h6i8i7\n');
  const source = newPath();
  keep(newDatabase(source), start, 40, { b2: 10 });
  copyFileSync(source, path);
  const prepared = ['--engine', `name=a "info.database=${path}" "${process.execPath}" "${BRAIN}"`];
  const flags = ['--rule', 'renju', '--openings', openings, '--nodes', '300', '--draw-after', '6'];
  const match = ['match', ...prepared, ...brain('b'), ...flags, '--state', state];
  await tesseraJson([...match, '--games', '2']);
  expect(gamesIn(state).filter(({ moves }) => moves.endsWith('b2'))).toHaveLength(1);
  expect(readdirSync(dirname(path))).toEqual([basename(path)]);
  keep(newDatabase(path), start, 41, { b3: 10 });
  expect((await tessera([...match, '--games', '4'])).stderr).toContain('the database of a, has changed');
});

test('an engine that lacks the command ends the match, and forfeits no game', () => {
  const entrant = { settings: { name: 'old' } };
  const round = Round.start(fromMoves('renju+rif', ''), 0);
  const { read } = new GomocupDriver(entrant).renjuStep(round);
  expect(() => read('UNKNOWN command')).toThrow(InputError);
  expect(() => read('ERROR no memory')).toThrow(Fault);
  expect(() => new GomocupDriver(entrant, ['rule_name']).renjuStep(round)).toThrow(
    'old does not know OPENINGBOARD',
  );
});

test.each([
  ['OPENING 7,7 7,5 7,8', 'the second stone must be within the central 3x3 square'],
  ['OPENING 7,7 7,6 7,8 WHITE', 'it went on after its step'],
  ['OPENING 7,7 somewhere', 'holds no action'],
])('the answer %s loses the game', async (reply, detail) => {
  const player = { newGame() {}, kill() {}, renjuStep: () => actionsInReply(reply) };
  const game = new RefereedGame({ rule: 'renju+rif', size: '15', opening: '' }, [player, player]);
  expect(await game.play(new AbortController().signal, () => undefined)).toMatchObject({
    winner: 1,
    fault: { kind: 'illegal', detail: expect.stringContaining(detail) },
  });
});

test('a round goes over the wire with the stones that were given', () => {
  const round = Round.start(fromMoves('renju+soosyrv-8', 'h8 i9 j10'), 0).actAll([
    'first',
    'g9',
    2,
    'second',
    'a1',
  ]);
  const lines = openingLines(round);
  expect(lines.join(' ')).toBe('OPENINGBOARD 7,7 8,6 9,5 GIVEN BLACK 6,6 2 WHITE 0,14 DONE');
  expect(roundOfLines(fromMoves('renju+soosyrv-8', ''), lines.slice(1, -1)).task).toEqual(round.task);
});

test('the brain answers a step, and names what is wrong with a block', async () => {
  const { send } = inProcessBrain();
  await send('START 15 / INFO rule_name renju+rif');
  const block = (lines: string) => send(`OPENINGBOARD / 7,7 / 8,6 / 9,5 / ${lines} / DONE`);
  expect(await block('WHITE / 6,6')).toEqual([expect.stringMatching(/^OPENING \d+,\d+ \d+,\d+$/)]);
  expect(await block('GREEN')).toEqual([expect.stringContaining('ERROR "GREEN": expected x,y')]);
  expect(await block('6,6')).toEqual(['ERROR a colour must be chosen before the next stone']);
  expect(await block('6,6 / 0,0 / GIVEN')).toEqual(['ERROR no step of the opening is due']);
});
