import { expect, test } from 'vitest';
import { deepen } from '../../src/database/deepen.js';
import { formatMoves, parsePoints } from '../../src/game/notation.js';
import { chooseAtLevel, MAX_LEVEL } from '../../src/play/levels.js';
import { fromMoves } from '../support/diagram.js';
import { engineOf, keep, known, newDatabase, watchSearches } from './support.js';

const game = (moves, rule = 'freestyle') => fromMoves(rule, moves);
const START = game('h8 i9 j9');
const points = (text) => parsePoints(text, START.size);

/** Black's closed three: White must answer `k8` at `l8`. */
const CLOSED_THREE = 'h8 g8 i8 a1 j8 a3';

const watched = (database) => ({ engine: engineOf(database), searches: watchSearches() });

test('analysis is found in any orientation, with its points turned, and the explorer leads to it', () => {
  const database = newDatabase();
  keep(database, START, 10, { 'i8 i7': -40, g7: -90 });
  expect(known(database, game('f9 g9 h8'))).toMatchObject({
    score: -40,
    depth: 10,
    line: 'g8 g7',
    moves: { g8: { score: -40, depth: 10, games: 0 }, i7: { score: -90 } },
  });
  expect(known(database, START.play('i8'))).toMatchObject({
    score: 40,
    depth: 9,
    line: 'i7',
    moves: { i7: { score: 40, depth: 9 } },
  });
  expect(Object.keys(known(database, game('h8 i9')).moves)).toHaveLength(1);
});

test('a shallow result replaces neither a deeper nor a proven one, and a longer proof not a shorter', () => {
  const database = newDatabase();
  const after = (depth, worth) => {
    keep(database, START, depth, { i8: worth });
    const { score, mate, depth: kept } = known(database, START);
    return mate ?? [score, kept];
  };
  expect(after(10, 5)).toEqual([5, 10]);
  expect(after(9, 70)).toEqual([5, 10]);
  expect(after(11, 20)).toEqual([20, 11]);
  expect(after(3, { mate: 9 })).toBe(9);
  expect(after(30, 0)).toBe(9);
  expect(after(30, { mate: 11 })).toBe(9);
  expect(after(2, { mate: 7 })).toBe(7);
});

test('a search of some moves values only those, unless the others are known', () => {
  const database = newDatabase();
  keep(database, START, 8, { a1: -500 }, { only: points('a1') });
  keep(database, START, 8, { g7: -90 }, { exclude: points('i8') });
  expect(known(database, START)).toMatchObject({
    score: null,
    moves: { a1: { score: -500 }, g7: { score: -90 } },
  });
  keep(database, START.play('i8'), 6, { i7: 30 });
  keep(database, START, 8, { g7: -90 }, { exclude: points('i8') });
  expect(known(database, START)).toMatchObject({ score: -30, depth: 7, line: 'i8 i7' });
});

test('a search of one half of a symmetrical position is a search of it all', () => {
  const database = newDatabase();
  const start = game('h8 h9');
  const upTo = (column) => ({ only: start.legalPoints().filter(({ x }) => x <= column) });
  keep(database, start, 8, { g9: 60 }, upTo(6));
  expect(known(database, start).score).toBeNull();
  keep(database, start, 8, { g9: 60 }, upTo(7));
  expect(known(database, start).score).toBe(60);
});

test('a search under an opening rule does not speak for the free position', () => {
  const database = newDatabase();
  keep(database, game('j10 k10', 'pente-tournament'), 8, { m10: 20 });
  expect(known(database, game('j10 k10', 'pente'))).toMatchObject({
    score: null,
    moves: { m10: { score: 20 } },
  });
});

test('a proof passes up through forced replies, to every kept order, and stops at a free choice', () => {
  const database = newDatabase();
  const otherOrder = game('h8 g8 i8 a1 k8 a3');
  keep(database, otherOrder, 5, { g7: 10 });
  keep(database, otherOrder.play('j8'), 5, { l8: -10 });
  keep(database, game(`${CLOSED_THREE} k8 l8`), 5, { i9: { mate: 7 } });

  expect(known(database, game(`${CLOSED_THREE} k8`))).toMatchObject({ mate: -8, line: 'l8 i9' });
  expect(known(database, game(CLOSED_THREE))).toMatchObject({ mate: 9, proven: 'win', line: 'k8 l8 i9' });
  expect(known(database, game(CLOSED_THREE).previous)).toMatchObject({
    proven: null,
    moves: { a3: { mate: -10 } },
  });
  expect(known(database, game('h8 g8 i8 a1 k8')).moves.a3.mate).toBe(-10);
});

test('a refuted best move gives way to the next, and with none left the score is only a bound', () => {
  const database = newDatabase();
  keep(database, START, 10, { i8: -40, g7: -90 });
  keep(database, START.play('i8'), 4, { i7: { mate: 15 } });
  expect(known(database, START)).toMatchObject({ score: -90, bound: null, line: 'g7' });
  keep(database, START.play('g7'), 4, { i7: { mate: 15 } });
  expect(known(database, START)).toMatchObject({ score: -90, bound: 'upper', mate: null, line: '' });
});

test("in Connect6 a turn's first stone keeps the side, and the second changes it", () => {
  const database = newDatabase();
  const start = game('j10', 'connect6');
  keep(database, start, 6, { 'k11 l10 a1': -70 });
  expect(known(database, start.play('k11'))).toMatchObject({ score: -70, line: 'l10 a1' });
  keep(database, start.playAll(['k11', 'l10']), 2, { 'a1 a2': { mate: -8 } });
  expect(known(database, start).mate).toBe(10);
});

