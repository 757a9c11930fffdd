import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import {
  analyse,
  chooseTurn,
  createEngine,
  InputError,
  judge,
  puzzles,
  readGame,
  review,
  solve,
  verify,
  writeGame,
} from '../../src/index.js';
import { IGNORED_THREE } from '../coach/support.js';

const OPEN_THREE = 'h8 a1 i8 a3 j8 a5';

test('an idle engine that was never closed lets the process end', () => {
  const script = `
    import { createEngine } from '${pathToFileURL(packagePath('dist', 'index.js'))}';
    console.log((await createEngine({ threads: 2 }).analyse('${OPEN_THREE}', { depth: 4 })).mate);`;
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }).trim(),
  ).toBe('3');
});

test('progress comes with points by name, and a stop keeps the best so far', async () => {
  const stop = new AbortController();
  const seen = [];
  const onProgress = ({ best }) => seen.push(best[0]) === 2 && stop.abort();
  const { best } = await analyse('h8 i9', {
    timeMs: 3_600_000,
    only: 'j8 g9',
    signal: stop.signal,
    onProgress,
  });
  for (const point of [...seen, ...best]) expect(['j8', 'g9']).toContain(point);
  expect(seen.length).toBeGreaterThanOrEqual(2);
});

test('the jobs of one engine run in turn, and a refused one does not stop the next', async () => {
  const engine = createEngine();
  const jobs = [
    engine.analyse('h8 h8'),
    engine.analyse('h8', { depth: 0 }),
    engine.analyse(OPEN_THREE, { depth: 4 }),
  ];
  const [taken, shallow, win] = await Promise.allSettled(jobs);
  await engine.close();
  expect(taken.reason).toBeInstanceOf(InputError);
  expect(shallow.reason.message).toBe('depth: give a whole number of 1 or more');
  expect(win.value.mate).toBe(3);
});

test('chooseTurn plays a whole turn', async () => {
  expect((await chooseTurn({ rule: 'connect6', moves: ['j10'] }, { nodes: 500 })).best).toHaveLength(2);
});

test('a proof from solve passes verify', async () => {
  const { result, moves, proof } = await solve(OPEN_THREE, { mode: 'vcf', proof: true });
  expect([result, moves.length]).toEqual(['win', 3]);
  expect(verify(proof)).toEqual({ valid: true, winner: 'first' });
});

test('review finds a missed win', async () => {
  const { moves } = await review(`${OPEN_THREE} o15`, { from: 7, depth: 4 });
  expect(moves).toMatchObject([{ move: 'o15', missedWin: true }]);
});

test('a game survives being written and read', () => {
  const position = { rule: 'pente', coords: 'go', moves: 'K10 L10 A1 M10 N10' } as const;
  const game = readGame(writeGame(position, 'sgf'));
  expect(judge(game).captured).toEqual({ first: 2, second: 0 });
  expect(writeGame(game, 'pos').trim()).toBe('j10k10a1l10m10');
  expect(writeGame(game, 'svg')).toContain('<svg');
});

test('a mistake has a reason and a refutation, and makes a puzzle', async () => {
  const game = readGame(IGNORED_THREE);
  expect((await review(game, { nodes: 1000 })).moves).toMatchObject([
    {
      reason: expect.stringContaining('open three'),
      reasonStones: ['h8', 'i8', 'j8'],
      refutation: { length: 3 },
    },
  ]);
  expect((await puzzles(game, { nodes: 1000 })).puzzles).toMatchObject([
    { kind: 'defend', moves: [], played: 'a1', solutions: ['g8', 'k8'] },
  ]);
});
