import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Evaluator, policyOfRank } from '../../src/eval/evaluator.js';
import { encodeWeights, fingerprintOf } from '../../src/eval/weights.js';
import { seededRandom } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { loadKernels, loadWeights, readWeights } from '../../src/hosts/assets.js';
import { packagePath } from '../../src/hosts/paths.js';
import { ACTIVATION_UNIT, POLICY_UNIT } from '../../src/kernels/shape.js';
import { encodeGame, encodeStart, positionsIn, readData } from '../../src/training/data-file.js';
import { learn } from '../../src/training/fitting/learner.js';
import { LossSums, Model } from '../../src/training/fitting/model.js';
import { settingsFor } from '../../src/training/fitting/settings.js';
import { train } from '../../src/training/fitting/train.js';
import { RINGED, randomWeights, WIDEST } from '../network/support.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { board, examplesOf, playedGame } from './examples.js';
import { SETTINGS, UNBRANCHED } from './support.js';

function lossOf(model, examples, isLearning = false) {
  const sums = new LossSums();
  for (const example of examples) model[isLearning ? 'learn' : 'measure'](example, sums);
  return sums;
}

test('training from nothing lowers the loss, is repeatable, and writes weights that carry their recipe', async () => {
  const folder = temporaryFolder();
  const run = (args) => tesseraJson(args, { cwd: folder });
  await run(['selfplay', 'a.tsp', '--games', '150', '--weights', 'starter', ...UNBRANCHED]);
  const { curve } = await run(['train', 'a.tsp', '--epochs', '5', '--out', 'one.tnn']);
  await run(['train', 'a.tsp', '--epochs', '5', '--out', 'two.tnn']);
  expect(curve.at(-1).training.value).toBeLessThan(curve[0].training.value);
  expect(curve.at(-1).heldOut.policy).toBeLessThan(curve[0].heldOut.policy);
  const [one, two] = ['one.tnn', 'two.tnn'].map((name) => readWeights(join(folder, name)));
  expect(fingerprintOf(one)).toBe(fingerprintOf(two));
  expect(one.note).toContain(
    'tessera selfplay a.tsp --games 150 --rule freestyle --size 15x15 --nodes 200 --branch-nodes 0',
  );

  writeFileSync(join(folder, 'copy.tsp'), readFileSync(join(folder, 'a.tsp')));
  const twice = await tessera(['train', 'a.tsp', 'copy.tsp', '--out', 'three.tnn'], { cwd: folder });
  expect(twice.stderr).toContain('a.tsp and copy.tsp hold the same game');

  writeFileSync(join(folder, 'b.tsp'), readFileSync(join(folder, 'a.tsp')).fill(0xee, 300, 304));
  const damaged = await tessera(['train', 'b.tsp', '--out', 'three.tnn'], { cwd: folder });
  expect(damaged.stderr).toContain('b.tsp: the self-play file is damaged');
  expect(existsSync(join(folder, 'three.tnn'))).toBe(false);
});

function smallTraining() {
  const [path, checkpoint] = ['a.tsp', 'checkpoint'].map((name) => join(temporaryFolder(), name));
  const games = [0, 1, 2, 3].map((number) => encodeGame(number, playedGame(parseRule('freestyle'), number)));
  writeFileSync(path, Buffer.concat([encodeStart(SETTINGS), ...games]));
  const settings = {
    shape: { channels: 16, reach: 1, segment: 7 },
    epochs: 3,
    rate: 0.01,
    hindsight: 0.7,
    seed: 1,
    threads: 1,
  };
  return { files: [readData(path)], settings, checkpoint };
}

test('by default a few games leave good weights as they were, and the loss before training is given', async () => {
  const { files, checkpoint } = smallTraining();
  const rule = parseRule('freestyle');
  const weights = loadWeights(rule);
  const choices = { epochs: 6, hindsight: 0.7, seed: 1, threads: 1 };
  const settings = settingsFor(choices, weights, positionsIn(files));
  const trained = await train({ files, settings, from: { path: 'w.tnn', weights }, checkpoint });
  const [before, after] = [weights, trained.weights].map((start) => {
    const model = new Model(loadKernels(), { shape: start.shape, blocks: 1, start, seed: 1 });
    return examplesOf(rule, playedGame(rule, 9)).map((example) => model.forward(example).value.values[0]);
  });
  expect(Math.max(...after.map((logit, index) => Math.abs(logit - before[index])))).toBeLessThan(0.1);
  expect(trained.before.policy).toBeCloseTo(trained.curve[5].heldOut.policy, 1);
  expect(settingsFor(choices, undefined, 100).rate).toBe(0.01);
});

