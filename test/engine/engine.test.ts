import { describe, expect, onTestFinished, test } from 'vitest';
import { benchGames, measureSpeed } from '../../src/engine/bench.js';
import { Engine } from '../../src/engine/engine.js';
import { FREESTYLE } from '../../src/game/rules.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { balance } from '../../src/play/balance.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

const QUIET = fromMoves('freestyle', 'h8 i9 j8 g9');
const FOUR_TO_BLOCK = fromDiagram(
  'freestyle',
  `5  . X . X . .
   4  X O O O O .
   3  . . X . . .
      a b c d e f`,
);

function engineOn(threads = nodeThreads, settings = {}) {
  const engine = new Engine(threads, settings);
  onTestFinished(() => engine.close());
  return engine;
}

/** Real workers, of which the first few are ended as soon as they report progress. */
function dyingThreads(deaths: number) {
  const threads = {
    sharesMemory: true,
    started: 0,
    start() {
      const thread = nodeThreads.start();
      if (++threads.started > deaths) return thread;
      return { run: (task) => thread.run(task, () => void thread.close()), close: () => thread.close() };
    },
  };
  return threads;
}

describe('a worker that fails', () => {
  const threadsThat = (run) => ({ sharesMemory: true, start: () => ({ run, close: async () => {} }) });

  test('is replaced when it dies in mid-search', async () => {
    const threads = dyingThreads(1);
    const { depth, nodes } = await engineOn(threads).chooseTurn(QUIET, { nodes: 200_000 });
    expect(threads.started).toBe(2);
    expect(depth).toBeGreaterThan(1);
    expect(nodes).toBeGreaterThan(100_000);
  });

  test('costs no game when every one dies, if somebody hears of it, and is otherwise an error', async () => {
    const engine = engineOn(threadsThat(() => Promise.reject(new Error('out of memory'))));
    const faults = [];
    const turn = await engine.chooseTurn(FOUR_TO_BLOCK, { depth: 3, onFault: (fault) => faults.push(fault) });
    expect(names(FOUR_TO_BLOCK, turn.best)).toEqual(['f4']);
    expect(turn).toMatchObject({ scoreKind: 'none', score: null, winRate: null, lines: [] });
    expect(faults).toHaveLength(1);
    await expect(engine.chooseTurn(FOUR_TO_BLOCK, { depth: 3 })).rejects.toThrow('out of memory');
    await expect(engine.analyse(FOUR_TO_BLOCK, { depth: 3 })).rejects.toThrow('out of memory');
  });

  test('costs no game when it hangs', async () => {
    const engine = engineOn(threadsThat(() => new Promise(() => {})));
    expect(names(FOUR_TO_BLOCK, (await engine.chooseTurn(FOUR_TO_BLOCK, { timeMs: 20 })).best)).toEqual([
      'f4',
    ]);
  });
});

test('a stopped search gives the best that it has, on two threads too', async () => {
  const stop = new AbortController();
  const onProgress = ({ depth }) => depth >= 3 && stop.abort();
  const { best, depth } = await engineOn(nodeThreads, { threads: 2 }).analyse(QUIET, {
    signal: stop.signal,
    onProgress,
  });
  expect(depth).toBeGreaterThanOrEqual(3);
  expect(QUIET.allows(best[0])).toBe(true);
});

test('a score says what it is', async () => {
  const engine = engineOn();
  const kindOf = async (game, options) => (await engine.analyse(game, options)).scoreKind;
  expect(await kindOf(QUIET, { nodes: 1 })).toBe('static');
  expect(await kindOf(QUIET, { depth: 2 })).toBe('search');
  expect(await kindOf(QUIET, { timeMs: 0 })).toBe('search');
  expect(await kindOf(FOUR_TO_BLOCK.skipTurn(), { depth: 2 })).toBe('proof');
  expect(await kindOf(QUIET, { signal: AbortSignal.abort() })).toBe('none');
});

test('after clear, a search repeats that of a new engine', async () => {
  const engine = engineOn();
  const search = async () => ({ ...(await engine.analyse(QUIET, { depth: 6 })), timeMs: 0 });
  const first = await search();
  await engine.analyse(fromMoves('pente', 'j10 k11 m10'), { depth: 4 });
  await search();
  engine.clear();
  expect(await search()).toEqual(first);
});

test('the search keeps to the opening rule', async () => {
  const game = fromMoves('g-pente', 'j10 k10');
  const { lines } = await engineOn().analyse(game, { depth: 2, lines: 5 });
  expect(lines.map(({ moves }) => game.whyIllegal(moves[0]))).toEqual([null, null, null, null, null]);
});

test('balancing stones leave the game more even than the best move does', async () => {
  const engine = engineOn();
  const game = fromMoves('freestyle', 'h8 a1');
  const strongest = await engine.analyse(game, { depth: 4 });
  const even = await balance(engine, game, 1, { nodes: 60_000 });
  expect(even.best).toHaveLength(1);
  expect(Math.abs(even.score)).toBeLessThan(strongest.score / 2);
});

test("bench's default is long enough to time, and its nodes repeat", async () => {
  const engine = engineOn();
  const [game] = benchGames(FREESTYLE, FREESTYLE.size);
  const { nodes } = await measureSpeed(engine, FREESTYLE, FREESTYLE.size);
  expect(nodes).toBeGreaterThan(200_000);
  const search = async () => {
    engine.clear();
    return (await engine.analyse(game, { enoughNodes: 5000 })).nodes;
  };
  const first = await search();
  expect(first).toBeGreaterThan(5000);
  expect(await search()).toBe(first);
});
