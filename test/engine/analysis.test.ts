import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drawRateAt } from '../../src/engine/analysis.js';
import { Engine } from '../../src/engine/engine.js';
import { describeAnswer } from '../../src/engine/solving/solve-text.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { readGame } from '../../src/library/files.js';
import { verifyProof } from '../../src/proof/verify.js';
import { fromMoves, names, pointsOf } from '../support/diagram.js';
import { randomGame } from '../support/games.js';
import { inProcessThreads } from '../support/in-process.js';
import { sharedLines, sharedPath, sharedTest } from '../support/shared.js';

const engine = new Engine(inProcessThreads(nodeAssets), { hash: 8 });

function analyse(game, options) {
  engine.clear();
  return engine.analyse(game, options);
}

const puzzle = (name: string) => readGame(readFileSync(sharedPath(`cases/${name}.sgf`)));
const scoresOf = ({ lines }) => lines.map(({ score }) => score);
const firstsOf = (game, { lines }) =>
  names(
    game,
    lines.map(({ moves }) => moves[0]),
  );

function expectInOrder(game, analysis) {
  expect(scoresOf(analysis)).toEqual(scoresOf(analysis).sort((a, b) => b - a));
  expect(analysis.best).toEqual(analysis.lines[0].moves.slice(0, game.stonesLeft));
  const turns = analysis.lines.map(({ moves }) => `${names(game, moves.slice(0, game.stonesLeft)).sort()}`);
  expect(new Set(turns).size).toBe(turns.length);
}

test('a search that is stopped gives the lines of its last finished depth', async () => {
  const game = fromMoves('renju', 'h8 i9 j10 g7');
  const stopped = await analyse(game, { lines: 8, nodes: 50_000 });
  expectInOrder(game, stopped);
  expect(stopped.lines).toEqual((await analyse(game, { lines: 8, depth: stopped.depth })).lines);
});

test.each(['freestyle', 'renju', 'pente+free', 'connect6+free'])(
  'in %s the lines are in order at any node limit',
  async (rule) => {
    const random = seededRandom(1);
    const games = [...randomGame(rule, { width: 11, height: 11 }, random, 30)].filter(
      ({ result }) => !result,
    );
    expect(games.length).toBeGreaterThan(8);
    for (const game of games) {
      const options = {
        lines: 2 + randomBelow(random, 7),
        nodes: 1 + Math.floor(20_000 * random() ** 3),
        distinct: random() < 0.3,
      };
      expectInOrder(game, await analyse(game, options));
    }
  },
);

test('mirror images share a score and cost nothing, and distinct leaves them out', async () => {
  const game = fromMoves('renju', 'h8 h9 h10 h7');
  const mirrored = (moves) => moves.map(({ x, y }) => ({ x: 14 - x, y }));
  const all = await analyse(game, { lines: 8, depth: 6 });
  const offAxis = all.lines.slice(0, -1).filter(({ moves }) => moves[0].x !== 7);
  expect(offAxis.length).toBeGreaterThan(0);
  for (const line of offAxis) expect(all.lines).toContainEqual({ ...line, moves: mirrored(line.moves) });

  const distinct = await analyse(game, { lines: 8, depth: 6, distinct: true });
  const kinds = distinct.lines.map(({ moves: [{ x, y }] }) => `${Math.abs(x - 7)} ${y}`);
  expect(new Set(kinds).size).toBe(8);

  const pair = [
    { x: 6, y: 6 },
    { x: 8, y: 6 },
  ];
  const [one, both] = [
    await analyse(game, { only: [pair[1]], lines: 2, depth: 6 }),
    await analyse(game, { only: pair, lines: 2, depth: 6 }),
  ];
  expect([firstsOf(game, one), firstsOf(game, both).sort()]).toEqual([['i9'], ['g9', 'i9']]);
  expect(both.nodes).toBeLessThan(2 * one.nodes);
});

test.each([
  ['renju', 'd8 c7 d4 h8 c5 g10 i4 f6 e10 f9 i5 f7 f8', 5],
  [
    'caro+no-double-three',
    'n9 i14 h11 n12 k9 i9 m11 e10 i10 d14 n15 k11 d11 f9 m14 e14 e13 k13 k10 j15 m12 d12 d10 m13 i11 j13 h14 g9 j14 l15 g12 j9 h9',
    3,
  ],
])('in %s analysis goes on to the shortest win', async (rule, moves, mate) => {
  const game = fromMoves(rule, moves);
  const analysis = await analyse(game, { nodes: 100_000 });
  expect([analysis.mate, analysis.lines[0].moves.length]).toEqual([mate, mate]);
  expect(game.playAll(analysis.lines[0].moves).result?.winner).toBe(game.toMove);
  // Once the solver has ruled out a shorter win, there is nothing left to wait for.
  expect((await analyse(game, { timeMs: Infinity })).mate).toBe(mate);
});

