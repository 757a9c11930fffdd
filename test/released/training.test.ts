import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { encodeWeights, parseWeights } from '../../src/eval/weights.js';
import { loadKernels, readWeights } from '../../src/hosts/assets.js';
import { packagePath } from '../../src/hosts/paths.js';
import { readCheckpoint } from '../../src/training/fitting/checkpoint.js';
import { Model } from '../../src/training/fitting/model.js';
import { adoptReleased } from '../../src/training/fitting/released-checkpoint.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { gamesIn } from '../training/support.js';
import { readingsOf } from './readings.js';

const sample = (path: string) => packagePath('test', 'released', path);
const storedReadings = (name: string) => JSON.parse(readFileSync(sample(`${name}.readings`), 'utf8'));

describe.each(['1.0.0/weights', '54f0ba9/weights', '54f0ba9/weights-32'])('the released %s', (name) => {
  const weights = readWeights(sample(`${name}.tnn`));

  test('give the values of their release', () => {
    expect(readingsOf(weights)).toEqual(storedReadings(name));
  });

  test('give the same when a trainer has gone on from them and written them again', () => {
    const model = new Model(loadKernels(), { shape: weights.shape, blocks: 1, start: weights, seed: 1 });
    const written = encodeWeights({ ...weights, blocks: model.integers() });
    expect(readingsOf(parseWeights(written, name))).toEqual(storedReadings(name));
  });
});

/** Copies of some files of 54f0ba9, unpacked, as the commands write to what they resume. */
function samples(...names: string[]) {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, 'evolve'));
  for (const name of names) {
    const from = sample(`54f0ba9/${name}`);
    if (name.endsWith('.gz')) writeFileSync(join(cwd, name.slice(0, -3)), gunzipSync(readFileSync(from)));
    else copyFileSync(from, join(cwd, name));
  }
  return cwd;
}

describe('what training stored with 54f0ba9', () => {
  const run = (command: string, cwd: string) => tesseraJson(command.split(' '), { cwd });

  test('self-play keeps its games, and resumes more than once', async () => {
    const cwd = samples('games.tsp');
    const before = gamesIn(join(cwd, 'games.tsp'));
    for (const games of [61, 62])
      expect(await run(`selfplay games.tsp --games ${games} --nodes 300 --threads 1`, cwd)).toMatchObject({
        games,
        seed: 7,
      });
    expect([...gamesIn(join(cwd, 'games.tsp'))].slice(0, 60)).toEqual([...before]);
  });

  test('tuning resumes', async () => {
    const cwd = samples('tune.state', 'weights.tnn');
    const command =
      'tune --weights weights.tnn --state tune.state --games 6 --nodes 200 --threads 1 --out new.tnn';
    expect(await run(command, cwd)).toMatchObject({ games: 6, seed: 1 });
  });

  test('a checkpoint gives up the weights that it had reached', async () => {
    const path = join(samples('new.tnn.checkpoint.gz'), 'new.tnn.checkpoint');
    const fromPath = sample('54f0ba9/weights.tnn');
    const start = readWeights(fromPath);
    const model = new Model(loadKernels(), { shape: start.shape, blocks: 1, start, seed: 1 });
    await adoptReleased(model, await readCheckpoint(path, z.never()), { path, shape: start.shape, fromPath });
    expect(readingsOf({ ...start, blocks: model.integers() })).toEqual(storedReadings('54f0ba9/checkpoint'));
  });

  test('training goes on from that checkpoint, but not with other weights', async () => {
    const cwd = samples('new.tnn.checkpoint.gz', 'games.tsp', 'weights.tnn');
    const command = 'train games.tsp --epochs 1 --threads 1 --out new.tnn';
    expect((await tessera(command.split(' '), { cwd })).stderr).toContain('went on from other weights');
    await run(`${command} --from weights.tnn`, cwd);
    expect(['new.tnn', 'new.tnn.checkpoint'].map((name) => existsSync(join(cwd, name)))).toEqual([
      true,
      false,
    ]);
  });

  test('a folder of evolve keeps its history, and takes another generation', async () => {
    const cwd = samples(...readdirSync(sample('54f0ba9/evolve')).map((name) => `evolve/${name}`));
    const flags = '--games 30 --nodes 100 --epochs 1 --trial-games 4 --trial-nodes 100 --threads 1';
    const { generations } = await run(
      `evolve evolve --from starter --channels 0 --generations 2 ${flags}`,
      cwd,
    );
    expect(generations).toMatchObject([
      { generation: 1, games: 4, elo: 338.0392160057027 },
      { generation: 2 },
    ]);
    expect(generations[0].positions).toBeGreaterThan(500);
  });
});
