import { afterAll, describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { nodeHost } from '../../src/hosts/node-host.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import {
  createEngine,
  createPool,
  resumeGame,
  saveGame,
  startGame,
  toGame,
  writeGame,
} from '../../src/index.js';
import { JobRunner } from '../../src/library/job-runner.js';
import { Tessera } from '../../src/library/library.js';

const pool = createPool({ threads: 2, hash: 1, book: false });
afterAll(() => pool.close());

const FOR_EVER = 3_600_000;

describe('levels', () => {
  const three = 'h8 h9 i8 k12 j8';
  const turnsAt = (level: number, options = {}) =>
    Promise.all([0, 1, 2, 3, 4, 5, 6, 7].map((seed) => pool.chooseTurn(three, { level, seed, ...options })));
  const misses = (turns) => turns.filter(({ best }) => !['f8', 'g8', 'k8', 'l8'].includes(best[0]));

  test('a beginner can overlook an open three, and an expert does not', async () => {
    expect(misses(await turnsAt(1))).not.toEqual([]);
    expect(misses(await turnsAt(5, { nodes: 2000 }))).toEqual([]);
  });

  test("a level keeps to the caller's points, and its turn leads its lines", async () => {
    for (const { best, lines } of await turnsAt(1, { only: 'a1 a2 g7', exclude: 'g7', lines: 2 })) {
      expect(lines.map(({ moves }) => moves[0]).sort()).toEqual(['a1', 'a2']);
      expect(best).toEqual([lines[0].moves[0]]);
    }
  });
});

test('a bare position gets a swap decision', async () => {
  const rule = 'standard+swap2';
  expect((await pool.decide({ rule, moves: '' }, { nodes: 2000 })).actions).toHaveLength(3);
  expect((await pool.decide({ rule, moves: 'h8 a1 i9' }, { nodes: 2000 })).actions).toEqual(['first']);
});

test.each(['renju+soosyrv-8', 'renju+taraguchi-10', 'ninuki+points', 'connect6'])(
  'a game of %s is played to its end, and stored after every decision',
  async (rule) => {
    let live = startGame({ rule, size: 11 }, { level: 1, seed: 3, gameMs: FOR_EVER, incrementMs: 1000 });
    while (live.toAct !== null) {
      const { actions, timeMs } = await (live.isEnginesTurn
        ? pool.decide(live, { nodes: 500 })
        : pool.hint(live, { nodes: 500 }));
      const played = live.spend(timeMs).actAll(actions);
      live = resumeGame(saveGame(played));
      expect([live.round.actions, live.clocks, live.clockLog]).toEqual([
        played.round.actions,
        played.clocks,
        played.clockLog,
      ]);
    }
    expect(live.game.result).not.toBeNull();
    expect(writeGame(live, 'sgf')).toContain('[Tessera]');
  },
);

describe('a pool', () => {
  test('runs fifty games at once on its threads and no more, in order, each with its own position', async () => {
    let [threads, running, mostRunning] = [0, 0, 0];
    const start = () => {
      threads++;
      return nodeThreads.start();
    };
    const host = { ...nodeHost, createEngine: () => new Engine({ ...nodeThreads, start }) };
    const counted = new Tessera(new JobRunner(host, { hash: 1 }, { poolSize: 2 }));
    const games = Array.from({ length: 50 }, (_, index) =>
      toGame({
        rule: index % 2 ? 'renju' : 'freestyle',
        size: 15 + (index % 3),
        moves: `a${1 + (index % 15)} h8`,
      }),
    );
    const turns = await Promise.all(
      games.map(async (game) => {
        const onStart = () => {
          mostRunning = Math.max(mostRunning, ++running);
        };
        const turn = await counted.chooseTurn(game, { nodes: 300, onStart });
        running--;
        return turn;
      }),
    );
    await counted.close();
    expect([threads, mostRunning]).toEqual([2, 2]);
    expect(turns.filter(({ best, depth }, index) => depth === 0 || !games[index].allows(best[0]))).toEqual(
      [],
    );
  });

  test('repeats a seed, whatever its other jobs are, and as a new engine would', async () => {
    const turnOf = async (engine) => ({
      ...(await engine.chooseTurn('h8 i9 j10 g9 g8', { level: 4, seed: 7 })),
      timeMs: 0,
    });
    const alone = createEngine({ hash: 1 });
    const expected = await turnOf(alone).finally(() => alone.close());
    await Promise.all([1, 2].map(() => pool.analyse('h8 i9 j10 g9', { nodes: 5000 })));
    expect(await Promise.all([pool, pool, pool].map(turnOf))).toEqual([expected, expected, expected]);
  });

  test("a turn's time counts from its start, however long it has waited", async () => {
    const busy = new AbortController();
    const running = [0, 1].map(() => pool.analyse('h8', { timeMs: FOR_EVER, signal: busy.signal }));
    const waiting = pool.chooseTurn('h8 i9 j10', { timeMs: 500 });
    setTimeout(() => busy.abort(), 600);
    expect((await waiting).depth).toBeGreaterThan(0);
    await Promise.all(running);
  });
});

describe.each([
  ['an engine', () => createEngine({ book: false })],
  ['a pool', () => createPool({ threads: 1, book: false })],
])('in %s', (_, create) => {
  const engine = create();
  afterAll(() => engine.close());

  test('a waiting job that is aborted, or is bad input, settles while the one before it runs on', async () => {
    const [first, second] = [new AbortController(), new AbortController()];
    const running = engine.analyse('h8', { timeMs: FOR_EVER, signal: first.signal });
    const options = { timeMs: FOR_EVER, signal: second.signal };
    const four = 'h8 g8 i8 a1 j8 a3 k8';
    const waiting = Promise.all([
      engine.chooseTurn(four, options),
      engine.analyse(four, options),
      engine.decide(four, options),
      engine.solve('h8', options),
      engine.review(four, options),
    ]);
    await expect(engine.analyse('h8 h8')).rejects.toThrow('the point is taken');
    second.abort();
    expect(await waiting).toMatchObject([
      { best: ['l8'], stopped: true, scoreKind: 'none', winRate: null },
      { best: ['l8'], stopped: true, scoreKind: 'none', winRate: null },
      { actions: ['l8'], stopped: true },
      { result: 'unknown', stopped: true },
      { moves: [], stopped: true },
    ]);
    first.abort();
    await running;
  });

  test('close ends the running job and the waiting ones, and a later job is refused', async () => {
    const closing = create();
    const jobs = [
      closing.analyse('h8', { timeMs: FOR_EVER, onProgress: () => void closing.close() }),
      closing.chooseTurn('h8', { timeMs: FOR_EVER }),
      closing.decide(startGame({ rule: 'standard+swap2' }, { gameMs: FOR_EVER })),
      closing.solve('h8', { timeMs: FOR_EVER }),
    ];
    expect(await Promise.all(jobs)).toMatchObject([
      { stopped: true, scoreKind: expect.not.stringMatching('none') },
      { stopped: true, nodes: 0 },
      { stopped: true },
      { stopped: true, nodes: 0 },
    ]);
    await expect(closing.analyse('h8', { nodes: 1 })).rejects.toMatchObject({ code: 'closed' });
  });

  test.each([
    (error) => {
      throw error;
    },
    (error) => Promise.reject(error),
  ])('a failing onProgress rejects its job, and the next one runs', async (fail) => {
    const error = new Error('the socket has closed');
    await expect(engine.analyse('h8', { timeMs: FOR_EVER, onProgress: () => fail(error) })).rejects.toBe(
      error,
    );
    expect((await engine.analyse('h8', { depth: 2 })).depth).toBe(2);
  });
});
