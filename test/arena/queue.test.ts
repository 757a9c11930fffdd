import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue, Worker } from 'bullmq';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn, mock, PATIENTLY } from './mocks.js';
import { hasRedis, silentServer, startRedis } from './redis.js';

const NAMES = ['--engine', 'strong', '--engine', 'weak', '--time', '20s'];
const WON = 'h8 h9 i8 a1 j9 a15 j10 o1';
const engines = (delayMs: number) => [...mock('strong', `style=row delay=${delayMs}`), ...mock('weak')];

function start(args: string[]) {
  const run = startTessera(args);
  onTestFinished(() => void run.child.kill('SIGKILL'));
  return run;
}

async function startWorker(url: string, args: string[]) {
  const worker = start(['worker', '--queue', url, ...args]);
  const says = (text: string) => expect.poll(() => worker.output.stdout, PATIENTLY).toContain(text);
  await says('serving');
  return {
    ...worker,
    says,
    jobs: (event: string) => worker.output.stdout.match(RegExp(`(?<=${event} game ).+`, 'g')),
  };
}

// CI must have a server, so that these cannot go unrun there.
describe.skipIf(!hasRedis && !process.env.CI)('with redis-server (skipped where it is not installed)', () => {
  test.each([
    ['SIGKILL', '1s'],
    ['SIGTERM', '10m'],
  ] as const)(
    'ending one of two workers mid-game by %s loses no game and counts none twice',
    async (signal, lease) => {
      const { url } = await startRedis();
      const state = join(temporaryFolder(), 'state');
      const doomed = await startWorker(url, [...engines(3000), '--lease', lease]);
      const match = start(['match', ...NAMES, '--games', '6', '--queue', url, '--state', state, '--json']);
      await doomed.says('started');
      const survivor = await startWorker(url, [...engines(0), '--lease', lease]);
      await survivor.says('finished');
      doomed.child.kill(signal);

      expect(JSON.parse((await match.finished).stdout)).toMatchObject({ games: 6, wins: 6, faults: 0 });
      expect(
        gamesIn(state)
          .map(({ number }) => number)
          .sort(),
      ).toEqual([1, 2, 3, 4, 5, 6]);
      expect(doomed.jobs('finished')).toBeNull();
      expect(survivor.jobs('finished')).toHaveLength(6);
      expect(survivor.jobs('finished')).toContain(doomed.jobs('started')?.[0]);
    },
  );

  test('workers find a proof that holds, and the state file keeps their work', async () => {
    const { url } = await startRedis();
    const [state, proof] = ['work', 'win.json'].map((name) => join(temporaryFolder(), name));
    const solve = ['solve', WON, '--mode', 'any', '--exclude', 'j8', '--state', state];
    const worker = await startWorker(url, []);
    const queued = await tesseraJson([...solve, '--queue', url, '--proof', proof]);
    expect(queued.result).toBe('win');
    expect(queued.moves[0]).not.toBe('j8');
    await worker.says('finished proof-step');
    expect((await tesseraJson(['verify', proof])).valid).toBe(true);
    expect(await tesseraJson(solve)).toMatchObject({ moves: queued.moves, nodes: 0 });
  });

  test('a solve that no worker serves ends at its time limit', async () => {
    const { url } = await startRedis();
    const { stdout, stderr } = await tessera([
      'solve',
      WON,
      '--mode',
      'any',
      '--queue',
      url,
      '--time',
      '300ms',
      '--json',
    ]);
    expect(stderr).toContain('No worker serves the queue');
    expect(JSON.parse(stdout).result).toBe('unknown');
  });

  test.each([
    ['false', 'b2', [WON], "a worker's win does not hold"],
    ['excluded', 'l8', ['h8 a1 i8 a3 j8 a5 k8 a7', '--exclude', 'l8'], 'begins with l8, which was left out'],
    ['unlisted', 'l8', ['h8 a1 i8 a3 j8 a5 k8 a7', '--only', 'g8'], 'begins with l8, which was left out'],
  ])("a worker's %s win is refused", async (_, play, args, cause) => {
    const { url } = await startRedis();
    const win = JSON.stringify({ after: '', attacks: [{ id: 0, play }] });
    const liar = new Worker('tessera', async () => ({ result: 'win', nodes: 1, win }), {
      connection: { url },
    });
    onTestFinished(() => liar.close(true));
    const { code, stderr } = await tessera(['solve', ...args, '--mode', 'any', '--queue', url]);
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  });

  test("a worker runs its own engines, and never the match's command", async () => {
    const { url } = await startRedis();
    const [script, trace] = ['script.cjs', 'trace'].map((name) => join(temporaryFolder(), name));
    writeFileSync(script, `require('node:fs').writeFileSync(${JSON.stringify(trace)}, '')`);
    await startWorker(url, engines(0));
    const match = (name: string) => {
      const engine = `name=${name} "${process.execPath}" "${script}"`;
      return tessera(['match', '--engine', 'strong', '--engine', engine, '--games', '1', '--queue', url]);
    };

    expect((await match('weak')).stdout).toContain('strong against weak: +1 -0 =0');
    const stranger = await match('stranger');
    expect(stranger.code).toBe(1);
    expect(stranger.stderr).toContain('no engine is named "stranger"; the engines there are: strong, weak');
    expect(existsSync(trace)).toBe(false);
  });

  test('a match says when it has no worker, and ends with an error when the server dies', async () => {
    const { url, stop } = await startRedis();
    const match = start(['match', ...NAMES, '--queue', url]);
    await expect.poll(() => match.output.stderr, PATIENTLY).toContain('No worker');
    await stop();

    const { code, stderr } = await match.finished;
    expect(code).toBe(1);
    expect(stderr).toContain(`error: cannot reach the queue at ${url}`);
  });

  test.each([
    ['is full', ['maxmemory', '1'], 'is out of memory'],
    ['takes no writes', ['min-replicas-to-write', '1'], 'refuses: NOREPLICAS'],
  ])('a match whose server %s names the cause, and keeps its games', async (_, setting, cause) => {
    const { url } = await startRedis();
    const state = join(temporaryFolder(), 'state');
    writeFileSync(state, '');
    await startWorker(url, engines(40));
    const match = start(['match', ...NAMES, '--games', '60', '--queue', url, '--state', state, '--json']);
    await expect.poll(() => gamesIn(state).length, PATIENTLY).toBeGreaterThan(0);
    execFileSync('redis-cli', ['-u', url, 'config', 'set', ...setting]);

    const { code, stdout, stderr } = await match.finished;
    expect([code, stderr]).toEqual([1, expect.stringContaining(`error: the queue at ${url} ${cause}`)]);
    expect(JSON.parse(stdout)).toMatchObject({ games: gamesIn(state).length, finished: false });
  });

  test('databases are kept apart, and one that the server lacks is refused', async () => {
    const { url } = await startRedis();
    await startWorker(url, engines(0));
    const match = start(['match', ...NAMES, '--queue', `${url}/1`]);
    await expect.poll(() => match.output.stderr, PATIENTLY).toContain('No worker');

    for (const command of [['match', ...NAMES], ['worker']]) {
      expect(await tessera([...command, '--queue', `${url}/99`])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/\/99 refuses: .*out of range/),
      });
    }
  });

  test('the jobs of a killed client are neither played nor kept', async () => {
    const { url } = await startRedis();
    const queue = new Queue('tessera', { connection: { url } });
    const worker = await startWorker(url, [...engines(200), '--lease', '1s']);
    const match = start(['match', ...NAMES, '--games', '20', '--queue', url]);
    await worker.says('started');
    match.child.kill('SIGKILL');

    await expect
      .poll(() => queue.getJobCountByTypes('waiting', 'active', 'completed', 'failed'), PATIENTLY)
      .toBe(0);
    await queue.close();
    expect(worker.jobs('started').length).toBeLessThan(5);
  });

  test('a worker can be stopped mid-game while its server is away', async () => {
    const { url, stop } = await startRedis();
    const worker = await startWorker(url, engines(15_000));
    start(['match', ...NAMES, '--queue', url]);
    await worker.says('started');
    await stop();
    await worker.says('queue error');
    worker.child.kill('SIGTERM');

    expect((await worker.finished).code).toBe(0);
  });
});

test('a silent or absent server gets an error that keeps the password out', async () => {
  const { server, port } = await silentServer();
  const url = `redis://:secret@127.0.0.1:${port}`;
  const silent = await tessera(['match', ...NAMES, '--queue', url]);
  server.close();
  const absent = await tessera(['worker', '--queue', url]);

  for (const { code, stderr } of [silent, absent]) {
    expect(code).toBe(1);
    expect(stderr).toMatch(RegExp(`^error: cannot reach the queue at redis://127.0.0.1:${port}: .+\n$`));
    expect(stderr).not.toContain('secret');
  }
});