test('a request that is known as deeply needs no search, and a deeper one is searched and kept', async () => {
  const database = newDatabase();
  const { engine, searches } = watched(database);
  const first = await engine.analyse(START, { depth: 4, lines: 2 });
  expect(await engine.analyse(START, { depth: 3, lines: 2 })).toEqual({ ...first, nodes: 0, timeMs: 0 });
  expect(searches).toHaveBeenCalledTimes(1);
  await engine.analyse(START, { depth: 5 });
  expect(known(database, START).depth).toBe(5);
  expect((await engine.analyse(START, { depth: 2, lines: 4 })).lines).toHaveLength(4);
});

test('a short search gives way to a deeper kept one, but never against the request', async () => {
  const database = newDatabase();
  const { engine } = watched(database);
  keep(database, START, 40, { b2: 123 });
  expect(await engine.analyse(START, { nodes: 500 })).toMatchObject({
    best: points('b2'),
    score: 123,
    depth: 40,
  });
  expect((await engine.analyse(START, { nodes: 500, exclude: points('b2') })).best).not.toEqual(points('b2'));
  expect((await engine.analyse(START, { nodes: 500, only: points('g7') })).best).toEqual(points('g7'));
  await expect(engine.analyse(START, { depth: 1, only: points('h8') })).rejects.toThrow('the point is taken');
});

test('a turn that is prepared with as much effort is played at once, and one with less is searched', async () => {
  const database = newDatabase();
  const { engine, searches } = watched(database);
  keep(database, START, 40, { b2: 123 });
  const within = (limitMs) => engine.chooseTurn(START, { budget: { targetMs: 20, limitMs } });
  expect(await within(1000)).toMatchObject({ best: points('b2'), nodes: 0 });
  expect(searches).not.toHaveBeenCalled();
  await within(1001);
  expect(searches).toHaveBeenCalled();
});

test('only the last level plays prepared moves, and the others keep nothing', async () => {
  const database = newDatabase();
  const engine = engineOf(database);
  const start = game('h8 i9 j9 g9 j8');
  keep(database, start, 40, { b2: 123 });
  const turnAt = async (level) => (await chooseAtLevel(engine, start, { level, nodes: 500, seed: 1 })).best;
  for (let level = 1; level < MAX_LEVEL; level++) expect(await turnAt(level)).not.toEqual(points('b2'));
  expect(Object.keys(known(database, start).moves)).toEqual(['b2']);
  expect(await turnAt(MAX_LEVEL)).toEqual(points('b2'));
});

test('a move that is proven to lose is not searched again', async () => {
  const database = newDatabase();
  const { engine } = watched(database);
  const { best } = await engine.analyse(START, { depth: 3 });
  keep(database, START.playAll(best), 1, { a1: { mate: 21 } });
  const again = await engine.analyse(START, { depth: 3 });
  expect(again.best).not.toEqual(best);
  expect(again.mate).toBeNull();
  expect(known(database, START)).toMatchObject({ score: again.score, bound: null });
});

test("the solver's answers are kept for the modes that they settle", async () => {
  const database = newDatabase();
  const { engine } = watched(database);
  const won = game('h8 h9 i8 a1 j9 a15 j10 o1');
  const found = await engine.solve(won, { mode: 'vct' });
  expect(known(database, won)).toMatchObject({
    mate: found.moves.length,
    line: formatMoves(found.moves, won.size),
  });
  expect(await engine.solve(won, { mode: 'vct' })).toEqual({
    result: 'win',
    moves: found.moves,
    nodes: 0,
    timeMs: 0,
  });
  expect((await engine.solve(won, { mode: 'vcf' })).result).toBe('none');
  expect(await engine.solve(won, { mode: 'vcf' })).toMatchObject({ result: 'none', nodes: 0 });
  expect((await engine.solve(won, { mode: 'vct', proof: true })).proof).toBeDefined();
  expect(await engine.analyse(won, { nodes: 10 })).toMatchObject({ mate: found.moves.length });
});

test('that a short win is missing says nothing of a longer one', async () => {
  const { engine } = watched(newDatabase());
  const won = game('h8 h9 i8 a1 j9 a15 j10 o1');
  expect((await engine.solve(won, { mode: 'vct', depth: 1 })).result).not.toBe('win');
  expect((await engine.solve(won, { mode: 'vct' })).result).toBe('win');
});

test('deepening carries scores up, and a second run searches only new positions', async () => {
  const database = newDatabase();
  const { engine, searches } = watched(database);
  const options = { depth: 3, lines: 2, positions: 6 };
  expect(await deepen(engine, START, options)).toBe(6);
  const { score, moves, depth } = known(database, START);
  expect(score).toBe(Object.values(moves)[0].score);
  expect(Math.max(depth, ...Object.values(moves).map((next) => next.depth))).toBeGreaterThan(3);
  expect(await deepen(engine, START, options)).toBe(6);
  expect(new Set(searches.mock.calls.map(([, job]) => JSON.stringify(job.input))).size).toBe(12);
});

test('deepening ends when it is stopped, or when the position is proven', async () => {
  const { engine } = watched(newDatabase());
  const stop = new AbortController();
  const options = { depth: 3, lines: 2 };
  expect(
    await deepen(engine, START, { ...options, signal: stop.signal, onProgress: () => stop.abort() }),
  ).toBe(1);
  expect(await deepen(engine, game('h8 a1 i8 a3 j8 a5'), options)).toBe(1);
});
