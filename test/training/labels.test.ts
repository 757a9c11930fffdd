import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { Game } from '../../src/game/game.js';
import { cellOf, pointOf } from '../../src/game/geometry.js';
import { seededRandom } from '../../src/game/random.js';
import { FREESTYLE, parseRule } from '../../src/game/rules.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { packagePath } from '../../src/hosts/paths.js';
import { CALM } from '../../src/kernels/patterns.js';
import { Searcher } from '../../src/search/searcher.js';
import { Table } from '../../src/search/table.js';
import { ExampleMaker } from '../../src/training/fitting/examples.js';
import { labelRate, relativeError } from '../../src/training/fitting/losses.js';
import { valueTargets } from '../../src/training/fitting/targets.js';
import { InProcessPlayer } from '../../src/training/games/in-process-player.js';
import { stepsOf } from '../../src/training/games/labels.js';
import { selfPlayGame } from '../../src/training/games/self-play.js';
import { fromMoves } from '../support/diagram.js';
import { gamesIn } from './support.js';

const board = new Board(loadKernels());
const player = new InProcessPlayer(loadKernels(), 2 ** 16);
const searcher = new Searcher(board, new Table(new ArrayBuffer(2 ** 16)));

/** Each step with the position that it was played in. */
function replay(rule, { opening, steps }) {
  let game = Game.start(rule).playAll(opening.map((cell) => pointOf(rule.size, cell)));
  return steps.map((step) => {
    const before = game;
    game = game.play(pointOf(rule.size, step.played));
    return { step, game: before };
  });
}

function isStray({ played, best, tries }) {
  return played !== best && !tries.some(({ cell }) => cell === played);
}

function isUnsearched(game) {
  const request = { position: game.snapshot(), depth: 1, hurry: true };
  return searcher.search(request, loadWeights(game.rule)).depth === 0;
}

describe('no unsearched value reaches a target', () => {
  test('the static scores of released data change no example', () => {
    const targetsOf = (game) => {
      const maker = new ExampleMaker(board, loadWeights(FREESTYLE).shape, 0.7);
      maker.add(Game.start(FREESTYLE).snapshot(), game);
      return maker.examples.map(({ winRate }) => winRate);
    };
    let forced = 0;
    for (const game of gamesIn(packagePath('test', 'released', '1.0.0', 'games.tsp')).values()) {
      const steps = replay(FREESTYLE, game).map(({ step, game }) =>
        isUnsearched(game) ? { ...step, score: 999 + forced++ } : step,
      );
      expect(targetsOf({ ...game, steps })).toEqual(targetsOf(game));
    }
    expect(forced).toBeGreaterThan(100);
  });

  test.each(['label', 'think'])('%s gives a forced block no score', (method) => {
    player.enter(loadWeights(FREESTYLE));
    const four = fromMoves('freestyle', 'h8 g8 i8 a1 j8 a15 k8');
    const block = cellOf(four.size, { x: 11, y: 7 });
    const { steps } = player[method](four, method === 'label' ? 500 : { nodes: 500 }, seededRandom(1));
    expect(steps).toEqual([{ played: block, best: block, tries: [] }]);
  });

  test('a search that finishes no depth gives no score', () => {
    player.enter(loadWeights(FREESTYLE));
    const { steps } = player.think(fromMoves('freestyle', 'h8 i9 j8'), { nodes: 1 }, seededRandom(1));
    expect(steps[0].score).toBeUndefined();
  });
});

test.each(['freestyle+free', 'pente+free'])('in %s a game has its result, and no block strays', (name) => {
  const rule = parseRule(name);
  let strays = 0;
  for (let seed = 0; seed < 36; seed++) {
    player.enter(loadWeights(rule));
    const played = selfPlayGame(player, rule, rule.size, { nodes: 100 }, seed);
    const steps = replay(rule, played);
    const last = steps.at(-1);
    if (played.result !== 'draw') expect(played.result === last.game.toMove).toBe(last.step.score > 0);
    for (const { game } of steps.filter(({ step }) => isStray(step))) {
      board.load(game.snapshot());
      board.tacticalScore();
      expect(board.pressure).toBe(CALM);
      strays++;
    }
  }
  expect(strays).toBeGreaterThan(3);
});

test('each stone of a pair has the efforts of the turns that it could still become', () => {
  const turn = (cells, nodes, isLost = false) => ({ cells, nodes, isLost, score: 40 });
  const [first, second] = stepsOf([1, 2], [turn([1, 2], 60), turn([3, 1], 20, true), turn([3, 4], 20)]);
  const efforts = ({ tries }) => Object.fromEntries(tries.map(({ cell, effort }) => [cell, effort]));
  expect(efforts(first)).toEqual({ 1: 9, 2: 8, 3: 7, 4: 5 });
  expect(efforts(second)).toEqual({ 2: 13, 3: 0 });
});

describe('a target', () => {
  const even = { side: 0, score: 0, isBest: true };
  const loss = { side: 1, score: -29_990, isBest: true };

  test('counts a lead twice over, in logits', () => {
    expect(valueTargets([{ ...even, score: 100 }], undefined, 0.7)[0]).toBeCloseTo(0.731, 3);
  });

  test('is no error to the volatility when the value is the score that labelled it', () => {
    expect(relativeError(0.5, labelRate(100))).toBeCloseTo(relativeError(0, labelRate(0)));
  });

  test('looks ahead along the best moves, but not past a stray one', () => {
    expect(valueTargets([even, loss], undefined, 0.7)[0]).toBeCloseTo(0.85);
    expect(valueTargets([even, loss], undefined, 1)[0]).toBeCloseTo(1);
    expect(valueTargets([{ ...even, isBest: false }, loss], undefined, 0.7)[0]).toBe(0.5);
  });

  test('passes through a step with no score, and ends in the result', () => {
    const forced = { side: 1, isBest: true };
    expect(valueTargets([even, forced], 'second', 0.5)).toEqual([0.25, 1]);
    expect(valueTargets([even, forced], undefined, 0.5)).toEqual([0.5, undefined]);
  });
});
