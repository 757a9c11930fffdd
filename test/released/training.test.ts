import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { encodeWeights, parseWeights } from '../../src/eval/weights.js';
import { loadKernels, readWeights } from '../../src/hosts/assets.js';
import { packagePath } from '../../src/hosts/paths.js';
import { Model } from '../../src/training/fitting/model.js';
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
