import { expect, test } from 'vitest';
import { InputError } from '../../src/game/errors.js';
import { randomBelow, seededRandom } from '../../src/game/random.js';
import { readProof, writeProof } from '../../src/proof/json.js';
import { verifyProof } from '../../src/proof/verify.js';

const TEXT = `{"format":"tessera-proof","version":1,"rule":"freestyle","size":"15x15","setup":{"first":"b9 c9 d9 c5 d5","second":"a9","toMove":"first","captured":{"first":0,"second":0}},"moves":"e5 o15","attacks":[
{"id":0,"play":"e9","threats":[1],"replies":{"f9":2}},
{"id":1,"play":"f9"},
{"id":2,"play":"f5","threats":[3,4]},
{"id":3,"play":"b5"},
{"id":4,"play":"g5"}
]}
`;

test('a proof reads, holds and is written back as it was', () => {
  expect(verifyProof(readProof(TEXT))).toEqual({ valid: true, winner: 'first' });
  expect(writeProof(readProof(TEXT))).toBe(TEXT);
});

test.each([
  ['"version":1', '"version":3', 'a proof of version 3 needs a newer Tessera'],
  ['tessera-proof', 'other', 'not a proof file'],
  ['\n]}', '', 'the proof is damaged or cut short'],
  ['[3,4]', '[3,0]', 'entry 3 of "attacks": no later attack has the id 0'],
  ['"id":3', '"id":4', 'two attacks have the id 4'],
  ['"b5"', '"z5"', 'entry 4 of "attacks": z5: the point is off the 15x15 board'],
  ['"b5"', '""', 'a turn has one or two stones, not 0'],
  ['"rule":"freestyle",', '', 'rule: '],
])('%s changed to %s is refused by its cause', (from, to, message) => {
  expect(() => readProof(TEXT.replace(from, to))).toThrow(message);
});

test('a line past the limit is refused', () => {
  const attacks = Array.from({ length: 5000 }, (_, id) => ({
    id,
    play: 'a1',
    threats: id < 4999 ? [id + 1] : [],
  }));
  expect(() => readProof(JSON.stringify({ ...JSON.parse(TEXT), attacks }))).toThrow(
    'the limit of 1000 attacks',
  );
});

test('a damaged file gets a verdict or a clear error', () => {
  const random = seededRandom(1);
  const outcomes = new Set();
  for (let round = 0; round < 2000; round++) {
    const at = randomBelow(random, TEXT.length);
    const text =
      TEXT.slice(0, at) + TEXT[randomBelow(random, TEXT.length)] + TEXT.slice(at + randomBelow(random, 3));
    try {
      outcomes.add(verifyProof(readProof(text)).valid);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      outcomes.add('refused');
    }
  }
  expect(outcomes).toEqual(new Set([true, false, 'refused']));
});
