import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Board } from '../../src/board/board.js';
import { Engine } from '../../src/engine/engine.js';
import { drawStrategy, whyNoStrategy } from '../../src/engine/strategy/draw.js';
import { lookUp } from '../../src/engine/strategy/look-up.js';
import { STRATEGY_NAMES } from '../../src/engine/strategy/shipped.js';
import { Strategy, strategyLoader } from '../../src/engine/strategy/strategy.js';
import { pointOf } from '../../src/game/geometry.js';
import { seededRandom } from '../../src/game/random.js';
import { SYMMETRIES, transform } from '../../src/game/symmetry.js';
import type { Point } from '../../src/game/types.js';
import { loadKernels, nodeAssets } from '../../src/hosts/assets.js';
import { packagePath } from '../../src/hosts/paths.js';
import { chooseAtLevel, MAX_LEVEL } from '../../src/play/levels.js';
import { study } from '../../src/play/study.js';
import { proveInMemory } from '../proof/lemma-support.js';
import { tessera, tesseraJson } from '../support/cli.js';
import { fromMoves, pointsOf } from '../support/diagram.js';
import { inProcessThreads } from '../support/in-process.js';
import { DEFENDERS, playStrategy } from '../support/strategy-games.js';

const board = new Board(loadKernels());
const bytesOf = (name: string) => readFileSync(packagePath('openings', name));
const engine = new Engine(inProcessThreads(nodeAssets), { hash: 1 });
const KAGETSU = fromMoves('freestyle', 'h8 h9');
const AMPLE = { timeMs: 30_000 };
/** Black has the centre, and by the end so many stones that they fit thousands of the strategy's lines. */
const LONG_GAME = [
  'h6 f3 i7 f4 e3 h4 e4 e5 f5 g6 g7 d6 c7 f7 h5 i3 g3 j4 i4 j5 j8 g5 j2 e8 e7 f9 d7 g8 f10',
  'e9 d9 h9 i10 e10 d11 h11 i8 i6 h7 h10 h8 e6 d5 e11 e12 c6 f6 i9 g9 j6 h12 f13 k7 j7 j3 k9 l6 i12',
  'g10 k2 l9 l8 l11 k10 j13 k11 k12 m10 g11 g12 m5 n4 m7 l10 i14 h15 n10 k4 m4 m6 c10 d10 n8 k5 k3 l4 b12',
  'c12 c9 b10 l13 g1 h2 j14 l12 n12 j11 m14 l14 l15 c8 c11 b9 a8 a7 b7 m3 d13 l3 n3 m2 m1 m11 e14 d15 b11',
].join(' ');

describe.each([...STRATEGY_NAMES])('the strategy of %s', (rule, name) => {
  const strategy = Strategy.read(bytesOf(name), name);
  const start = fromMoves(rule, 'h8');

  test('is under 2 MB, and answers every reply', () => {
    expect(bytesOf(name).length).toBeLessThan(2_000_000);
    expect(start.legalPoints().filter((reply) => !lookUp(strategy, start.play(reply)))).toEqual([]);
  });

  test.each(Object.keys(DEFENDERS))(
    'wins against the %s defender, within the turns that it promises',
    (defender) => {
      const random = seededRandom(1);
      for (let count = 0; count < 12; count++) {
        const { game } = playStrategy(strategy, board, start, DEFENDERS[defender], random);
        expect(game.result?.winner, JSON.stringify(game.position.moves)).toBe('first');
      }
    },
  );

  test('knows a position in every orientation, and without its move order', () => {
    const { game } = playStrategy(
      strategy,
      board,
      fromMoves(rule, 'h8'),
      DEFENDERS.stubborn,
      seededRandom(2),
    );
    const moves = game.position.moves.slice(0, 6) as Point[];
    const { turns } = lookUp(strategy, fromMoves(rule, '').playAll(moves)) ?? {};
    expect(turns).toBeGreaterThan(3);
    for (const symmetry of SYMMETRIES) {
      const turned = [4, 5, 0, 3, 2, 1].map((index) => transform(moves[index], symmetry, game.size));
      expect(lookUp(strategy, fromMoves(rule, '').playAll(turned))?.turns).toBe(turns);
    }
  });

  test('says nothing of another rule, size, side or start', () => {
    const others = [
      fromMoves('renju', 'h8 h9'),
      fromMoves(rule, 'h8 h9', 20),
      start,
      fromMoves(rule, 'a1 h9'),
    ];
    others.push(fromMoves(rule, 'h8 h9 a1 i9 a15 j9'));
    expect(others.map((game) => lookUp(strategy, game))).toEqual(others.map(() => undefined));
  });

  test('reads few nodes at each turn of a long game that it did not play', () => {
    const nodeAt = vi.spyOn(strategy, 'nodeAt');
    onTestFinished(() => nodeAt.mockRestore());
    let game = fromMoves(rule, '');
    const reads = pointsOf(game, LONG_GAME).map((move) => {
      game = game.play(move);
      nodeAt.mockClear();
      expect(lookUp(strategy, game)).toBeUndefined();
      return nodeAt.mock.calls.length;
    });
    expect(Math.max(...reads)).toBeLessThan(1000);
    expect(reads.at(-1)).toBeLessThanOrEqual(SYMMETRIES.length);
  });
});

