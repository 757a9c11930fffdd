import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn, mock, sentTo } from './mocks.js';

/** Plays one game, and gives it with what each engine was sent after its settings. */
async function oneGame(rule: string, engines: string[], opening?: string) {
  const [state, log, openings] = ['state', 'log', 'openings'].map((name) => join(temporaryFolder(), name));
  if (opening) writeFileSync(openings, opening);
  await tesseraJson([
    ...['match', ...engines, '--rule', rule, '--games', '1', '--time', '20s', '--state', state, '--log', log],
    ...(opening ? ['--openings', openings] : []),
  ]);
  const sent = (name: string) => sentTo(name, log).filter((line) => !/^INFO (?!rule_name)/.test(line));
  return { ...gamesIn(state)[0], sent };
}

describe('Swap2', () => {
  const PROPOSAL = '7,7+8,7+9,9';

  test.each([
    ['takes Black', 'SWAP', 'SWAP', 1, 'h8 i8 j6'],
    ['takes White', '5,5', 'SWAP', 0, 'h8 i8 j6 f10'],
    ['adds two, and the opener takes Black', '5,5+5,7', 'SWAP', 0, 'h8 i8 j6 f10 f8'],
    ['adds two, and the opener takes White', '5,5+5,7', '3,3', 1, 'h8 i8 j6 f10 f8 d12'],
  ])('the second player %s', async (_, toThree, toFive, firstSeat, start) => {
    const opener = mock('opener', `style=row swap=${PROPOSAL}//${toFive}`);
    const game = await oneGame('standard+swap2', [...opener, ...mock('other', `swap=/${toThree}`)]);

    expect(game).toMatchObject({ firstSeat, winner: 0, reason: 'five' });
    expect(game.moves.slice(0, start.length)).toBe(start);
    expect(game.sent('other').join(' ')).toContain('SWAP2BOARD 7,7 8,7 9,9 DONE BOARD 7,7,');
  });

  test('a proposal of two stones is a fault', async () => {
    const game = await oneGame('standard+swap2', [...mock('opener', 'swap=7,7+8,7'), ...mock('other')]);

    expect(game).toMatchObject({
      winner: 1,
      fault: { kind: 'illegal', detail: 'it placed 2 stones, not 3' },
    });
  });

  test('an opening of three stones stands for the proposal', async () => {
    const engines = [...mock('opener', 'style=row'), ...mock('other', 'swap=/SWAP')];

    expect(await oneGame('standard+swap2', engines, 'h8i9j6')).toMatchObject({ firstSeat: 1, winner: 0 });
  });
});

test('in D-Pente four stones are proposed, and a swap takes Black, who moves second', async () => {
  const opener = mock('opener', 'style=row swap=9,9+11,9+5,5+13,13');
  const game = await oneGame('d-pente', [...opener, ...mock('other', 'swap=/SWAP')]);

  expect(game).toMatchObject({ firstSeat: 0, winner: 0, reason: 'five' });
});

test('under captures BOARD lists the whole game, with the stones that were taken', async () => {
  const game = await oneGame('pente', [...mock('white', 'style=row'), ...mock('black')], 'j10k10j13l10m10');

  expect(game.sent('black').slice(0, 9).join(' ')).toBe(
    'START 19 INFO rule_name pente BOARD 9,9,2 10,9,1 9,6,2 11,9,1 12,9,2 DONE',
  );
});

describe('Connect6', () => {
  const connectMore = (options: string) =>
    mock('more', `stones=2 ${options}`, 'protocol=connectmore depth=3');

  test('a ConnectMore engine plays a Gomocup one', async () => {
    const game = await oneGame('connect6', [...connectMore('style=row'), ...mock('cup', 'stones=2')]);

    expect(game).toMatchObject({ winner: 0, reason: 'six' });
    expect(game.moves).toMatch(/^j10 s1 q1 a19 b19 /);
    expect(game.sent('more').slice(0, 8).join(', ')).toBe(
      'name, depth 3, vcf, new black, new xxx, black JJJJ, white SAQA, next',
    );
    expect(game.sent('more').at(-1)).toBe('quit');
    expect(game.sent('cup')).toContain('TURN 0,0 1,0');
  });

  test('half a turn is a fault', async () => {
    const game = await oneGame('connect6', [...connectMore(''), ...mock('cup')]);

    expect(game).toMatchObject({ winner: 0, fault: { kind: 'illegal' } });
  });

  test("ConnectMore's protocol is refused for another game", async () => {
    const { code, stderr } = await tessera(['match', ...connectMore(''), ...mock('cup')]);

    expect([code, stderr]).toEqual([
      1,
      "error: more: ConnectMore's protocol is for connect6 on 19x19 only\n",
    ]);
  });
});
