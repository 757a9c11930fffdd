import { afterAll, describe, expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import {
  analyse,
  chooseTurn,
  createEngine,
  createPool,
  decide,
  InputError,
  judge,
  readGame,
  resumeGame,
  review,
  saveGame,
  solve,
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

test('null counts as left out, and a function may be handed to map', () => {
  expect(judge({ moves: 'h8', rule: null, game: undefined }).toMove).toBe('second');
  expect(['h8', 'h8 i9'].map(judge).map(({ toMove }) => toMove)).toEqual(['second', 'first']);
});

test.each([
  ['rules', () => judge({ rules: 'renju' })],
  ['rules', () => judge({ moves: 'h8', rules: 'renju' })],
  ['rule', () => judge('h8', { rule: 'renju' })],
  ['black', () => toGame({ setup: { black: ['h8'] } })],
  ['coords', () => writeGame('h8', 'pos', { coords: 'go' })],
  ['variation', () => readGame('h8', { variation: 2 })],
  ['level', () => createEngine({ level: 2 })],
  ['size', () => createPool({ size: 4 })],
  ['level', () => startGame({ rule: 'renju', level: 2 })],
  ['totals', () => startGame('h8', { totals: [3, 0] })],
  ['level', () => resumeGame(saveGame(startGame('h8')), { level: 2 })],
  ['time', () => chooseTurn('h8', { time: 50 })],
  ['rule', () => analyse('h8', { rule: 'renju' })],
  ['level', () => engine.analyse('h8', { level: 2 })],
  ['level', () => engine.hint('h8', { level: 2 })],
  ['level', () => engine.review('h8', { level: 2 })],
  ['book', () => analyse('h8', { book: true })],
  ['book', () => engine.solve('h8', { book: true })],
  ['lines', () => solve('h8', { lines: 2 })],
  ['stateFile', () => solve('h8', { mode: 'any', stateFile: 'a.state' })],
  ['only', () => decide('h8', { only: 'h9' })],
  ['balance', () => chooseTurn('h8', { balance: 1 })],
  ['distinct', () => analyse('h8', { balance: 1, distinct: true })],
  ['lines', () => analyse({ rule: 'renju', moves: 'h8 i9 j10 g9' }, { offers: 2, lines: 3 })],
  ['standing', () => review('h8', { standing: { first: 1, second: 2 } })],
  ['standing', () => decide(startGame({ rule: 'ninuki+points' }), { standing: { first: 1, second: 2 } })],
  ['threads', () => createPool().analyse('h8', { threads: 2 })],
])('%s is refused by name where it would be passed over: %s', async (name, call) => {
  const error = await (async () => call())().catch((error) => error);
  expect(error).toMatchObject({ code: 'bad-option', message: expect.stringMatching(`^${name}: `) });
});

describe("a job's own weights and book", () => {
  const weightsOf = (name: string) => packagePath('weights', `${name}.tnn`);

  test.each([
    ['missing.tnn', 'no such weights file'],
    [weightsOf('connect6'), 'not for freestyle'],
  ])('%s is refused before any work, even by a job that would not search', async (weights, message) => {
    const onStart = () => expect.unreachable();
    for (const job of ['analyse', 'chooseTurn', 'decide', 'solve', 'review'])
      await expect(engine[job]('h8', { weights, onStart })).rejects.toMatchObject({
        code: 'bad-weights',
        message: expect.stringContaining(message),
      });
    await expect(chooseTurn('', { weights })).rejects.toThrow(message);
  });

  test('hold for that job alone', async () => {
    const scores = async (options) =>
      (await engine.analyse('h8 i9 j10', { depth: 3, lines: 4, ...options })).lines.map(({ score }) => score);
    const own = await scores({ weights: weightsOf('freestyle') });
    expect(await scores({ weights: weightsOf('renju') })).not.toEqual(own);
    expect(await scores({})).toEqual(own);

    const fromBook = { fromBook: true, scoreKind: 'none', score: null, winRate: null, stopped: false };
    expect(await engine.chooseTurn('h8', { book: true })).toMatchObject(fromBook);
    expect(await engine.decide('h8', { book: true })).toMatchObject({ fromBook: true, lines: [] });
    expect(await engine.chooseTurn('h8', { nodes: 500 })).toMatchObject({ fromBook: false });
  });
});

test.each([
  ['bad-point', () => toGame('h8 z99')],
  ['bad-rule', () => toGame({ moves: '', rule: 'chess' })],
  ['illegal-move', () => toGame('h8 h8')],
  ['illegal-move', () => startGame({ rule: 'renju+rif' }).act('a1')],
  ['illegal-move', () => startGame('h8').act('first')],
  ['game-over', () => toGame({ setup: FOUR, moves: 'l8 a2' })],
  ['game-over', () => engine.analyse({ setup: FOUR, moves: 'l8' })],
  ['bad-file', () => readGame('(;GM[4];B[hh')],
  ['bad-file', () => resumeGame('{')],
  ['bad-input', () => toGame({})],
])('an InputError has the code %s: %s', async (code, call) => {
  await expect((async () => call())()).rejects.toMatchObject({ code });
});

test.each([
  { rule: 'pente', coords: 'go', size: 17, moves: 'J9 K9 A1 L9 M9' },
  { rule: 'renju+soosyrv-8', moves: 'h8 i9 j10 g9 f8 pass' },
  { rule: 'connect6+free', size: '20x15', setup: { ...FOUR, stonesLeft: 1 }, moves: 'b2' },
])('the JSON of a game goes back in: %j', (position) => {
  const game = toGame(position);
  const text = JSON.stringify(game);
  for (const again of [toGame(JSON.parse(text)), toGame(text)])
    expect([again.position, again.coords]).toEqual([game.position, game.coords]);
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
  const [name] = Object.keys(options);
  const job = { level: chooseTurn, mode: solve, proof: solve }[name] ?? analyse;
  const error = await job('h8', options).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(new RegExp(`^${name}: (?!.*does not take)`));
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
