import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { starterWeights } from '../../src/eval/starter.js';
import { seededRandom } from '../../src/game/random.js';
import { FREESTYLE } from '../../src/game/rules.js';
import { readWeights } from '../../src/hosts/assets.js';
import { MARGIN_NAMES, marginsFrom, parseMargins } from '../../src/search/margins.js';
import { readData } from '../../src/training/data-file.js';
import { tune } from '../../src/training/tune.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn, QUICK } from './support.js';

/** A world in which one margin matters: the nearer to 120, the more games are won. */
function tuning(games) {
  const random = seededRandom(1);
  const strength = ({ margins }) => -Math.abs(margins.futilityMargin - 120) / 50;
  const seeds = [];
  const runner = {
    concurrency: 1,
    offer: async () => '00000000',
    playPair: async ({ seed, contenders: [one, other] }) => {
      seeds.push(seed);
      const chance = 1 / (1 + Math.exp(strength(other) - strength(one)));
      return { scores: [0, 1].map(() => Number(random() < chance)) };
    },
  };
  const plan = {
    weights: starterWeights(FREESTYLE),
    rule: FREESTYLE,
    size: FREESTYLE.size,
    allowance: { nodes: 100 },
  };
  return {
    ...plan,
    games,
    only: ['futilityMargin'],
    seed: 1,
    statePath: join(temporaryFolder(), 'state.json'),
    runner,
    seeds,
  };
}

test('tuning moves a margin to where it wins, and leaves those that were not named', async () => {
  const { weights } = await tune(tuning(3000));
  expect(Math.abs(weights.margins.futilityMargin - 120)).toBeLessThan(12);
  expect(weights.margins).toEqual(marginsFrom({ futilityMargin: weights.margins.futilityMargin }));
});

test('the margins that trade time are tuned on a clock, and left alone under a limit on nodes', async () => {
  const timed = ['glanceMargin', 'glanceDepth', 'usualTime', 'doubtTime', 'leadTime', 'worryingDrop'];
  const leftAlone = async (allowance) => {
    const run = tuning(2);
    const playPair = vi.spyOn(run.runner, 'playPair');
    await tune({ ...run, allowance, only: undefined });
    const [one, other] = playPair.mock.calls[0][0].contenders;
    return MARGIN_NAMES.filter((name) => one.margins[name] === other.margins[name]);
  };
  expect(await leftAlone({ gameMs: 300 })).toEqual([]);
  expect(await leftAlone({ nodes: 100 })).toEqual(timed);
});

test('tuning that is stopped plays only the pairs that are left', async () => {
  const run = tuning(200);
  const stop = new AbortController();
  const stopped = await tune({
    ...run,
    signal: stop.signal,
    onProgress: (games) => games === 60 && stop.abort(),
  });
  expect(stopped.games).toBe(60);
  expect((await tune(run)).games).toBe(200);
  expect([run.seeds.length, new Set(run.seeds).size]).toEqual([100, 100]);
});

test('a state file from before a margin was added goes on', async () => {
  const run = tuning(200);
  const { margins } = (await tune(run)).weights;
  const file = JSON.parse(readFileSync(run.statePath, 'utf8'));
  delete file.state.margins.widening;
  writeFileSync(run.statePath, JSON.stringify(file));
  expect((await tune(run)).weights.margins).toEqual(margins);
});

test('a state file of other settings, or of another kind, is refused by name', async () => {
  const run = tuning(2);
  await tune(run);
  await expect(tune({ ...run, seed: 2 })).rejects.toThrow(
    /state.json was begun with other settings; go on with .*--seed 1/,
  );
  writeFileSync(run.statePath, '{"games": 3}');
  await expect(tune(run)).rejects.toThrow('state.json: not a tessera tune state file');
});

test('margins are read as people type them, and refused by name', () => {
  expect(parseMargins('FutilityMargin = 60; forcedReplyCost=-2,')).toEqual({
    futilityMargin: 60,
    forcedReplyCost: -2,
  });
  expect(parseMargins('')).toEqual({});
  expect(() => parseMargins('razorDepth=999')).toThrow('razorDepth is a whole number from 0 to 160');
  expect(() => parseMargins('razorDepth=deep')).toThrow('razorDepth is a whole number');
  expect(() => parseMargins('razor=3')).toThrow('no margin is called');
});

test('--keep adds the games of each run to one file, which trains, and which no other run may mix into', async () => {
  const cwd = temporaryFolder();
  const tuneTo = (out, ...more) => [
    'tune',
    '--games',
    '4',
    '--keep',
    'kept.tsp',
    '--out',
    out,
    ...QUICK,
    ...more,
  ];
  await tesseraJson(tuneTo('a.tnn'), { cwd });
  await tesseraJson(tuneTo('b.tnn', '--seed', '2'), { cwd });
  const { path, games } = readData(join(cwd, 'kept.tsp'));
  expect(games.size).toBe(8);
  for (const { opening, steps } of gamesIn(path).values()) {
    const cells = [...opening, ...steps.map(({ played }) => played)];
    expect(steps.length).toBeGreaterThan(2);
    expect(new Set(cells).size).toBe(cells.length);
  }
  await tesseraJson(['train', 'kept.tsp', '--epochs', '1', '--out', 'c.tnn'], { cwd });
  expect(readWeights(join(cwd, 'c.tnn')).note).toContain('# kept.tsp: 8 games of freestyle');

  expect((await tessera(tuneTo('d.tnn', '--rule', 'renju'), { cwd })).stderr).toContain(
    'holds games of --rule freestyle',
  );
  expect((await tessera(['selfplay', 'kept.tsp'], { cwd })).stderr).toContain('holds games kept from tuning');
});
