import { expect, test } from 'vitest';
import { deepen } from '../../src/database/deepen.js';
import { deletePosition } from '../../src/database/deletion.js';
import { exportDatabase } from '../../src/database/export.js';
import { editEntry } from '../../src/database/keep.js';
import { decidedValue } from '../../src/database/value.js';
import { formatMoves, parsePoints } from '../../src/game/notation.js';
import { FREESTYLE } from '../../src/game/rules.js';
import { fromMoves } from '../support/diagram.js';
import { engineOf, imported, keep, known, newDatabase } from './support.js';

const game = (moves, rule = 'freestyle') => fromMoves(rule, moves);
const at = (position, text) => parsePoints(text, position.size);
const OPEN_FOUR = game('h8 a1 i8 a3 j8 a5 k8 o15');

test("a person's win is a claim, proves nothing above it, and steers no search", async () => {
  const database = newDatabase();
  editEntry(database, game('h8 a15'), () => ({ claim: decidedValue('person', 'loss', null) }));
  expect(known(database, game('h8'))).toMatchObject({
    score: null,
    moves: { a15: { source: 'person', proven: null, mate: null, claimed: 'win' } },
  });
  expect(await engineOf(database).analyse(game('h8'), { depth: 2 })).toMatchObject({ mate: null });
  editEntry(database, game('h8 a15'), () => ({ claim: undefined }));
  expect(known(database, game('h8')).moves.a15.claimed).toBeNull();
});

test("a file's win is a claim until we prove it", async () => {
  const [source, database] = [newDatabase(), newDatabase()];
  const openThree = game('h8 a1 i8 a3 j8 a5');
  keep(source, openThree, 1, { g8: { mate: 9 } });
  imported(database, exportDatabase(source, 'rapfi').content);
  expect(known(database, openThree)).toMatchObject({ proven: null, claimed: 'win', claimedMate: 9 });
  await engineOf(database).solve(openThree, { mode: 'vcf' });
  expect(known(database, openThree)).toMatchObject({ proven: 'win', mate: 3, claimed: null });
});

test.each([
  ['freestyle', 'h8 g8 i8 a1 j8 a3', 'k8 l8', 'i9'],
  ['pente', 'j10 k10 a1 l10', 'm10', 's1'],
])('in %s a proof that is taken back takes its consequences with it', (rule, moves, way, last) => {
  const database = newDatabase();
  const [start, end] = [game(moves, rule), game(`${moves} ${way}`, rule)];
  keep(database, end, 5, { [last]: { mate: end.toMove === start.toMove ? 7 : -8 } });
  expect(known(database, start.previous).moves[moves.split(' ').at(-1)].proven).toBe('loss');
  // Neither has a history, so the way up is found from the stones.
  for (const gone of [end.play(last), end]) deletePosition(database, gone.skipTurn().skipTurn());
  expect(known(database, start).proven).toBeNull();
  expect(known(database, start.previous).moves[moves.split(' ').at(-1)].proven).toBeNull();
});

test.each(['renlib', 'sgf'])('a value that goes out as %s comes back under no other rule', async (format) => {
  const moves = 'h8 a1 i8 a15 j9 o1 j10 o15';
  const source = newDatabase();
  await engineOf(source).solve(game(moves), { mode: 'vct' });
  const { content } = exportDatabase(source, format);
  const [renju, freestyle] = [newDatabase(), newDatabase()];
  expect(imported(renju, content, { rule: game('', 'renju').rule })).toMatchObject({ games: 0, bad: 0 });
  expect(known(renju, game(moves, 'renju'))).toMatchObject({ games: 0, score: null, comment: '' });
  imported(freestyle, content, { rule: FREESTYLE });
  expect(known(freestyle, game(moves))).toMatchObject({ claimed: 'win', proven: null });
});

test('a win among some moves is no reason not to look for a shorter one', async () => {
  const engine = engineOf(newDatabase());
  const only = at(OPEN_FOUR, 'e12');
  expect(await engine.analyse(OPEN_FOUR, { only, depth: 4 })).toMatchObject({ mate: 3 });
  expect(await engine.analyse(OPEN_FOUR, { nodes: 5000 })).toMatchObject({ mate: 1 });

  const solver = engineOf(newDatabase());
  expect((await solver.solve(OPEN_FOUR, { mode: 'any', only })).moves).toHaveLength(3);
  expect((await solver.solve(OPEN_FOUR, { mode: 'any' })).moves).toHaveLength(1);
});

test('a Connect6 turn that was barred from the best second stones does not speak for its first', async () => {
  const start = game('j10 a1 a3 k10 l10 s1 s3 m10 r18', 'connect6');
  const engine = engineOf(newDatabase());
  await engine.analyse(start, { only: at(start, 'i10'), exclude: at(start, 'n10 o10'), depth: 6 });
  expect(known(engine.database, start.play('i10')).proven).toBeNull();
  const { best } = await engine.analyse(start.play('i10'), { depth: 2 });
  expect(formatMoves(best, start.size)).toMatch(/^[no]10$/);
});

test('a move that draws does not prove that the position is drawn', () => {
  const database = newDatabase();
  const full = fromMoves('freestyle', '', 5);
  const order = 'a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5';
  keep(database, full.playAll(order), 1, { e5: 0 });
  expect(known(database, full.playAll(order))).toMatchObject({
    score: 0,
    proven: null,
    moves: { e5: { proven: 'draw' } },
  });
});

test('more effort searches again whatever had less, and the same effort does not', async () => {
  const engine = engineOf(newDatabase());
  const start = game('h8 h9 h6', 'renju');
  const run = async (nodes, positions) => {
    const seen = [];
    await deepen(engine, start, {
      nodes,
      positions,
      lines: 2,
      onProgress: ({ latest }) => seen.push(latest.moveCount),
    });
    return seen;
  };
  await run(300, 4);
  const { depth } = known(engine.database, start);
  expect(await run(300, 1)).not.toEqual([3]);
  expect(await run(20_000, 2)).toEqual([3, 4]);
  expect(known(engine.database, start).depth).toBeGreaterThan(depth);
});
