import { describe, expect, test } from 'vitest';
import { answer, answerOf, begin, checkedStones, isOver, withHint } from '../../src/coach/attempt.js';
import { Progress } from '../../src/coach/progress.js';
import { isSolution, namePuzzle } from '../../src/coach/puzzle.js';
import { setPuzzle } from '../../src/coach/setting.js';
import { describeHint, describeOutcome } from '../../src/coach/words.js';
import { fromDiagram, fromMoves, names, pointsOf } from '../support/diagram.js';
import { CARELESS_GAME, engine, LIMITS } from './support.js';

/** White has two open threes, so only a four is quick enough. */
const race = fromMoves('freestyle', 'a15 c3 c15 d3 o15 e3 h8 c11 i8 d11 j8 e11 a1');
const careless = fromMoves('freestyle', CARELESS_GAME);
const slipIn = ({ previous, lastMove }, kind) => ({
  game: previous,
  move: { turn: [lastMove], missedWin: kind === 'missed-win' },
  explanation: { kind, isForced: kind === 'ignored-three' },
});
const win = await setPuzzle(engine, slipIn(race, 'missed-win'), LIMITS);
const defend = await setPuzzle(engine, slipIn(careless.previous, 'ignored-three'), LIMITS);
const play = (attempt, turn) => answer(engine, attempt, pointsOf(attempt.game, turn), LIMITS);
const solutionsOf = (puzzle) => namePuzzle(puzzle).solutions.toSorted();

const SIX_FORK = `
  7  X . . .
  6  X . . .
  5  X . . .
  4  . X X X
     e f g h`;

describe('the answers are exactly those that the solver confirms, point by point', () => {
  test('to a win', async () => {
    const { game, kind, solutions } = win;
    const winning = [];
    for (const point of game.legalPoints()) {
      const { result } = await engine.solve(game, { mode: 'vct', only: [point], nodes: 100_000 });
      expect(result).not.toBe('unknown');
      if (result === 'win') winning.push(point);
    }
    expect(kind).toBe('win');
    expect(names(game, solutions.flat())).toEqual(names(game, winning));
    expect(solutionsOf(win)).toEqual(expect.arrayContaining(['g8', 'k8']));
  });

  test('to a defence', () => {
    expect([defend.kind, ...solutionsOf(defend)]).toEqual(['defend', 'g8', 'k8']);
  });

  test("to Connect6's win, whose turns are pairs", async () => {
    const game = fromDiagram('connect6', SIX_FORK, { size: 11 });
    const { turns, isSettled } = await engine.winningTurns(game, { nodes: 1_000_000 });
    expect(isSettled).toBe(true);
    expect(isSolution(turns, pointsOf(game, 'e4 e8'))).toBe(true);
    expect(isSolution(turns, pointsOf(game, 'a1 k11'))).toBe(false);
    // Given the first stone, the solver's own choice of a second is among them, and it has none where they have none.
    for (const first of pointsOf(game, 'e4 e8 i4 a1 k11 d4')) {
      const { result, moves } = await engine.solve(game.play(first), { mode: 'vct', nodes: 100_000 });
      if (result === 'win') expect(isSolution(turns, [first, moves[0]])).toBe(true);
      else expect(turns.filter((turn) => isSolution([[first]], turn))).toEqual([]);
    }
  });
});

test('a position that the solver does not settle is only one to improve', async () => {
  const slip = slipIn(race, 'missed-win');
  const hasty = Object.assign(Object.create(engine), {
    winningTurns: (game) => engine.winningTurns(game, { nodes: 30 }),
  });
  const puzzle = await setPuzzle(hasty, slip, LIMITS);
  expect(puzzle?.kind).not.toBe('win');
});

test.for(['g8', 'k8'])('a win by %s is played out to its five', async (first) => {
  const resisted = await play(begin(win), first);
  expect(resisted.outcome.kind).toBe('resisted');
  const slipped = await play(resisted, 'm2');
  const solved = await answer(engine, resisted, answerOf(resisted), LIMITS);
  expect(solved).toMatchObject({ grade: 'clean', game: { result: { winner: 'first' } } });
  expect(isOver(solved)).toBe(true);
  expect(slipped).toMatchObject({ grade: 'missed', game: resisted.game, outcome: { kind: 'wrong' } });
});

