import { appendFileSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { encodeGame, encodeStart, readData } from '../../src/training/data-file.js';
import { PATIENTLY } from '../arena/mocks.js';
import { hasRedis, startRedis } from '../arena/redis.js';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { GAME, gamesIn, QUICK, SETTINGS, UNBRANCHED } from './support.js';

test('self-play that is killed resumes, and ends with the games of an unbroken run', async () => {
  const [broken, whole] = ['broken', 'whole'].map((name) => join(temporaryFolder(), name));
  const run = startTessera(['selfplay', broken, '--games', '100000', ...QUICK]);
  await expect.poll(() => existsSync(broken) && statSync(broken).size, PATIENTLY).toBeGreaterThan(600);
  run.child.kill('SIGKILL');
  await run.finished;
  const finished = gamesIn(broken);
  appendFileSync(broken, encodeGame(99_999, GAME).subarray(0, 13));

  const games = String(Math.max(...finished.keys()) + 6);
  for (const file of [broken, whole]) await tesseraJson(['selfplay', file, '--games', games, ...QUICK]);
  expect(gamesIn(broken)).toEqual(gamesIn(whole));
  expect(gamesIn(broken).size).toBe(Number(games));

  const other = await tessera(['selfplay', broken, '--rule', 'renju', ...QUICK]);
  expect(other.stderr).toContain('was begun with other settings; go on with --rule freestyle');
});

test.skipIf(!hasRedis && !process.env.CI)(
  'a queue gives the same games (skipped without redis-server)',
  async () => {
    const { url } = await startRedis();
    const worker = startTessera(['worker', '--queue', url]);
    onTestFinished(() => void worker.child.kill('SIGKILL'));
    const [queued, local] = ['queued', 'local'].map((name) => join(temporaryFolder(), name));
    await tesseraJson(['selfplay', queued, '--games', '4', ...QUICK, '--queue', url]);
    await tesseraJson(['selfplay', local, '--games', '4', ...QUICK]);
    expect(gamesIn(queued).size).toBe(4);
    expect(gamesIn(queued)).toEqual(gamesIn(local));

    // Weights that the worker has never seen reach it through the queue.
    const starter = ['--games', '2', '--weights', 'starter', ...QUICK];
    await tesseraJson(['selfplay', `${queued}2`, ...starter, '--queue', url]);
    await tesseraJson(['selfplay', `${local}2`, ...starter]);
    expect(gamesIn(`${queued}2`)).toEqual(gamesIn(`${local}2`));
    expect(gamesIn(`${queued}2`).get(0)).not.toEqual(gamesIn(queued).get(0));

    const tune = (out) => ['tune', '--weights', 'starter', '--games', '2', '--out', out, ...QUICK];
    const { margins } = await tesseraJson([...tune(`${queued}.tnn`), '--queue', url]);
    expect(margins).toEqual((await tesseraJson(tune(`${local}.tnn`))).margins);
  },
);

test('without a seed each new file draws its own, states it, and keeps it', async () => {
  const [monday, tuesday] = ['mon.tsp', 'tue.tsp'].map((name) => join(temporaryFolder(), name));
  const play = (file, games) =>
    tesseraJson(['selfplay', file, '--games', games, '--nodes', '100', '--threads', '1']);
  const [{ seed }] = [await play(monday, '1'), await play(tuesday, '1')];
  expect(gamesIn(monday)).not.toEqual(gamesIn(tuesday));
  expect(await play(monday, '2')).toMatchObject({ seed, games: 2 });
});

test('a file takes games by other weights only when told to', async () => {
  const file = join(temporaryFolder(), 'games.tsp');
  await tesseraJson(['selfplay', file, '--games', '1', ...QUICK]);
  const other = ['selfplay', file, '--games', '2', '--weights', 'starter', ...QUICK];
  expect((await tessera(other)).stderr).toMatch(
    /the weights have changed, from \w{8} to \w{8};.*--allow-changes/,
  );
  expect(gamesIn(file).size).toBe(1);
  expect((await tesseraJson([...other, '--allow-changes'])).games).toBe(2);
});

test('a new file has branches unless told otherwise, and a begun one keeps to what it had', async () => {
  const [usual, plain] = ['usual.tsp', 'plain.tsp'].map((name) => join(temporaryFolder(), name));
  const hasBranches = (file) => [...gamesIn(file).values()].some((game) => game.branches);
  await tesseraJson(['selfplay', plain, '--games', '1', ...UNBRANCHED]);
  for (const file of [usual, plain]) await tesseraJson(['selfplay', file, '--games', '3', ...QUICK]);
  expect([usual, plain].map(hasBranches)).toEqual([true, false]);
  const { stderr } = await tessera(['selfplay', usual, ...UNBRANCHED]);
  expect(stderr).toContain('--nodes 200 --branch-nodes 200');
});

describe('a self-play file', () => {
  const bytes = () => Buffer.concat([encodeStart(SETTINGS), encodeGame(70_000, GAME)]);

  function saved(content) {
    const path = join(temporaryFolder(), 'd');
    writeFileSync(path, content);
    return path;
  }

  test('opens as it was written', () => {
    const path = saved(bytes());
    expect(readData(path)).toMatchObject({ settings: SETTINGS, positions: 2, wholeBytes: bytes().length });
    expect(gamesIn(path)).toEqual(new Map([[70_000, GAME]]));
  });

  test.each([
    ['of another kind', Buffer.from('h8 i9 j10'), 'd: not a Tessera self-play file'],
    ['that is newer', bytes().fill(3, 4, 5), 'd: self-play data of version 3 needs a newer Tessera'],
    ['without its settings', bytes().subarray(0, 20), 'd: the self-play file is damaged'],
  ])('%s is refused by name', (_, content, message) => {
    expect(() => readData(saved(content))).toThrow(message);
  });
});
