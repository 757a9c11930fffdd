import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { Evaluator, policyOfRank } from '../../src/eval/evaluator.js';
import { blocksIn } from '../../src/eval/weights.js';
import { Game } from '../../src/game/game.js';
import { parseRule } from '../../src/game/rules.js';
import { loadKernels, loadWeights, readWeights } from '../../src/hosts/assets.js';
import { ACTIVATION_UNIT, POLICY_UNIT } from '../../src/kernels/shape.js';
import { encodeGame, encodeStart, readData } from '../../src/training/data-file.js';
import { ExampleMaker } from '../../src/training/fitting/examples.js';
import { LossSums, Model } from '../../src/training/fitting/model.js';
import { train } from '../../src/training/fitting/train.js';
import { selfPlayGame } from '../../src/training/games/self-play.js';
import { Sparrer } from '../../src/training/games/sparrer.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';
import { QUICK, SETTINGS } from './support.js';

const board = new Board(loadKernels());
const sparrer = new Sparrer(loadKernels(), 2 ** 16);
const WIDEST = { channels: 32, reach: 2, segment: 7 };

function playedGame(rule, seed) {
  sparrer.enter(loadWeights(rule));
  return selfPlayGame(sparrer, rule, rule.size, 300, seed);
}

function examplesOf(rule, game) {
  const maker = new ExampleMaker(board, 0.7);
  maker.add(Game.start(rule).snapshot(), game);
  return maker.examples;
}

function lossOf(model, examples, isLearning = false) {
  const sums = new LossSums();
  for (const example of examples) model.study(example, sums, isLearning);
  return sums;
}

test('training from nothing lowers the loss, is repeatable, and writes weights that carry their recipe', async () => {
  const folder = temporaryFolder();
  const run = (args) => tesseraJson(args, { cwd: folder });
  await run(['selfplay', 'a.tsp', '--games', '150', '--weights', 'starter', ...QUICK]);
  const { curve } = await run(['train', 'a.tsp', '--epochs', '5', '--out', 'one.tnn']);
  await run(['train', 'a.tsp', '--epochs', '5', '--out', 'two.tnn']);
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
  expect(resumed.weights.values.join()).toBe(whole.weights.values.join());
  expect(existsSync(checkpoint)).toBe(false);
});

test.each(['renju', 'pente', 'connect6'])("in %s the trainer's network is the one that plays", (name) => {
  const rule = parseRule(name);
  const start = loadWeights(rule);
  const game = playedGame(rule, 3);
  const modelOf = (weights) => {
    const model = new Model(loadKernels(), {
      shape: WIDEST,
      blocks: blocksIn(start),
      start: weights,
      seed: 1,
    });
    model.use();
    return model;
  };
  // A few steps in the widest shape give every part some weights.
  const trained = modelOf(start);
  for (let step = 0; step < 5; step++) {
    lossOf(trained, examplesOf(rule, game), true);
    trained.step(0.01);
  }
  const rounded = { ...start, shape: WIDEST, values: trained.integers() };
  const model = modelOf(rounded);
  expect(model.integers().filter((value, at) => value !== rounded.values[at])).toHaveLength(0);

  const evaluator = new Evaluator(board);
  evaluator.use(rounded);
  const [example] = examplesOf(rule, { ...game, steps: game.steps.slice(0, 1) });
  board.undo();
  board.verdict();
  evaluator.rankMoves();
  lossOf(trained, [example]);
  lossOf(model, [example]);
  // Adam's first steps move weights alike, so their roundings add up, to about 0.1.
  for (const output of ['logit', 'glanced', 'volatility'])
    expect(Math.abs(trained.value[output] - model.value[output])).toBeLessThan(0.15);
  expect(Math.abs(trained.policy.logits[0] - model.policy.logits[0])).toBeLessThan(0.15);
  expect(model.value.logit).toBeCloseTo(board.kernels.evaluate() / ACTIVATION_UNIT, 1);
  expect(model.value.glanced).toBeCloseTo(board.kernels.glance() / ACTIVATION_UNIT, 1);
  expect(model.value.volatility).toBeCloseTo(evaluator.volatility() / ACTIVATION_UNIT, 1);
  const policy = policyOfRank(evaluator.rankOf(game.steps[0].best)) / POLICY_UNIT;
  expect(Math.abs(model.policy.logits[0] - policy)).toBeLessThan(0.15);
});

test('a network learns one game by heart', () => {
  const rule = parseRule('pente');
  const examples = examplesOf(rule, playedGame(rule, 4));
  const model = new Model(loadKernels(), { shape: WIDEST, blocks: 1, seed: 1 });
  model.use();
  const before = lossOf(model, examples);
  for (let step = 0; step < 60; step++) {
    lossOf(model, examples, true);
    model.step(0.01);
  }
  const after = lossOf(model, examples);
  expect(after.policy).toBeLessThan(before.policy / 10);
  expect(after.value).toBeLessThan(before.value);
});