test('a learner that is stopped ends as an unbroken one does, and its next lesson goes on from its floats', async () => {
  const { files, settings, checkpoint } = smallTraining();
  const start = loadWeights(parseRule('freestyle'));
  const lessonIn = async (path, lesson, stopsAt = -1) => {
    const stop = new AbortController();
    const blocks = await learn({
      ...{ path, releasedPath: `${path}.old`, lesson, files, newGames: 3, settings, champion: 0 },
      weightsPath: () => packagePath('weights', 'freestyle.tnn'),
      signal: stop.signal,
      onProgress: (rounds) => rounds === stopsAt && stop.abort(),
    });
    return blocks && fingerprintOf({ ...start, blocks });
  };
  const whole = await lessonIn(checkpoint, 1);
  expect(await lessonIn(`${checkpoint}2`, 1, 1)).toBeUndefined();
  expect(await lessonIn(`${checkpoint}2`, 1)).toBe(whole);
  expect(await lessonIn(checkpoint, 2)).not.toBe(whole);
});

test('training that diverges says so, and a lower rate can follow it', async () => {
  const training = smallTraining();
  const settings = { ...training.settings, rate: 1e30 };
  await expect(train({ ...training, settings })).rejects.toThrow('the training has diverged');
  expect((await train(training)).curve).toHaveLength(3);
});

test('training that is stopped goes on from its checkpoint, and ends as an unbroken run does', async () => {
  const training = smallTraining();
  const { settings, checkpoint } = training;
  const whole = await train(training);

  const stop = new AbortController();
  expect(await train({ ...training, signal: stop.signal, onEpoch: () => stop.abort() })).toBeUndefined();
  await expect(train({ ...training, settings: { ...settings, seed: 2 } })).rejects.toThrow(
    'other data or settings',
  );
  const epochs = [];
  const resumed = await train({ ...training, onEpoch: ({ epoch }) => epochs.push(epoch) });
  expect(epochs).toEqual([2, 3]);
  expect(resumed.curve).toEqual(whole.curve);
  expect(fingerprintOf(resumed.weights)).toBe(fingerprintOf(whole.weights));
  expect(existsSync(checkpoint)).toBe(false);
});

test.each(['renju', 'pente', 'connect6'])("in %s the trainer's network is the one that plays", (name) => {
  const rule = parseRule(name);
  const start = loadWeights(rule);
  const game = playedGame(rule, 3);
  const modelOf = (weights) =>
    new Model(loadKernels(), { shape: WIDEST, blocks: start.blocks.length, start: weights, seed: 1 });
  // A few steps in the widest shape give every part some weights.
  const trained = modelOf(start);
  for (let step = 0; step < 5; step++) {
    lossOf(trained, examplesOf(rule, game, WIDEST), true);
    trained.step(0.01);
  }
  const rounded = { ...start, shape: WIDEST, blocks: trained.integers() };
  const model = modelOf(rounded);
  expect(fingerprintOf({ ...rounded, blocks: model.integers() })).toBe(fingerprintOf(rounded));

  const evaluator = new Evaluator(board);
  evaluator.use(rounded);
  const [example] = examplesOf(rule, { ...game, steps: game.steps.slice(0, 1) }, WIDEST);
  board.undo();
  board.tacticalScore();
  evaluator.rankMoves();
  const [unrounded, floats] = [trained, model].map((each) => each.forward(example));
  // Adam's first steps move weights alike, so their roundings add up, to about 0.1.
  for (const output of Object.keys(floats))
    expect(Math.abs(unrounded[output].values[0] - floats[output].values[0])).toBeLessThan(0.15);
  expect(floats.value.values[0]).toBeCloseTo(board.kernels.evaluate() / ACTIVATION_UNIT, 1);
  expect(floats.glance.values[0]).toBeCloseTo(board.kernels.glance() / ACTIVATION_UNIT, 1);
  expect(floats.volatility.values[0]).toBeCloseTo(evaluator.volatility() / ACTIVATION_UNIT, 1);
  expect(floats.draw.values[0]).toBeCloseTo(board.kernels.draw() / ACTIVATION_UNIT, 1);
  const policy = policyOfRank(evaluator.rankOf(game.steps[0].best)) / POLICY_UNIT;
  expect(Math.abs(floats.policy.values[0] - policy)).toBeLessThan(0.15);
});

