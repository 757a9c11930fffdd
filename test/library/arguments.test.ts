import { afterAll, describe, expect, test } from 'vitest';
import {
  analyse,
  createEngine,
  createPool,
  InputError,
  judge,
  readGame,
  resumeGame,
  saveGame,
  startGame,
  toGame,
  verify,
  writeGame,
} from '../../src/index.js';

const engine = createEngine();
afterAll(() => engine.close());

const FOUR = { first: ['h8', 'i8', 'j8', 'k8'], second: ['a1', 'a3', 'a5', 'g8'], toMove: 'first' };

describe('a game keeps its notation', () => {
  const game = toGame({ rule: 'pente', coords: 'go', moves: 'K10 L11' }).play('M12');

  test('as it is played, read and written', () => {
    expect(game.moves).toEqual(toGame({ rule: 'pente', moves: 'j10 k11 l12' }).moves);
    expect([game.at('M12'), game.previous.at('L11')]).toEqual(['first', 'second']);
    expect(() => game.play('K10')).toThrow('move 4, k10: the point is taken');
    expect(writeGame(game, 'pos').trim()).toBe('k10l11m12');
    expect(readGame(writeGame(game, 'sgf'), { coords: 'go' }).at('M12')).toBe('first');
  });

  test("in the engine's answers", async () => {
    const four = toGame({ rule: 'pente', coords: 'go', moves: 'K10 J10 L10 A1 M10 A3 N10' });
    expect((await engine.chooseTurn(four, { nodes: 100 })).best).toEqual(['o10']);
    expect((await engine.decide(four, { nodes: 100 })).actions).toEqual(['o10']);
    expect((await engine.solve(four.play('A5'))).moves).toEqual(['o10']);
    expect(judge(four).threats[0].stones).toContain('n10');
  });
});

test.each([{ setup: FOUR, moves: '' }, { setup: FOUR }])(
  'a set-up position is searched: %j',
  async (position) => {
    expect(await engine.analyse(position, { nodes: 100 })).toMatchObject({ best: ['l8'], mate: 1 });
  },
);

test("a position's other fields are none of the library's business", () => {
  expect(judge({ moves: 'h8', rule: null, game: 'final', level: 'expert', depth: 0 }).toMove).toBe('second');
});

test('what a game gives out goes back in', async () => {
  const game = toGame({ rule: 'pente', size: 17, moves: 'i9 j9 a1 k9 l9' });
  const { rule, size, moves } = game;
  for (const position of [
    { rule, size, moves },
    { rule: rule.name, size, setup: game.toSetup() },
    game.position,
    JSON.parse(JSON.stringify(toGame({ rule, size, setup: game.previous.toSetup() }).play('l9').position)),
  ])
    expect(judge(position)).toEqual(judge(game));
  expect([game.at('i9'), game.at('j9'), game.allows('a1'), game.ban('b1')]).toEqual([
    'first',
    null,
    false,
    null,
  ]);
  expect((await engine.analyse(game, { only: game.removed.slice(1), nodes: 50 })).best).toEqual(['j9']);
});

test.each([
  { timeMs: '400' },
  { timeMs: Number.NaN },
  { nodes: 1.5 },
  { seed: 'lucky' },
  { level: 7 },
  { level: '1' },
  { book: 'path' },
  { threads: '2' },
  { weights: 5 },
  { only: 8 },
  { exclude: [8] },
  { only: 'z99' },
  { signal: true },
  { onProgress: 'yes' },
  { standing: [1, 2] },
  { balance: 3 },
  { mode: 'quick' },
  { proof: 'file.json' },
])('the option %j is refused by name', async (options) => {
  const error = await analyse('h8', options).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`^${Object.keys(options)}: `));
});

test.each([
  () => toGame(null),
  () => toGame(7),
  () => toGame({}),
  () => toGame({ moves: 7 }),
  () => toGame({ moves: [null] }),
  () => toGame({ moves: [{ x: 99, y: 0 }] }),
  () => toGame({ moves: '', rule: 5 }),
  () => toGame({ moves: '', size: {} }),
  () => toGame({ moves: '', coords: 'chess' }),
  () => toGame({ setup: 'h8' }),
  () => toGame({ setup: { first: [7] } }),
  () => toGame('h8').play(undefined),
  () => toGame('h8').playAll(undefined),
  () => toGame('h8').at('nowhere'),
  () => readGame(undefined),
  () => readGame('h8', { game: 0 }),
  () => verify({}),
  () => writeGame('h8', undefined),
  () => createEngine({ hash: -1 }),
  () => createPool('two'),
  () => startGame('h8', { seats: ['me', 'you'] }),
  () => startGame('h8', { gameMs: '1m' }),
  () => startGame('h8').act(null),
  () => startGame('h8').spend('1s'),
  () => saveGame({}),
  () => resumeGame('{}'),
])('%s is an InputError', (call) => expect(call).toThrow(InputError));
