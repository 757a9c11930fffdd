import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { ROW_CODES } from '../../src/kernels/patterns.js';
import { specOf, tensorsIn } from '../../src/network/tensors.js';
import {
  crossEntropy,
  crossEntropyGradient,
  policyLoss,
  volatilityGradient,
} from '../../src/training/fitting/losses.js';
import { Model } from '../../src/training/fitting/model.js';
import { RINGED, WIDEST } from '../network/support.js';
import { examplesOf, playedGame } from './examples.js';

const differenceOf = (loss, step = 1e-3) => (loss(step) - loss(-step)) / (2 * step);

/** Every weight is noise, of a size that leaves some units dead and few at their ceilings. */
function noisyModel(random, shape) {
  const model = new Model(loadKernels(), { shape, blocks: 2, seed: 1, leak: 0 });
  for (const block of model.blocks) {
    for (const [name, matrices] of block.tensors) {
      const spread = name === 'embedding' ? 0.03 : specOf(name).sharing ? 0.1 : 0.25;
      for (const { values } of matrices)
        for (let at = 0; at < values.length; at++) values[at] = (2 * random() - 1) * spread;
    }
  }
  return model;
}

describe.each([
  ['renju', RINGED],
  ['renju', WIDEST],
  ['pente', WIDEST],
  ['connect6', RINGED],
])('in %s with %o', (name, shape) => {
  test("each output's gradient by each tensor is its finite difference", () => {
    const rule = parseRule(name);
    const random = seededRandom(2);
    const model = noisyModel(random, shape);
    const examples = examplesOf(rule, playedGame(rule, 1), shape)
      .filter(({ forcingNumbers, farNumbers }) => forcingNumbers.some(Boolean) && farNumbers.some(Boolean))
      .slice(0, 4);
    const checked = new Set();

    for (const output of Object.keys(model.forward(examples[0]))) {
      const weights = examples.map(({ places }) =>
        Array.from({ length: output === 'policy' ? places.length : 1 }, () => random() - 0.5),
      );
      const total = () =>
        examples.reduce((sum, example, index) => {
          const { values } = model.forward(example)[output];
          return weights[index].reduce((before, weight, at) => before + weight * values[at], sum);
        }, 0);
      examples.forEach((example, index) => {
        const outputs = model.forward(example);
        outputs.policy.gradient.fill(0);
        outputs[output].gradient.set(weights[index]);
        model.backward();
      });

      for (const [tensor, matrices] of model.blocks.flatMap((block) => [...block.tensors])) {
        for (const { values, gradient } of matrices) {
          const start = values.slice();
          // Mostly along the gradient, which keeps the difference far above rounding; the noise finds what it lacks.
          const size = gradient.reduce((most, each) => Math.max(most, Math.abs(each)), 0) || 1;
          const direction = gradient.map((each) => each / size + 0.1 * (random() - 0.5));
          const stated = gradient.reduce((sum, each, at) => sum + each * direction[at], 0);
          const totalAt = (distance) => {
            for (let at = 0; at < values.length; at++) values[at] = start[at] + distance * direction[at];
            return total();
          };
          const here = totalAt(0);
          // A unit's kink may lie within a step, but seldom on both sides and at both lengths.
          const slopes = [1e-3, 2e-4].flatMap((length) => {
            const step = length / Math.max(Math.abs(stated), 1);
            const [behind, ahead] = [-step, step].map(totalAt);
            return [here - behind, (ahead - behind) / 2, ahead - here].map((difference) => difference / step);
          });
          const error = Math.min(...slopes.map((slope) => Math.abs(slope - stated)));
          values.set(start);
          gradient.fill(0);
          expect(error, `${output} by ${tensor}`).toBeLessThanOrEqual(0.03 * Math.abs(stated) + 0.002);
          if (Math.abs(stated) > 0.05) checked.add(tensor);
        }
      }
    }
    expect([...checked].sort()).toEqual(tensorsIn(shape).sort());
  });
});

test("a row's gradient reaches the rows that share its factors, and no others", () => {
  const model = new Model(loadKernels(), { shape: WIDEST, blocks: 1, seed: 1 });
  const scores = model.blocks[0].table('codeScores');
  const { columns } = specOf('codeScores');
  scores.gradient[100 * columns] = 1;
  scores.step(0.1);
  const [own, alike, unlike] = [100, 101, ROW_CODES + 100].map((code) => scores.values[code * columns]);
  expect(own).toBeLessThan(alike);
  expect(alike).toBeLessThan(0);
  expect(unlike).toBe(0);
});

test("each loss's gradient is its finite difference", () => {
  expect(crossEntropyGradient(-0.8, 0.6)).toBeCloseTo(
    differenceOf((step) => crossEntropy(step - 0.8, 0.6)),
    4,
  );
  expect(volatilityGradient(0.3, 2)).toBeCloseTo(
    differenceOf((step) => 0.3 + step + 2 / Math.exp(0.3 + step)),
    4,
  );

  const logits = [0.5, -1, 2, 0];
  const lossAt = (some, gradient = []) => policyLoss(some, some.length, [0.7, 0.3], gradient, 1);
  const gradient = [];
  lossAt(logits, gradient);
  for (const move of logits.keys())
    expect(gradient[move]).toBeCloseTo(
      differenceOf((step) => lossAt(logits.with(move, logits[move] + step))),
      4,
    );
});
