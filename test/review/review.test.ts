import { afterAll, describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { readRecord } from '../../src/formats/read.js';
import { formatMove } from '../../src/game/notation.js';
import { seededRandom } from '../../src/game/random.js';
import { RULES } from '../../src/game/rules.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { mainMoves } from '../../src/record/record.js';
import { GameTree } from '../../src/record/tree.js';
import { reviewGame, reviewTree } from '../../src/review/review.js';
import { randomGame, sample } from '../formats/support.js';
import { fromDiagram, fromMoves, names, pointsOf } from '../support/diagram.js';
import { sharedTest } from '../support/shared.js';

const engine = new Engine(nodeThreads);
afterAll(() => engine.close());

async function review(game, options = {}) {
  engine.clear();
  const { moves } = await reviewGame(engine, game, { nodes: 3000, ...options });
  return moves.map((move) => ({
    ...move,
    advice: move.better && formatMove(move.better.line[0], game.size),
  }));
}

const CLOSED_FOUR = `
  8  O X X X X .
     d e f g h i`;

test('leaving a four unblocked allows a forced win and loses the game', async () => {
  const start = fromDiagram('freestyle', `9 . . O O . .\n${CLOSED_FOUR.trim()}`, { toMove: 'second' });
  const [blunder, win] = await review(start.playAll(['a1', 'i8']));
  expect(blunder).toMatchObject({
    flaw: 'blunder',
    allowedWin: true,
    lostGame: true,
    mate: -2,
    advice: 'i8',
  });
  expect(win).toMatchObject({ flaw: null, loss: 0, winRate: 1, mate: 1 });
});

test('passing up a five is a missed win', async () => {
  const [missed] = await review(fromDiagram('freestyle', CLOSED_FOUR).playAll(['a1', 'i8']));
  expect(missed).toMatchObject({ missedWin: true, advice: 'i8', better: { mate: 1 } });
});

test('no move in a lost position is a fault', async () => {
  const openFour = fromDiagram('freestyle', '8 X X X X\n e f g h', { toMove: 'second' });
  const [hopeless] = await review(openFour.play('a1'));
  expect(hopeless).toMatchObject({ mate: -2, loss: 0, flaw: null, allowedWin: false, lostGame: false });
});

test('a forbidden move loses the game', async () => {
  const [last] = await review(fromMoves('renju', 'f8 a1 g8 a3 h6 a5 h7 a7 h8'), { from: 9 });
  expect(last).toMatchObject({ number: 9, flaw: 'blunder', lostGame: true, mate: -1 });
});

test('leaving the last pair to be taken loses a game of Pente', async () => {
  const pair = '10 O X X . .\n i j k l m';
  const [blunder] = await review(
    fromDiagram('pente', pair, { captured: { first: 8, second: 8 } }).play('a1'),
  );
  expect(blunder).toMatchObject({ allowedWin: true, mate: -2, advice: 'l10' });
});

describe('in Connect6 a turn is graded as a whole', () => {
  const start = fromDiagram('connect6', '11 . . O O O . .\n10 O X X X X . .\n h i j k l m n', {
    toMove: 'second',
  });

  test('at its first stone, with a whole turn for advice', async () => {
    const [first, second] = await review(start.playAll('a1 a5'));
    expect(first).toMatchObject({
      allowedWin: true,
      lostGame: true,
      mate: -4,
      turn: pointsOf(start, 'a1 a5'),
    });
    expect(names(start, first.better.line.slice(0, 2)).join()).toMatch(/m10|n10/);
    expect(second).toMatchObject({ turn: [], loss: 0, better: null, flaw: null, lostGame: false, mate: -3 });
  });

  test.each(['a1 m10', 'm10 a1', 'm11 a1'])(
    'and the better move is no stone of the turn %s',
    async (turn) => {
      const reviewed = await review(start.playAll(turn), { from: 2 });
      expect(reviewed.map(({ number }) => number)).toEqual([1, 2]);
      expect(reviewed.filter(({ advice }) => advice)).toHaveLength(1);
      expect(turn.split(' ')).not.toContain(reviewed[0].advice);
    },
  );

  test('whatever the order of its stones', async () => {
    const lossOf = async (turn) =>
      (await review(start.playAll(turn), { nodes: undefined, depth: 2 }))[0].loss;
    expect(await lossOf('a1 m10')).toBeCloseTo(await lossOf('m10 a1'), 1);
  });
});

describe('under +points', () => {
  const LOST = 'j10 c3 m10 a19 d3 s1 e3 s19 k10 a1 l10';
  const gradeOf = async (rule: string, moves: string, from: number, options = {}) =>
    (await review(fromMoves(rule, moves), { from, ...options }))[0];

  test('a lost round still has a pair to take', async () => {
    const wasted = await gradeOf('ninuki+points', `${LOST} q5 n10`, 12);
    expect(wasted).toMatchObject({ advice: 'f3', pointsLost: 1, lostGame: false });
    expect(wasted.loss).toBeGreaterThan(0.05);
    expect(await gradeOf('ninuki+points', `${LOST} f3 n10`, 12)).toMatchObject({ loss: 0, pointsLost: 0 });
    expect(await gradeOf('ninuki', `${LOST} q5 n10`, 12)).toMatchObject({ loss: 0, pointsLost: 0 });
  });

  test('a point that decides the match is a blunder', async () => {
    const totalsBySide = { first: 10, second: 20 };
    const wasted = await gradeOf('ninuki+points', `${LOST} q5 n10`, 12, { totalsBySide });
    expect(wasted).toMatchObject({ advice: 'f3', flaw: 'blunder' });
  });

  test('giving up a round is no fault if that wins the match', async () => {
    const diagram = `
      10  . O X X X X . .
       7  . . O O O . . .
       5  . . . O O . . .
       3  O X X . . . . .
          c d e f g h i j`;
    const game = fromDiagram('ninuki+points', diagram, { toMove: 'second' }).playAll('f3 i10');
    expect((await review(game))[0]).toMatchObject({ allowedWin: true, advice: 'i10' });
    const totalsBySide = { first: 10, second: 20 };
    expect((await review(game, { totalsBySide }))[0]).toMatchObject({ loss: 0, flaw: null });
  });
});

test.each([
  ['freestyle', 'h8 i9 j10 g7', {}, []],
  ['freestyle', 'h8 i9 j10 g7', { openingStones: 2 }, [1, 2]],
  ['gomoku', 'h8 i9 j10 g7', {}, [1]],
  ['standard+swap2', 'h8 i9 j10 g7', {}, [1, 2, 3]],
  ['pente-tournament', 'j10 k10 m13 g7', {}, [1, 3]],
  ['d-pente', 'j10 k10 m13 g7 g8', {}, [1, 2, 3, 4]],
])('%s after %s with %j leaves stones %j ungraded', async (rule, moves, options, ungraded) => {
  const reviewed = await review(fromMoves(rule, moves), { ...options, nodes: 200 });
  expect(reviewed.filter(({ loss }) => loss === null).map(({ number }) => number)).toEqual(ungraded);
});

test.each(RULES)('in $name every move gets a grade, and every better line is legal', async (rule) => {
  const game = randomGame(seededRandom(3), rule, rule.size, 16);
  const reviewed = await review(game, { nodes: 500 });
  expect(reviewed.map(({ move }) => move)).toEqual(game.moves);
  expect(reviewed.some(({ loss }) => loss > 0)).toBe(true);
  for (const { number, better } of reviewed.filter(({ better }) => better)) {
    const line = [...game.moves.slice(0, number - 1), ...better.line];
    expect(fromMoves(rule, []).playAll(line).moveCount).toBe(line.length);
  }
});

test('a pass, and a full board with no other move, are reviewed', async () => {
  expect((await review(fromMoves('renju', 'h8 pass')))[1].move).toBe('pass');
  const full = fromMoves('freestyle', 'a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5', 5);
  expect(await review(full, { from: 25 })).toMatchObject([{ winRate: 0.5, loss: 0, better: null }]);
});

test('a limit too tight for any search still grades the moves', async () => {
  const [corner] = await review(fromMoves('freestyle', 'h8 i9 i8 g8 h9 a1'), {
    from: 6,
    nodes: 1,
    timeMs: 0,
  });
  expect(corner.loss).toBeGreaterThan(0);
});

test('a stopped review keeps the moves that it has done', async () => {
  const controller = new AbortController();
  const onProgress = ({ done }) => done === 2 && controller.abort();
  const reviewed = await review(fromMoves('freestyle', 'h8 i9 j10 g7'), {
    signal: controller.signal,
    onProgress,
  });
  expect(reviewed.map(({ number }) => number)).toEqual([3, 4]);
});

test('a stopped review is partial, and names no losing move', async () => {
  const game = fromMoves('freestyle', 'h8 i9 i8 i7 j8 a15 k8');
  const controller = new AbortController();
  const onProgress = ({ done }) => done === 2 && controller.abort();
  const stopped = await reviewGame(engine, game, { nodes: 3000, signal: controller.signal, onProgress });
  const whole = await reviewGame(engine, game, { nodes: 3000, from: 6 });
  expect(stopped).toMatchObject({ partial: true, moves: [{ lostGame: false }, { lostGame: false }] });
  expect(whole).toMatchObject({ partial: false, moves: [{ lostGame: true }, { lostGame: false }] });
});

test('the stones that a record says were added in Swap2 are not graded', async () => {
  const tree = GameTree.of(fromMoves('standard+swap2', 'h8 i9 j10 g7 g8 f6'), { openingStones: 5 });
  const { moves } = await reviewTree(engine, tree, { nodes: 200 });
  expect(moves.filter(({ loss }) => loss !== null).map(({ number }) => number)).toEqual([6]);
});

sharedTest('a blunder planted in a real game is found', async () => {
  // White blocked a four at o3 with move 40, and went on to win.
  const moves = mainMoves(readRecord(sample('gomocup-2023-caro.psq'))).slice(0, 39);
  const reviewed = await review(fromMoves('caro', []).playAll([...moves, 'a1']), { from: 38, nodes: 30_000 });
  expect(reviewed.at(-1)).toMatchObject({ number: 40, flaw: 'blunder', allowedWin: true, lostGame: true });
});
