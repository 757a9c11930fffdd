import { afterAll, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { isLegalTurn } from '../../src/engine/fallback.js';
import { RULES } from '../../src/game/rules.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { chooseAtLevel, LEVELS } from '../../src/play/levels.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

const engine = new Engine(nodeThreads);
afterAll(() => engine.close());

const EVERY_LEVEL = LEVELS.map((_, index) => index + 1);

async function turnAt(level: number, game, seed: number) {
  engine.clear();
  return (await chooseAtLevel(engine, game, { level, seed, nodes: 500 })).best;
}

/** The different turns that a level plays here, over some seeds. */
async function turnsAt(level: number, game, seeds = 8) {
  const turns = new Set<string>();
  for (let seed = 0; seed < seeds; seed++) turns.add(names(game, await turnAt(level, game, seed)).join(' '));
  return [...turns].sort();
}

test.each(EVERY_LEVEL)('level %i completes its five and blocks a four', async (level) => {
  const four = `
    9  . . O O . .
    8  O X X X X .
       d e f g h i`;
  expect(await turnsAt(level, fromDiagram('gomoku', four))).toEqual(['i8']);
  expect(await turnsAt(level, fromDiagram('gomoku', four, { toMove: 'second' }))).toEqual(['i8']);
});

test('a beginner can overlook an open three, and a casual player does not', async () => {
  const three = fromMoves('gomoku', 'h8 h9 i8 k12 j8');
  const misses = (turns: string[]) => turns.filter((turn) => !['f8', 'g8', 'k8', 'l8'].includes(turn));
  expect(misses(await turnsAt(1, three))).not.toEqual([]);
  expect(misses(await turnsAt(3, three))).toEqual([]);
});

test.each([4, 5, 6])('level %i finds a win that starts with a four and a three', async (level) => {
  const fork = `
    13  . . . . . . . . . O
    12  . . . . . . . . O .
    11  . . . . X . . O . .
    10  . . . . X . . . . .
     8  O X X . . X . . . .
        d e f g h i j k l m`;
  const game = fromDiagram('gomoku', fork);
  const after = game.playAll(await turnAt(level, game, 1));
  expect((await engine.analyse(after, { nodes: 20_000 })).mate).toBeLessThan(0);
});

test.each(EVERY_LEVEL)('level %i varies its opening with the seed, and only with it', async (level) => {
  const game = fromMoves('gomoku', 'h8');
  expect((await turnsAt(level, game)).length).toBeGreaterThan(3);
  expect(await turnAt(level, game, 5)).toEqual(await turnAt(level, game, 5));
});

test.each(RULES)('every level plays legal turns from the start of $name', async (rule) => {
  for (const first of [0, 3]) {
    let game = fromMoves(rule, '');
    for (let turn = 0; turn < 6; turn++) {
      const stones = await turnAt(EVERY_LEVEL[(first + turn) % 6], game, turn);
      expect(isLegalTurn(game, stones)).toBe(true);
      game = game.playAll(stones);
    }
  }
});

test('an unknown level is refused', async () => {
  await expect(turnAt(0, fromMoves('gomoku', 'h8'), 1)).rejects.toThrow('there is no level 0');
});
