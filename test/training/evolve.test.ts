import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { starterWeights } from '../../src/eval/starter.js';
import { fingerprintOf } from '../../src/eval/weights.js';
import { FREESTYLE } from '../../src/game/rules.js';
import { loadWeights, readWeights } from '../../src/hosts/assets.js';
import { evolve } from '../../src/training/evolve.js';
import { LocalGameRunner } from '../../src/training/games/local-runner.js';
import { runTrial } from '../../src/training/trial.js';
import { PATIENTLY } from '../arena/mocks.js';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { GAME, gamesIn, UNBRANCHED } from './support.js';

const { size } = FREESTYLE;

test('a run that is killed goes on, and a candidate that is not accepted leaves the champion', async () => {
  const folder = temporaryFolder();
  const args = ['evolve', folder, '--generations', '1', '--games', '40', '--epochs', '1', ...UNBRANCHED];
  args.push('--tune-games', '2', '--trial-games', '4', '--trial-nodes', '100');
  const data = join(folder, 'generation-1.tsp');
  const run = startTessera(args);
  await expect.poll(() => existsSync(data) && statSync(data).size, PATIENTLY).toBeGreaterThan(300);
  run.child.kill('SIGKILL');
  await run.finished;

  const { file, generations } = await tesseraJson(args);
  expect(generations).toMatchObject([{ generation: 1, games: 4, isKept: false }]);
  expect(gamesIn(data).size).toBe(40);
  expect(readWeights(join(folder, 'generation-1.tnn')).note).toContain('tessera tune');
  expect(fingerprintOf(readWeights(file))).toBe(fingerprintOf(loadWeights(FREESTYLE)));

  const other = await tessera([...args, '--from', 'starter']);
  expect(other.stderr).toContain('was begun from other weights than starter');
});

test('an accepted candidate plays the next generation, and a rejected one does not', async () => {
  const folder = temporaryFolder();
  const players = new Set();
  let generation = 1;
  const runner = {
    concurrency: 1,
    offer: async (weights) => fingerprintOf(weights),
    playGame: async ({ settings }) => {
      players.add(settings.weights);
      return {
        opening: [112, 113, 97],
        steps: [{ ...GAME.steps[0], played: 127, best: 127, score: settings.seed % 100 }],
        result: 'draw',
      };
    },
    playPair: async () => ({ scores: generation === 1 ? [1, 1] : [0, 0] }),
  };
  const history = await evolve({
    ...{
      folder,
      rule: FREESTYLE,
      size,
      start: starterWeights(FREESTYLE),
      generations: 3,
      games: 2,
      nodes: 100,
    },
    ...{ window: 2, data: [], allowance: { nodes: 100 }, tuneGames: 0, trialGames: 1000, runner },
    fit: { epochs: 2, rate: 0.01, hindsight: 0.7, seed: 1, threads: 1 },
    signal: new AbortController().signal,
    onGeneration: () => generation++,
  });
  const [start, first, best] = ['generation-0', 'generation-1', 'best'].map((name) =>
    fingerprintOf(readWeights(join(folder, `${name}.tnn`))),
  );
  expect(history.map(({ isKept }) => isKept)).toEqual([true, false, false]);
  expect([...players]).toEqual([start, first]);
  expect(best).toBe(first);
  expect(history.map(({ positions }) => positions)).toEqual([2, 4, 6]);
  expect(history[2].totalElo).toBe(history[0].elo + history[2].elo);
});

test('the next games are played while the learner works, and a third of them on the other board', async () => {
  const folder = temporaryFolder();
  const events = [];
  const runner = {
    concurrency: 1,
    offer: async (weights) => fingerprintOf(weights),
    playGame: async ({ settings: { seed, size } }) => {
      events.push(size.width);
      return {
        opening: [112, 113, 97],
        steps: [{ played: 127, best: 127, score: seed % 100, tries: [] }],
        result: 'draw',
      };
    },
    playPair: async () => {
      events.push('trial');
      return { scores: [0, 1] };
    },
  };
  await evolve({
    ...{
      folder,
      rule: FREESTYLE,
      size,
      mixSize: { width: 20, height: 20 },
      start: starterWeights(FREESTYLE),
    },
    ...{
      generations: 2,
      games: 3,
      nodes: 100,
      window: 2,
      data: [],
      allowance: { nodes: 100 },
      tuneGames: 0,
      trialGames: 2,
    },
    fit: { channels: 0, epochs: 1, hindsight: 0.7, seed: 1, threads: 1 },
    runner,
    signal: new AbortController().signal,
  });
  expect(events).toEqual([15, 15, 20, 15, 15, 20, 'trial', 'trial']);
});

test('in a trial the shipped weights beat the starter', async () => {
  const runner = new LocalGameRunner(1);
  const contenders = [];
  for (const weights of [loadWeights(FREESTYLE), starterWeights(FREESTYLE)])
    contenders.push({ weights: await runner.offer(weights), allowance: { nodes: 300 } });
  const bounds = { elo0: 0, elo1: 100, alpha: 0.05, beta: 0.05 };
  const trial = runTrial({ rule: 'freestyle', size, seed: 1, contenders, mostGames: 400, bounds, runner });
  const { accepted, pairs } = await trial.finally(() => runner.close());
  expect(accepted).toBe('H1');
  expect(pairs.length).toBeLessThan(200);
});
