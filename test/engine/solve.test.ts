import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import type { Game } from '../../src/game/game.js';
import type { Point } from '../../src/game/types.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';
import { inProcessThreads } from '../support/in-process.js';

const engine = new Engine(inProcessThreads(nodeAssets), { hash: 1 });

const turnsOf = (game: Game, turns: readonly (readonly Point[])[] = []) =>
  turns.map((turn) => names(game, turn).join(' ')).sort();

const OPEN_THREE = `
  5  . . . X X X . . .
     a b c d e f g h i`;

test('a threat is the win that the opponent has after a pass', async () => {
  const game = fromDiagram('freestyle', OPEN_THREE, { toMove: 'second' });
  expect((await engine.solve(game, { mode: 'vcf' })).result).toBe('none');
  const { result, moves } = await engine.solve(game, { mode: 'vcf', threat: true });
  expect(result).toBe('win');
  expect(moves).toHaveLength(3);
  expect(game.skipTurn().playAll(moves).result?.winner).toBe('first');
});

test.each([
  ['freestyle', '', ['c5', 'g5']],
  ['freestyle', '9 X O O O . . . . .', ['c5', 'e9', 'f9', 'g5']],
  ['pente', '7 . . . . O . . . .\n6 . . . . X . . . .', ['c5', 'e4', 'g5']],
])('in %s the defences are the blocks, counter-fours and captures', async (rule, more, expected) => {
  const game = fromDiagram(rule, more + OPEN_THREE, { toMove: 'second' });
  const stopsIt = async (point: Point) =>
    (await engine.solve(game.play(point), { mode: 'vcf' })).result === 'none';
  const { result, defences, undecided } = await engine.solve(game, { mode: 'vcf', defend: true });
  expect([result, undecided]).toEqual(['win', []]);
  expect(turnsOf(game, defences)).toEqual(expected);
  for (const [point] of defences ?? []) expect(await stopsIt(point)).toBe(true);
});

test('a defence that a limit leaves open is marked undecided', async () => {
  const game = fromDiagram('freestyle', OPEN_THREE, { toMove: 'second' });
  const { defences, undecided } = await engine.solve(game, { mode: 'vcf', defend: true, nodes: 30 });
  expect(undecided?.length).toBeGreaterThan(100);
  expect(turnsOf(game, defences)).toEqual(expect.arrayContaining(turnsOf(game, undecided)));
});

test('in Boat a five that stands is a threat, and breaking it the defence', async () => {
  const drawing = `
    7  . . . O . . .
    6  . . . X . . .
    5  O X X X X X O
       a b c d e f g`;
  const game = fromDiagram('boat-pente', drawing, { toMove: 'second', captured: { first: 0, second: 8 } });
  const { result, defences } = await engine.solve(game, { mode: 'vcf', defend: true });
  expect([result, turnsOf(game, defences)]).toEqual(['win', ['d4']]);
});

test('in Connect6 the defences are all the pairs that stop the win', async () => {
  const drawing = `
    4  . . X X X X . .
    2  . O O . . . . .
       a b c d e f g h`;
  const game = fromDiagram('connect6', drawing, { toMove: 'second', size: '8x6' });
  const pairs = game.legalPoints().flatMap((a, index, all) => all.slice(index + 1).map((b) => [a, b]));
  const stopping = [];
  for (const pair of pairs) {
    if ((await engine.solve(game.playAll(pair), { mode: 'vcf' })).result === 'none') stopping.push(pair);
  }
  const { defences } = await engine.solve(game, { mode: 'vcf', defend: true });
  expect(turnsOf(game, defences)).toEqual(turnsOf(game, stopping));
  expect(turnsOf(game, defences)).toEqual(['a4 g4', 'b4 g4', 'b4 h4']);
});

test('a search reports its progress, and a stop leaves it unknown', async () => {
  const stop = new AbortController();
  const game = fromMoves('pente', 'j10 k11 m10 k9 j12 a1');
  const solution = await engine.solve(game, {
    mode: 'vct',
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  expect(solution.result).toBe('unknown');
  expect(solution.nodes).toBeGreaterThan(0);
});

test('a game that has ended is refused', async () => {
  const game = fromMoves('freestyle', 'a1 a2 b1 b2 c1 c2 d1 d2 e1');
  await expect(engine.solve(game, { mode: 'vcf' })).rejects.toThrow('the game has ended');
});