test('a strategy from an unfinished proof answers only the replies that are proved', async () => {
  const start = fromMoves('freestyle', 'h8 a1 i9 o1 i8');
  const whole = await proveInMemory(start, Infinity);
  const [[reply]] = [...whole.won].slice(-1);
  const won = new Map([...whole.won].slice(0, -1));
  const strategy = Strategy.read(
    drawStrategy(start, { ...whole, won, openCells: [reply] }, 1) as Uint8Array,
    '',
  );
  const unknown = start.legalPoints().filter((point) => !lookUp(strategy, start.play(point)));
  expect(unknown).toEqual([pointOf(start.size, reply)]);

  const complete = Strategy.read(drawStrategy(start, whole, 1) as Uint8Array, '');
  for (const defender of Object.values(DEFENDERS))
    expect(playStrategy(complete, board, start, defender, seededRandom(3)).game.result?.winner).toBe('first');
  const before = fromMoves('freestyle', 'h8 a1 i9 o1');
  expect([lookUp(complete, before)?.cell, lookUp(strategy, before)]).toEqual([113, undefined]);
  expect(whyNoStrategy(before)).toContain('the second side is to move');
  expect(whyNoStrategy(fromMoves('freestyle', 'h8', 20))).toContain('at most 255 points');
});

test('at full strength the engine plays it, and its count falls until it has won', async () => {
  const strategy = (await nodeAssets.strategy?.('freestyle-15.strategy')) as Strategy;
  const random = seededRandom(4);
  let [game, count] = [KAGETSU, Infinity];
  for (;;) {
    const { best, mate, depth } = await chooseAtLevel(engine, game, { ...AMPLE, level: MAX_LEVEL });
    expect([depth, mate !== null && mate > 0 && mate <= count - 2]).toEqual([0, true]);
    [game, count] = [game.playAll(best), mate as number];
    if (game.result) break;
    game = game.play(DEFENDERS.stubborn(game, random, strategy));
  }
  expect(game.result?.winner).toBe('first');
});

test.each([
  ['freestyle', 'h8 h9 g9 g7 f10 e11 g11 g10 i8 h10 j9 j8 k10 l11 h12 i13 i10 i9 h11 g12 j11 i11'],
  ['standard', 'h8 g9 i8 i9 h7 j8 k7 j7 j9 g6 k8 k9 h6 h9 i5 f9 e9 h4 g8 g7 k5 l5 l7 m6'],
  ['standard', 'h8 h9 i9 i8 j7 j8 i6 g6 g7 f6 k8 h5 j9 k9 l7 m6'],
])('where the short solve runs out of nodes in %s, the search plays a winning move', async (rule, moves) => {
  const game = fromMoves(rule, moves);
  const { best } = await chooseAtLevel(engine, game, { ...AMPLE, level: MAX_LEVEL });
  expect((await engine.solve(game, { mode: 'any', only: best, nodes: 5_000_000 })).result).toBe('win');
});

test('a lower level, a limit on depth or nodes, and a choice of moves all get a search', async () => {
  const findings = [
    await chooseAtLevel(engine, KAGETSU, { ...AMPLE, level: MAX_LEVEL - 1 }),
    await study(engine, KAGETSU, { depth: 2 }),
    await engine.chooseTurn(KAGETSU, { nodes: 500 }),
    await study(engine, KAGETSU, { timeMs: 50, only: pointsOf(KAGETSU, 'a1 b1') }),
  ];
  expect(findings.map(({ mate }) => mate)).toEqual([null, null, null, null]);
});

test('among several lines, the proven one comes first', async () => {
  const { lines, scoreKind } = await study(engine, KAGETSU, { timeMs: 300, lines: 3 });
  expect([scoreKind, lines.map(({ mate }) => mate !== null)]).toEqual(['proof', [true, false, false]]);
});

test('analyse, solve and the brain report the win', async () => {
  expect(await tesseraJson(['analyse', '', '--time', '30s'])).toMatchObject({ best: ['h8'], winRate: 1 });
  const { result, moves } = await tesseraJson(['solve', 'h8 i9', '--mode', 'any']);
  expect([result, fromMoves('freestyle', ['h8', 'i9', ...moves]).result?.winner]).toEqual(['win', 'first']);
  const input = 'START 15\nINFO messages 1\nINFO timeout_turn 30000\nBOARD\n7,7,1\n7,6,2\nDONE\n';
  expect((await tessera(['brain'], { input })).stdout).toMatch(/win in \d+/);
});

test.each([
  [
    'has a changed byte',
    (bytes: Buffer) => bytes.map((byte, at) => (at === 5000 ? byte ^ 1 : byte)),
    'the strategy is damaged',
  ],
  ['is cut short', (bytes: Buffer) => bytes.subarray(0, -1), 'the strategy is damaged'],
  ['is empty', () => new Uint8Array(), 'the strategy is damaged'],
  [
    'is newer',
    (bytes: Buffer) => Buffer.from(bytes.toString('latin1').replace('"version":1', '"version":2'), 'latin1'),
    'a strategy of version 2 needs',
  ],
])('a strategy that %s is refused once by name, and the engine plays on', async (_, change, message) => {
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  onTestFinished(() => warn.mockRestore());
  const strategy = strategyLoader(async (name) => change(bytesOf(name)));
  const without = new Engine(inProcessThreads({ ...nodeAssets, strategy }), { hash: 1 });
  expect(await without.provenWin(KAGETSU, AMPLE)).toBeUndefined();
  const { best, mate } = await without.chooseTurn(KAGETSU, { timeMs: 50 });
  expect([KAGETSU.allows(best[0]), mate]).toEqual([true, null]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining(`freestyle-15.strategy: ${message}`)]]);
});
