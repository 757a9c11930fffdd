import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { Evaluator } from '../../src/eval/evaluator.js';
import { blocksIn } from '../../src/eval/weights.js';
import { seededRandom } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { loadKernels, loadWeights, readWeights } from '../../src/hosts/assets.js';
import { ACTIVATION_UNIT } from '../../src/kernels/shape.js';
import { readData } from '../../src/training/collect.js';
import { encodeGame, encodeStart, parseData } from '../../src/training/data-file.js';
import { ExampleMaker, targetsOf } from '../../src/training/examples.js';
import { SelfPlayer } from '../../src/training/self-play.js';
import { ValueModel } from '../../src/training/value-model.js';
import { Vectors } from '../../src/training/vectors.js';
import { PATIENTLY } from '../arena/mocks.js';
import { hasRedis, startRedis } from '../arena/redis.js';
import { startTessera, temporaryFolder, tessera, tesseraJson } from '../support/cli.js';

const QUICK = ['--nodes', '200', '--threads', '1'];
const SETTINGS = { rule: 'freestyle', size: { width: 15, height: 15 }, nodes: 200, seed: 1 };
const GAME = { opening: [1, 2], steps: [{ played: 3, best: 4, score: -29_000 }] };

test('self-play that is killed resumes, and ends with the games of an unbroken run', async () => {
  const [broken, whole] = ['broken', 'whole'].map((name) => join(temporaryFolder(), name));
  const run = startTessera(['selfplay', broken, '--games', '100000', ...QUICK]);
  await expect.poll(() => existsSync(broken) && statSync(broken).size, PATIENTLY).toBeGreaterThan(600);
  run.child.kill('SIGKILL');
  await run.finished;
  const finished = (await readData(broken)).games;
  appendFileSync(broken, encodeGame(99_999, GAME).subarray(0, 13));

  const games = String(Math.max(...finished.keys()) + 6);
  for (const file of [broken, whole]) await tesseraJson(['selfplay', file, '--games', games, ...QUICK]);
  expect((await readData(broken)).games).toEqual((await readData(whole)).games);
  expect((await readData(broken)).games.size).toBe(Number(games));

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
    expect((await readData(queued)).games.size).toBe(4);
    expect((await readData(queued)).games).toEqual((await readData(local)).games);
  },
);

test('training from nothing lowers the loss, is repeatable, and writes weights that carry their recipe', async () => {
  const folder = temporaryFolder();
  const run = (args) => tesseraJson(args, { cwd: folder });
  await run(['selfplay', 'a.tsp', '--games', '150', '--weights', 'starter', ...QUICK]);
  const { curve } = await run(['train', 'a.tsp', '--epochs', '8', '--out', 'one.tnn']);
  await run(['train', 'a.tsp', '--epochs', '8', '--out', 'two.tnn']);
  expect(curve.at(-1).training.value).toBeLessThan(curve[0].training.value);
  expect(curve.at(-1).heldOut.policy).toBeLessThan(curve[0].heldOut.policy);
  const [one, two] = ['one.tnn', 'two.tnn'].map((name) => readWeights(join(folder, name)));
  expect(one.values.join()).toBe(two.values.join());
  expect(one.note).toContain('tessera selfplay a.tsp --rule freestyle --size 15x15 --games 150 --nodes 200');

  writeFileSync(join(folder, 'b.tsp'), readFileSync(join(folder, 'a.tsp')).fill(0xee, 300, 304));
  const damaged = await tessera(['train', 'b.tsp', '--out', 'three.tnn'], { cwd: folder });
  expect(damaged.stderr).toContain('b.tsp: the self-play file is damaged');
  expect(existsSync(join(folder, 'three.tnn'))).toBe(false);
});

test.each(['renju', 'pente', 'connect6'])("in %s the trainer's network is the one that plays", (name) => {
  const rule = parseRule(name);
  const weights = loadWeights(rule);
  const board = new Board(loadKernels());
  new Evaluator(board).use(weights);
  const half = weights.values.length / blocksIn(weights);
  const model = new ValueModel(
    new Vectors(loadKernels()),
    [weights.values.subarray(0, half), weights.values.subarray(-half)],
    seededRandom(1),
  );
  const { opening, steps } = new SelfPlayer(loadKernels()).play(rule, rule.size, weights, 300, 3);
  const examples = { values: [], policies: [] };
  new ExampleMaker(board).add(
    examples,
    { ...SETTINGS, rule: name, size: rule.size },
    { opening, steps: [steps[0]] },
  );
  board.undo();
  expect(model.logit(examples.values[0])).toBeCloseTo(board.kernels.evaluate() / ACTIVATION_UNIT, 1);
});

test('a target looks ahead along the best moves, but not past a stray one', () => {
  const loss = { played: 1, best: 1, score: -29_990 };
  const sides = [0, 1];
  expect(targetsOf([{ played: 2, best: 2, score: 0 }, loss], sides)[0]).toBeGreaterThan(0.7);
  expect(targetsOf([{ played: 2, best: 3, score: 0 }, loss], sides)[0]).toBe(0.5);
});

describe('a self-play file', () => {
  const bytes = () => Buffer.concat([encodeStart(SETTINGS), encodeGame(70_000, GAME)]);

  test('opens as it was written', () => {
    expect(parseData(bytes(), 'd')).toEqual({
      settings: SETTINGS,
      games: new Map([[70_000, GAME]]),
      wholeBytes: bytes().length,
    });
  });

  test.each([
    ['of another kind', Buffer.from('h8 i9 j10'), 'd: not a Tessera self-play file'],
    ['that is newer', bytes().fill(2, 4, 5), 'd: self-play data of version 2 needs a newer Tessera'],
    ['without its settings', bytes().subarray(0, 20), 'd: the self-play file is damaged'],
  ])('%s is refused by name', (_, content, message) => {
    expect(() => parseData(content, 'd')).toThrow(message);
  });
});
