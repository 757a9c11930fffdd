import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { blockSizeOf, groupAt, groupsIn, reshaped, segmentsAt } from '../../src/eval/blocks.js';
import { checksum } from '../../src/eval/checksum.js';
import { cellOfRank, Evaluator, policyOfRank } from '../../src/eval/evaluator.js';
import { encodeWeights, parseWeights } from '../../src/eval/weights.js';
import { Game } from '../../src/game/game.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { NO_RANK, TOP_RANK } from '../../src/kernels/layout.js';
import { QUIET_CODES, ROW_CODES, UNDECIDED } from '../../src/kernels/patterns.js';
import { DEEP_AT, GROUP, GROUPS_AT, POINT_ROW } from '../../src/kernels/shape.js';
import { holdsStone, listSegmentRows } from '../../src/training/fitting/factors.js';
import { fromMoves } from '../support/diagram.js';
import { randomGame } from '../support/games.js';
import { NetworkTwin } from './network-twin.js';

const board = new Board(loadKernels());
const evaluator = new Evaluator(board);

const SEGMENT_FIELDS = listSegmentRows(board.kernels);

/** Noise, but for the zeros that quiet codes and empty ground always have. */
function randomWeights(random, blocks, shape) {
  const size = blockSizeOf(shape);
  const values = Int16Array.from({ length: blocks * size }, () => randomBelow(random, 101) - 50);
  for (let block = 0; block < values.length; block += size) {
    for (let group = 0; group < groupsIn(shape); group++) {
      const rows = block + groupAt(group);
      values.fill(0, rows, rows + QUIET_CODES * POINT_ROW);
      values.fill(0, rows + ROW_CODES * POINT_ROW, rows + (ROW_CODES + 1) * POINT_ROW);
      for (const [row, fields] of SEGMENT_FIELDS.entries()) {
        const at = block + segmentsAt(shape, group) + row * GROUP;
        if (shape.segment > 0 && !holdsStone(fields)) values.fill(0, at, at + GROUP);
      }
    }
  }
  return { shape, margins: { razorDepth: 32 }, values, note: 'noise' };
}

/** Walks a game forwards and back, and now and then holds the value and a move's policy to the twin's. */
function compareAlong(games, weights, random, chance) {
  const outputs = new Set();
  const sometimesCompare = () => {
    if (random() > chance) return;
    const twin = new NetworkTwin(board, weights);
    expect(board.kernels.evaluate()).toBe(twin.value);
    expect(board.kernels.glance()).toBe(twin.glance);
    if (weights.shape.channels > 0) expect(evaluator.volatility()).toBe(twin.volatility);
    outputs.add(twin.value);
    if (board.verdict() !== UNDECIDED || evaluator.rankMoves() === 0) return;
    const cell = board.listed(randomBelow(random, board.listLength));
    expect(policyOfRank(evaluator.rankOf(cell))).toBe(twin.policyOf(cell));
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

describe.each(['freestyle', 'renju', 'keryo-pente+free', 'poof-pente+free', 'connect6+free'])(
  'in %s',
  (rule) => {
    test('the kernels give the integers of their twin, however many moves pass between evaluations', () => {
      const random = seededRandom(5);
      const games = [...randomGame(rule, { width: 11, height: 11 }, random)];
      compareAlong(games, randomWeights(random, 2, { channels: 32, reach: 2, segment: 7 }), random, 0.2);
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
  [{ channels: 16, reach: 2, segment: 7 }, 59, 59],
])('the kernels match their twin in the shape %o on %ix%i', (shape, width, height) => {
  const random = seededRandom(8);
  const games = [...randomGame('pente+free', { width, height }, random, 16)];
  compareAlong(games, randomWeights(random, 1, shape), random, 0.5);
});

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

test('a block in another shape keeps the parts that both have, and has zeros for the others', () => {
  const wide = { channels: 32, reach: 2, segment: 7 };
  const narrow = { ...wide, channels: 16 };
  const plain = { ...narrow, segment: 0 };
  const { values } = randomWeights(seededRandom(9), 1, wide);
  const firstSegments = (block, shape) => block.subarray(segmentsAt(shape, 0), segmentsAt(shape, 1)).join();

  const narrowed = reshaped(values, wide, narrow);
  expect(firstSegments(narrowed, narrow)).toBe(firstSegments(values, wide));
  const widened = reshaped(narrowed, narrow, wide);
  const withoutSecondGroup = values.slice().fill(0, groupAt(1), groupAt(2)).fill(0, segmentsAt(wide, 1));
  expect(widened.join()).toBe(withoutSecondGroup.join());
  const stripped = reshaped(reshaped(narrowed, narrow, plain), plain, narrow);
  expect(stripped.join()).toBe(narrowed.slice().fill(0, groupAt(1)).join());
});

describe('a weights file', () => {
  const weights = randomWeights(seededRandom(7), 1, { channels: 16, reach: 1, segment: 0 });
  const edited = (at, byte) => encodeWeights(weights).fill(byte, at, at + 1);

  test('opens as it was written', () => {
    const { values, ...description } = parseWeights(encodeWeights(weights), 'w.tnn');
    expect({ ...description, values: values.join() }).toEqual({ ...weights, values: weights.values.join() });
  });

  test('of version 3 opens as a shape without segments', () => {
    const old = Buffer.from(encodeWeights({ ...weights, shape: { channels: 16, reach: 1 } }));
    old.writeUInt32LE(3, 4);
    const { shape, values } = parseWeights(old, 'w.tnn');
    expect(shape).toEqual(weights.shape);
    expect(values.join()).toBe(weights.values.join());
  });

  test('of version 2 opens with a second layer and a volatility of zeros', () => {
    const whole = encodeWeights(weights);
    const start = whole.length - weights.values.byteLength;
    const old = Buffer.concat([
      whole.subarray(0, start + 2 * DEEP_AT),
      whole.subarray(start + 2 * GROUPS_AT),
    ]);
    old.writeUInt32LE(2, 4);
    old.writeUInt32LE(checksum(old.subarray(12)), 8);
    expect(parseWeights(old, 'w.tnn').values.join()).toBe(
      weights.values.slice().fill(0, DEEP_AT, GROUPS_AT).join(),
    );
  });

  test.each([
    [
      'of another kind',
      new TextEncoder().encode('h8 i9 j10 and some more text'),
      'w.tnn: not a Tessera weights file',
    ],
    ['that is empty', new Uint8Array(), 'w.tnn: not a Tessera weights file'],
    ['that is newer', edited(4, 5), 'w.tnn: weights of version 5 need a newer Tessera'],
    [
      'of a shape that does not exist',
      encodeWeights({ ...weights, shape: { channels: 16, reach: 7 } }),
      'w.tnn: the weights file is damaged',
    ],
    ['that is cut short', encodeWeights(weights).subarray(0, 9000), 'w.tnn: the weights file is damaged'],
    ['with one byte changed', edited(9000, 0x77), 'w.tnn: the weights file is damaged'],
  ])('%s is refused by name', (_, bytes, message) => {
    expect(() => parseWeights(bytes, 'w.tnn')).toThrow(message);
  });
});