test("Connect6's win is played out two stones at a time", async () => {
  const game = fromDiagram('connect6', SIX_FORK, { size: 11 });
  const { moves: line } = await engine.solve(game, { mode: 'vct' });
  const resisted = await play(begin({ ...win, game, line, solutions: [pointsOf(game, 'e4 e8')] }), 'e8 e4');
  expect(resisted.outcome).toMatchObject({ kind: 'resisted', defence: { length: 2 } });
  expect((await answer(engine, resisted, answerOf(resisted), LIMITS)).game.result).toEqual({
    winner: 'first',
    reason: 'six',
  });
});

test('a wrong defence is refuted to the end, and the right one still counts as missed', async () => {
  const wrong = await play(begin(defend), 'f8');
  expect(describeOutcome(wrong)).toMatch(/^f8 does not hold\. It ignores the open three .* Refutation: k8 /);
  expect(defend.game.playAll(['f8', ...wrong.outcome.explanation.refutation]).result.winner).toBe('first');
  expect(await play(wrong, 'k8')).toMatchObject({ grade: 'missed', outcome: { kind: 'solved' } });
});

test('hints come in steps, and the last counts as a miss', () => {
  const steps = [1, 2, 3].map((count) => Array.from({ length: count }).reduce(withHint, begin(defend)));
  expect(steps.map((step) => [step.grade, describeHint(step)])).toEqual([
    ['hinted', expect.stringMatching(/^Black threatens a win in two, starting at [gk]8\.$/)],
    ['hinted', 'Look in column g.'],
    ['missed', 'Play g8.'],
  ]);
});

test('an illegal answer is refused with its rule', () => {
  const game = fromMoves('renju', 'f8 a1 g8 a3 h6 a5 h7 a7');
  const refusal = (moves) => () => checkedStones(game, moves === 'pass' ? [moves] : pointsOf(game, moves));
  expect(refusal('h8')).toThrow('h8: the point is forbidden, as Black may make no double three');
  expect(refusal('a1')).toThrow('a1: the point is taken');
  expect(refusal('b2 b3')).toThrow('more than one turn');
  expect(refusal('pass')).toThrow('not a pass');
});

describe('progress', () => {
  const day = (number, hour = 12) => new Date(2031, 4, number, hour);
  const tried = new Progress().withTry(win, 'missed', day(1, 23)).withTry(defend, 'clean', day(1, 23));
  const kindsDue = (progress, when) => progress.due(when).map(({ kind }) => kind);

  test('brings a miss back the next day, and a success later and later', () => {
    const stored = Progress.read(tried.write());
    expect([day(1, 23), day(2, 0), day(9)].map((when) => kindsDue(stored, when))).toEqual([
      [],
      ['win'],
      ['win', 'defend'],
    ]);
    expect(kindsDue(stored.withTry(defend, 'clean', day(9)), day(15))).toEqual(['win']);
    expect(stored.due(day(9)).map((puzzle) => namePuzzle(puzzle))).toEqual(
      [win, defend].map((puzzle) => namePuzzle(puzzle)),
    );
    expect(stored.summarise(day(1))).toEqual([
      'Nothing is due until 2031-05-02.',
      'Your mistakes, the commonest first: missing a win (1), ignoring a three (1).',
    ]);
  });

  test('takes a try after the clock was set back', () => {
    expect(kindsDue(tried.withTry(win, 'missed', day(-5)), day(1))).toEqual(['win']);
  });

  test.for([
    [(text) => text.slice(0, 200), 'the progress is damaged: it is not valid JSON'],
    [(text) => text.replace('"version":1', '"version":2'), 'progress of version 2 needs a newer Tessera'],
    [
      (text) => text.replace('"d3"', '"h8"'),
      'the progress is damaged: puzzle 1: move 7, h8: the point is taken',
    ],
    [(text) => text.replace(/"due":"[^"]*"/, '"due":"soon"'), 'puzzle 1: due'],
    [(text) => text.replace('"solutions":["', '"solutions":["h8","'), 'puzzle 1: solutions'],
    [() => 'null', "not the progress of Tessera's drills"],
  ])('refuses damage by name: %#', ([damage, message]) => {
    expect(() => Progress.read(damage(tried.write()))).toThrow(message);
  });
});
