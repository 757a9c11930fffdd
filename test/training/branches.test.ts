import { describe, expect, test } from 'vitest';
import { Game } from '../../src/game/game.js';
import { pointOf } from '../../src/game/geometry.js';
import { parseRule } from '../../src/game/rules.js';
import { loadWeights } from '../../src/hosts/assets.js';
import { UNDECIDED } from '../../src/kernels/patterns.js';
import { ExampleMaker } from '../../src/training/fitting/examples.js';
import { labelRate } from '../../src/training/fitting/losses.js';
import { packGame, positionsOf, summaryOf, unpackGame } from '../../src/training/self-play-game.js';
import { board, examplesOf, playedGame } from './examples.js';

const RULES = ['freestyle+free', 'renju+free', 'pente+free', 'connect6+free'];

describe.each(RULES)('the branches of %s', (name) => {
  const rule = parseRule(name);
  const game = playedGame(rule, 1, 100);
  const bytes = new Uint8Array(packGame(7, game).buffer);

  test('are legal lines from the game, to positions that the search evaluates', () => {
    expect(game.branches.length).toBeGreaterThan(5);
    for (const { after, line, steps } of game.branches) {
      const cells = [...game.opening, ...game.steps.slice(0, after).map(({ played }) => played), ...line];
      const leaf = Game.start(rule).playAll(cells.map((cell) => pointOf(rule.size, cell)));
      board.load(leaf.snapshot());
      expect([board.tacticalScore(), board.isAtRest]).toEqual([UNDECIDED, true]);
      expect(leaf.allows(pointOf(rule.size, steps[0].best))).toBe(true);
      expect(steps[0].score).toBeDefined();
    }
  });

  test('come back from a file as they were, and count as positions', () => {
    expect(unpackGame(bytes)).toEqual(game);
    expect(summaryOf(bytes)).toEqual({ number: 7, stepCount: positionsOf(game) });
  });

  test('teach their own scores, and nothing of the result', () => {
    const taught = examplesOf(rule, game).filter((example) => example.isDrawn === undefined);
    const own = game.branches.map(({ steps }) => labelRate(steps[0].score));
    const targets = taught.flatMap((example) => example.winRate ?? []);
    expect(targets.length).toBeGreaterThan(own.length / 3);
    expect(own).toEqual(expect.arrayContaining(targets));
  });

  test('are each in just one portion of the game', () => {
    const maker = new ExampleMaker(board, loadWeights(rule).shape, 0.7);
    for (const portion of [0, 1, 2].map((index) => ({ index, count: 3 })))
      maker.add(Game.start(rule).snapshot(), unpackGame(bytes, portion), portion);
    const named = (examples) => examples.map(({ ownCodes, winRate }) => `${ownCodes} ${winRate}`).sort();
    expect(named(maker.examples)).toEqual(named(examplesOf(rule, game)));
  });
});
