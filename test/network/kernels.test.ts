import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { cellOfRank, Evaluator, policyOfRank } from '../../src/eval/evaluator.js';
import { Game } from '../../src/game/game.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { MATCH_RING_BYTES, NO_RANK, TOP_RANK } from '../../src/kernels/layout.js';
import { UNDECIDED } from '../../src/kernels/patterns.js';
import { fromMoves } from '../support/diagram.js';
import { randomGame } from '../support/games.js';
import { randomWeights, WIDEST } from './support.js';
import { twinOf } from './twin.js';

const board = new Board(loadKernels());
const evaluator = new Evaluator(board);

/** Walks a game forwards and back, and now and then holds the value and a move's policy to the twin's. */
function compareAlong(games, weights, random, chance) {
  const outputs = new Set();
  const sometimesCompare = () => {
    if (random() > chance) return;
    const { policy, ...twin } = twinOf(board, weights);
    const { kernels } = board;
    expect(twin).toEqual({
      value: [kernels.evaluate()],
      glance: [kernels.glance()],
      volatility: [kernels.volatility()],
      draw: [kernels.draw()],
    });
    outputs.add(twin.value[0]);
    if (board.tacticalScore() !== UNDECIDED || evaluator.rankMoves() === 0) return;
    const cell = board.listed(randomBelow(random, board.listLength));
    expect(policyOfRank(evaluator.rankOf(cell))).toBe(policy(cell));
  };
  board.load(games[0].snapshot());
  evaluator.use(weights);
  for (const game of games.slice(1)) {
    board.make(board.cellOf(game.lastMove));
    if (random() < 0.5) evaluator.value();
    sometimesCompare();
  }
  while (board.ply > 0) {
    board.undo();
    sometimesCompare();
  }
  expect(outputs.size).toBeGreaterThan(5);
}

function evaluate(game) {
  board.load(game.snapshot());
  evaluator.use(loadWeights(game.rule));
  return evaluator.value();
}

describe.each(['freestyle', 'caro', 'renju', 'keryo-pente+free', 'poof-pente+free', 'connect6+free'])(
  'in %s',
  (rule) => {
    test('the kernels give the integers of their twin, however many moves pass between evaluations', () => {
      const random = seededRandom(5);
      const games = [...randomGame(rule, { width: 11, height: 11 }, random)];
      compareAlong(games, randomWeights(random, 2, WIDEST), random, 0.2);
      compareAlong(games, loadWeights(games[0].rule), random, 0.2);
    });

    test('a position is worth the same turned or mirrored', () => {
      const game = [...randomGame(rule, { width: 15, height: 15 }, seededRandom(6), 13)].at(-1);
      const images = [
        ({ x, y }) => ({ x: y, y: x }),
        ({ x, y }) => ({ x: 14 - x, y }),
        ({ x, y }) => ({ x: y, y: 14 - x }),
      ];
      for (const image of images) {
        expect(evaluate(Game.start(game.rule, game.size).playAll(game.moves.map(image)))).toBe(
          evaluate(game),
        );
      }
    });
  },
);

test.each([
  [{ channels: 0, reach: 0, segment: 0 }, 9, 7],
  [{ channels: 16, reach: 0, segment: 7 }, 5, 17],
  [{ channels: 16, reach: 1, segment: 0 }, 41, 23],
  [{ channels: 16, reach: 0, segment: 0, links: true }, 6, 13],
  [{ channels: 16, reach: 2, segment: 7, links: true }, 14, 9],
  [{ channels: 32, reach: 2, segment: 9 }, 7, 12],
  [{ channels: 16, reach: 4, segment: 7 }, 5, 17],
  [{ channels: 16, reach: 2, segment: 7 }, 59, 59],
  [{ channels: 16, reach: 4, segment: 9, links: true }, 59, 59],
])('the kernels match their twin in the shape %o on %ix%i', (shape, width, height) => {
  const random = seededRandom(8);
  const games = [...randomGame('pente+free', { width, height }, random, 16)];
  compareAlong(games, randomWeights(random, 1, shape), random, 0.5);
});

test('ranks come out best first, each listed move once', () => {
  evaluate(fromMoves('freestyle', 'h8 i9 j8 g7 k11'));
  board.tacticalScore();
  const listed = Array.from({ length: evaluator.rankMoves() }, (_, index) => board.listed(index));
  const ranks = [];
  for (let rank = evaluator.rankBelow(TOP_RANK); rank !== NO_RANK; rank = evaluator.rankBelow(rank))
    ranks.push(rank);
  expect(listed.length).toBeGreaterThan(20);
  expect(ranks).toEqual(listed.map((cell) => evaluator.rankOf(cell)).sort((a, b) => b - a));
  expect(ranks.map(cellOfRank).sort()).toEqual(listed.sort());
});

test('cached ranks are those that were worked out, also once later ones have gone round the ring', () => {
  evaluate(fromMoves('freestyle', 'h8 e5 k5 e11 k11 c8 m8 h3'));
  const empty = [...Array(board.area).keys()].filter((cell) => board.cells[cell] === 0);
  const lines = empty
    .slice(60, 120)
    .flatMap((first) => empty.slice(120, 180).map((second) => [first, second]));
  let listed = 0;
  const bestRankAfter = (line) => {
    for (const cell of line) board.make(cell);
    board.tacticalScore();
    listed += evaluator.rankMoves();
    const rank = evaluator.rankBelow(TOP_RANK);
    while (board.ply > 0) board.undo();
    return rank;
  };
  const fresh = lines.map(bestRankAfter);
  expect(2 * listed).toBeGreaterThan(MATCH_RING_BYTES);
  expect(lines.toReversed().map(bestRankAfter).toReversed()).toEqual(fresh);
});
