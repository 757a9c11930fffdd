import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { cellOfRank, Evaluator } from '../../src/eval/evaluator.js';
import { encodeWeights, parseWeights } from '../../src/eval/weights.js';
import { Game } from '../../src/game/game.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { NO_RANK, TOP_RANK } from '../../src/kernels/layout.js';
import { BLOCK_SIZE } from '../../src/kernels/shape.js';
import { fromMoves } from '../support/diagram.js';
import { randomGame } from '../support/games.js';
import { NetworkTwin } from './network-twin.js';

const board = new Board(loadKernels());
const evaluator = new Evaluator(board);

function randomWeights(random, blocks) {
  return {
    values: Int16Array.from({ length: blocks * BLOCK_SIZE }, () => randomBelow(random, 201) - 100),
    note: 'noise',
  };
}

function evaluate(game) {
  board.load(game.snapshot());
  evaluator.use(loadWeights(game.rule));
  return evaluator.value();
}

describe.each(['freestyle', 'renju', 'keryo-pente+free', 'poof-pente+free', 'connect6+free'])(
  'in %s',
  (rule) => {
    test('the kernels give the integers of their twin, however many moves pass between evaluations', () => {
      const random = seededRandom(5);
      const games = [...randomGame(rule, { width: 11, height: 11 }, random)];
      for (const weights of [randomWeights(random, 2), loadWeights(games[0].rule)]) {
        const twin = new NetworkTwin(board, weights);
        const outputs = new Set();
        const sometimesCompare = () => {
          if (random() < 0.5) return;
          twin.accumulate();
          expect(board.kernels.evaluate()).toBe(twin.forward());
          outputs.add(twin.forward());
        };
        board.load(games[0].snapshot());
        evaluator.use(weights);
        for (const game of games.slice(1)) {
          board.make(board.cellOf(game.lastMove));
          sometimesCompare();
        }
        while (board.ply > 0) {
          board.undo();
          sometimesCompare();
        }
        expect(outputs.size).toBeGreaterThan(5);
      }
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

test('ranks come out best first, each listed move once', () => {
  evaluate(fromMoves('freestyle', 'h8 i9 j8 g7 k11'));
  board.verdict();
  const listed = Array.from({ length: evaluator.rankMoves() }, (_, index) => board.listed(index));
  const ranks = [];
  for (let rank = evaluator.rankBelow(TOP_RANK); rank !== NO_RANK; rank = evaluator.rankBelow(rank))
    ranks.push(rank);
  expect(listed.length).toBeGreaterThan(20);
  expect(ranks).toEqual(listed.map((cell) => evaluator.rankOf(cell)).sort((a, b) => b - a));
  expect(ranks.map(cellOfRank).sort()).toEqual(listed.sort());
});

describe('a weights file', () => {
  const weights = randomWeights(seededRandom(7), 1);
  const edited = (at, byte) => encodeWeights(weights).fill(byte, at, at + 1);

  test('opens as it was written', () => {
    const { values, note } = parseWeights(encodeWeights(weights), 'w.tnn');
    expect([values.join(), note]).toEqual([weights.values.join(), 'noise']);
  });

  test.each([
    [
      'of another kind',
      new TextEncoder().encode('h8 i9 j10 and some more text'),
      'w.tnn: not a Tessera weights file',
    ],
    ['that is empty', new Uint8Array(), 'w.tnn: not a Tessera weights file'],
    ['that is newer', edited(4, 2), 'w.tnn: weights of version 2 need a newer Tessera'],
    ['that is cut short', encodeWeights(weights).subarray(0, 9000), 'w.tnn: the weights file is damaged'],
    ['with one byte changed', edited(9000, 0x77), 'w.tnn: the weights file is damaged'],
  ])('%s is refused by name', (_, bytes, message) => {
    expect(() => parseWeights(bytes, 'w.tnn')).toThrow(message);
  });
});
