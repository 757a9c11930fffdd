import { describe, expect, test } from 'vitest';
import { formatMoves, parsePoints } from '../../src/game/notation.js';
import { budgetFor, Pace } from '../../src/search/clock.js';
import { marginsFrom } from '../../src/search/margins.js';
import { LOWER, Table } from '../../src/search/table.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';
import { search } from './support.js';

const turnOf = (game, request) => names(game, search(game, request).lines[0].moves.slice(0, game.stonesLeft));
const QUIET = fromMoves('freestyle', 'h8 h9 j10 g7');

test('a win by fours is found, and its line played out to five', () => {
  const game = fromDiagram(
    'freestyle',
    `
    10  . . . . O . . .
     9  . . . . X . . .
     8  . . . . X . . .
     7  . . . . . . X X
     6  O X X X . . . .
        d e f g h i j k`,
  );
  const [line] = search(game).lines;
  expect(line.mate).toBeGreaterThan(0);
  expect(game.playAll(line.moves).result).toEqual({ winner: 'first', reason: 'five' });
});

test('in play a four is blocked with no search, and in analysis the block is given a value', () => {
  const game = fromMoves('freestyle', 'h8 g8 i8 a1 j8 a3 k8');
  expect(search(game, { hurry: true }).nodes).toBe(0);
  expect(turnOf(game, { hurry: true })).toEqual(['l8']);
  expect(search(game).depth).toBeGreaterThan(3);
});

test('a lost position still gets a block', () => {
  const game = fromMoves('freestyle', 'h8 a1 i8 a3 j8 a5 k8');
  expect(search(game).lines[0].mate).toBe(-2);
  expect(['g8', 'l8']).toContain(turnOf(game)[0]);
});

test('in Pente an open four is answered by taking a pair across it', () => {
  const game = fromDiagram(
    'pente+free',
    `
    11  . . X . . .
    10  . O O O O .
     9  . . O . . .
     8  . . . . . .
        g h i j k l`,
  );
  expect(turnOf(game)).toEqual(['i8']);
});

test('in Connect6 both stones go to an open four', () => {
  const game = fromDiagram(
    'connect6+free',
    `
    11  . . . X . X . .
    10  . . O O O O . .
     9  . . X . . . . .
        f g h i j k l m`,
  );
  expect([
    ['g10', 'l10'],
    ['f10', 'l10'],
    ['g10', 'm10'],
  ]).toContainEqual(turnOf(game));
});

test.each(['freestyle', 'pente+free', 'connect6+free'])('in %s an empty board gets the centre', (rule) => {
  const game = fromMoves(rule, []);
  expect(turnOf(game)).toEqual([rule === 'freestyle' ? 'h8' : 'j10']);
});

test('the same request gives the same search', () => {
  const [first, second] = [search(QUIET), search(QUIET)];
  expect({ ...first, timeMs: 0 }).toEqual({ ...second, timeMs: 0 });
});

test('several lines are different moves, the best first', () => {
  const { lines } = search(QUIET, { lines: 4, depth: 5, nodes: undefined });
  const scores = lines.map(({ score }) => score);
  expect(new Set(lines.map(({ moves }) => formatMoves([moves[0]], QUIET.size))).size).toBe(4);
  expect(scores).toEqual([...scores].sort((a, b) => b - a));
});

test('only and exclude bind the move, however poor it is', () => {
  expect(turnOf(QUIET, { only: parsePoints('a1', QUIET.size) })).toEqual(['a1']);
  const best = turnOf(QUIET);
  expect(turnOf(QUIET, { exclude: parsePoints(best[0], QUIET.size) })).not.toEqual(best);
});

test('a search that is stopped at once still names a move', () => {
  const { lines, depth } = search(QUIET, {}, { shouldStop: () => true });
  expect(depth).toBe(0);
  expect(QUIET.allows(lines[0].moves[0])).toBe(true);
});

describe('the table', () => {
  test('counts a win from the root that asks', () => {
    const table = new Table(new ArrayBuffer(1024));
    table.store(11, 22, 7, LOWER, 48, 29_995, -30);
    expect(table.probe(11, 22, 4)).toBe(true);
    expect(table).toMatchObject({ move: 7, bound: LOWER, depth: 48, score: 29_991, evaluation: -30 });
    expect(table.probe(11, 23, 4)).toBe(false);
  });

  test.each([0, 1, 2, 3])('ignores an entry whose word %i another thread has overwritten', (word) => {
    const buffer = new ArrayBuffer(32);
    const table = new Table(buffer);
    table.store(11, 22, 7, LOWER, 48, 100, -30);
    new Int32Array(buffer)[word] ^= 64;
    expect(table.probe(11, 22, 0)).toBe(false);
  });
});

describe('the clock', () => {
  test('keeps within both limits', () => {
    for (const turnMs of [0, 10, 100, 5000]) {
      for (const leftMs of [0, 50, 400, 5000, 180_000]) {
        const { targetMs, limitMs } = budgetFor({ turnMs, leftMs }, 10);
        expect(targetMs).toBeLessThanOrEqual(limitMs);
        expect(limitMs).toBeLessThanOrEqual(Math.min(turnMs, leftMs / 2));
      }
    }
  });

  test('has time left after a game of hard moves', () => {
    let leftMs = 5000;
    for (let stones = 0; stones < 225; stones += 2) leftMs -= budgetFor({ leftMs }, stones).limitMs + 1;
    expect(leftMs).toBeGreaterThan(0);
  });

  test('goes on for longer when either side has a clear lead', () => {
    const margins = marginsFrom({ usualTime: 50, leadTime: 200, doubtTime: 0 });
    const stopsAt = (score) =>
      new Pace({ targetMs: 100, limitMs: 400 }, margins).isTimeToMove(100, 7, score, 0.5);
    expect([-500, 0, 500].map(stopsAt)).toEqual([false, true, false]);
  });

  test('leaves room for hard moves on a game clock, and sets no limit without a clock', () => {
    const { targetMs, limitMs } = budgetFor({ leftMs: 60_000 }, 10);
    expect(limitMs).toBeGreaterThan(2 * targetMs);
    expect(budgetFor({}, 10)).toBeUndefined();
  });
});