test('only the tensors that are named learn', () => {
  const rule = parseRule('freestyle');
  const start = loadWeights(rule);
  const model = new Model(loadKernels(), {
    shape: start.shape,
    blocks: 1,
    start,
    only: ['draw', 'queries'],
    seed: 1,
  });
  const [before] = model.integers();
  lossOf(model, examplesOf(rule, playedGame(rule, 5)), true);
  model.step(0.01);
  const [after] = model.integers();
  const changed = Object.keys(before).filter((name) =>
    before[name].some((value, at) => value !== after[name][at]),
  );
  expect(changed.sort()).toEqual(['draw', 'queries']);
});

test.each([
  ['more channels', loadWeights(parseRule('pente')), 0],
  // Rays add the same terms as rings in another order, which rounds otherwise.
  ['rays and long segments', randomWeights(seededRandom(2), 1, RINGED), 5e-5],
])('a shape with %s starts with the outputs of the weights that it goes on from', (_, start, tolerance) => {
  const rule = parseRule('pente');
  const game = playedGame(rule, 5);
  const [same, wider] = [start.shape, WIDEST].map((shape) => {
    const model = new Model(loadKernels(), { shape, blocks: 1, start, seed: 1 });
    return examplesOf(rule, game, shape).flatMap((example) =>
      Object.values(model.forward(example)).map(({ values }) => values[0]),
    );
  });
  expect(new Set(same).size).toBeGreaterThan(20);
  expect(wider).toHaveLength(same.length);
  expect(Math.max(...same.map((output, at) => Math.abs(output - wider[at])))).toBeLessThanOrEqual(tolerance);
});

test('a network learns one game by heart', () => {
  const rule = parseRule('pente');
  const examples = examplesOf(rule, playedGame(rule, 4), WIDEST).map((example) => ({
    ...example,
    shares: [1],
  }));
  const model = new Model(loadKernels(), { shape: WIDEST, blocks: 1, seed: 1 });
  const before = lossOf(model, examples);
  for (let step = 0; step < 60; step++) {
    lossOf(model, examples, true);
    model.step(0.01);
  }
  const after = lossOf(model, examples);
  expect(after.policy).toBeLessThan(before.policy / 10);
  expect(after.value).toBeLessThan(before.value);
});

test("links from another rule's weights leave the outputs as they were, and the recipe names their file", async () => {
  const folder = temporaryFolder();
  const { files } = smallTraining();
  const plain = randomWeights(seededRandom(3), 1, { channels: 16, reach: 1, segment: 7 });
  const { linkFeatures, relays, forcingHidden, forcingQueries, ...tensors } = plain.blocks[0];
  const linked = randomWeights(seededRandom(4), 1, WIDEST);
  writeFileSync(join(folder, 'plain.tnn'), encodeWeights({ ...plain, blocks: [tensors] }));
  writeFileSync(join(folder, 'linked.tnn'), encodeWeights(linked));
  const args = (out, from, ...rest) => [
    'train',
    files[0].path,
    '--epochs',
    '1',
    '--only',
    'draw',
    '--out',
    out,
    '--from',
    from,
    ...rest,
  ];

  const without = await tesseraJson(args('a.tnn', 'plain.tnn'), { cwd: folder });
  const added = await tesseraJson(args('b.tnn', 'plain.tnn', '--links-from', 'linked.tnn'), { cwd: folder });
  expect(added.before).toEqual(without.before);
  const { blocks, note } = readWeights(join(folder, 'b.tnn'));
  expect(blocks[0].relays).toEqual(linked.blocks[0].relays);
  expect(note).toMatch(/--from plain.tnn --links-from linked.tnn .* --links /);

  for (const [from, links, cause] of [
    ['plain.tnn', 'a.tnn', 'a.tnn has no links'],
    ['b.tnn', 'linked.tnn', 'b.tnn has links of its own'],
  ])
    expect((await tessera(args('c.tnn', from, '--links-from', links), { cwd: folder })).stderr).toContain(
      cause,
    );
});
