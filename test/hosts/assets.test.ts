import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeWeights, weightsNameFor } from '../../src/eval/weights.js';
import { FREESTYLE, parseRule, RENJU, RULES } from '../../src/game/rules.js';
import { frugalAssets, loadWeights } from '../../src/hosts/assets.js';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder } from '../support/cli.js';

test('weights that take turns in one buffer are each read whole, even after a bad file', async () => {
  const assets = frugalAssets();
  const folder = temporaryFolder();
  const isOwn = async (rule, path?: string) => {
    const encoded = (weights) => Buffer.from(encodeWeights({ ...weights, note: '' }));
    return encoded(await assets.weights(rule, path)).equals(encoded(loadWeights(rule)));
  };
  for (const note of ['a', 'ab'])
    writeFileSync(join(folder, note), encodeWeights({ ...loadWeights(FREESTYLE), note }));
  writeFileSync(join(folder, 'bad'), Buffer.alloc(100_000, 1));

  expect([await isOwn(RENJU), await isOwn(FREESTYLE), await isOwn(RENJU)]).toEqual([true, true, true]);
  expect([await isOwn(FREESTYLE, join(folder, 'a')), await isOwn(FREESTYLE, join(folder, 'ab'))]).toEqual([
    true,
    true,
  ]);
  await expect(assets.weights(FREESTYLE, join(folder, 'bad'))).rejects.toThrow('not a Tessera weights file');
  expect(await isOwn(FREESTYLE, join(folder, 'ab'))).toBe(true);
});

const shipped = (name: string) => packagePath('weights', `${name}.tnn`);

test.each([
  ['connect6', 'renju'],
  ['connect6', 'pente'],
  ['pente', 'freestyle'],
  ['pente', 'connect6'],
  ['renju', 'ninuki+points'],
  ['freestyle', 'connect6'],
])('the weights of %s are refused by name in %s', (name, rule) => {
  const load = () => loadWeights(parseRule(rule), shipped(name));
  expect(load).toThrow(`${name}.tnn: these weights are for `);
  expect(load).toThrow(`not for ${rule}`);
});

test('weights serve every rule of their own family', () => {
  for (const rule of RULES) expect(() => loadWeights(rule, shipped(weightsNameFor(rule)))).not.toThrow();
  expect(() => loadWeights(RENJU, shipped('freestyle'))).not.toThrow();
});