test('an analysis that is stopped before it starts still knows a win in one', async () => {
  const game = fromMoves('freestyle', 'h8 a1 i8 a3 j8 a5 k8 a7');
  expect(await analyse(game, { signal: AbortSignal.abort() })).toMatchObject({ mate: 1, winRate: 1 });
});

sharedTest('in play a win that is announced in N stones ends within N', async () => {
  const defender = new Engine(inProcessThreads(nodeAssets), { hash: 1 });
  const won = sharedLines('puzzles/vct.jsonl').filter(
    ({ rule, result }) => rule === 'renju' && result === 'win',
  );
  let announcements = 0;
  for (const { moves } of won.slice(0, 8)) {
    let game = fromMoves('renju', moves);
    const attacker = game.toMove;
    let endsBy = Infinity;
    for (let stones = 0; !game.result && stones < 60; stones++) {
      const isAttacker = game.toMove === attacker;
      const { best, mate } = await (isAttacker ? engine : defender).chooseTurn(game, { nodes: 5000 });
      if (isAttacker && mate > 0) {
        endsBy = Math.min(endsBy, game.moveCount + mate);
        announcements++;
      }
      game = game.playAll(best);
      expect(game.moveCount, `${moves}`).toBeLessThanOrEqual(endsBy);
    }
    if (endsBy < Infinity) expect(game.result?.winner).toBe(attacker);
  }
  expect(announcements).toBeGreaterThan(10);
});

sharedTest('a win with four stones is found where threats alone take seven', async () => {
  const game = puzzle('shortest');
  for (const only of [undefined, pointsOf(game, 'f7')]) {
    const { moves, proof } = await engine.solve(game, { mode: 'any', depth: 4, only, proof: true });
    expect([moves.length, verifyProof(proof).valid]).toEqual([7, true]);
  }
  expect((await analyse(game, { nodes: 1_000_000 })).mate).toBe(7);
});

sharedTest(
  'where there is no VCT the answer says that a slower win may exist, and the mode any proves it',
  async () => {
    const game = puzzle('quiet-start');
    const { result } = await engine.solve(game, { mode: 'vct' });
    expect(describeAnswer(game, { mode: 'vct' }, result)).toBe(
      'White has no win by VCT; a slower win, with quiet moves, may exist',
    );
    const { moves, proof } = await engine.solve(game, { mode: 'any', proof: true });
    expect([names(game, moves)[0], moves.length, verifyProof(proof).valid]).toEqual(['d8', 7, true]);
  },
);

sharedTest.for([
  ['slow-short', 'i7', 9, 150_000],
  ['long-line', 'f7', 11, 500_000],
])('the VCT of %s is found quickly, and is the short one', async ([name, first, stones, nodes]) => {
  const game = puzzle(name);
  // Each has another first move that is as quick.
  for (const only of [undefined, pointsOf(game, first)])
    expect((await engine.solve(game, { mode: 'vct', nodes, only })).moves).toHaveLength(stones);
});

test('a search that its nodes cut short still gives a whole line, and says if its score is only a bound', async () => {
  const kinds = new Set();
  for (const moves of ['h8 i9 j10', 'h8 h9 j10', 'h8 i9 g10 h10', 'h8 h9 h6 i8']) {
    const game = fromMoves('freestyle', moves);
    for (let nodes = 1000; nodes <= 5000; nodes += 500) {
      engine.clear();
      const { lines, depth, scoreKind } = await engine.analyse(game, { nodes });
      kinds.add(scoreKind);
      expect(game.playAll(lines[0].moves).moveCount - game.moveCount).toBeGreaterThanOrEqual(
        Math.min(3, depth / 2),
      );
    }
  }
  expect([...kinds]).toEqual(expect.arrayContaining(['search', 'bound']));
});

test('a draw is as likely as the network says, within what the score leaves room for', () => {
  expect(drawRateAt(0, 0.3)).toBe(0.3);
  expect(drawRateAt(-200 * Math.log(9), 0.3)).toBeCloseTo(0.2);
  expect(drawRateAt(29_990, 0.3)).toBe(0);
  expect(drawRateAt(0)).toBeNull();
});
