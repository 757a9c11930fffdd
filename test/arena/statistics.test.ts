import { expect, test } from 'vitest';
import { expectedScore, pentanomial, rate, sprt } from '../../src/arena/statistics.js';
import { seededRandom } from '../../src/game/random.js';

const BOUNDS = { elo0: 0, elo1: 40, alpha: 0.05, beta: 0.05 };

function pairAt(elo: number, random: () => number) {
  return [0, 1].map(() => Number(random() < expectedScore(elo)));
}

test('a score of 75% is 191 Elo', () => {
  const pairs = [
    [1, 1],
    [1, 0],
  ];

  expect(rate(pairs).elo).toBeCloseTo(190.85, 1);
  expect(pentanomial([...pairs, [0.5, 1], [1]])).toEqual([0, 0, 1, 1, 1]);
});

test('a clean sweep has a finite rating and an honest error', () => {
  const { elo, eloError } = rate([[1, 1]]);

  expect(elo).toBeLessThan(eloError);
  expect(eloError).toBeLessThan(Infinity);
});

test('the interval holds the true rating about 95 times in 100', () => {
  const random = seededRandom(1);
  const ratings = Array.from({ length: 1000 }, () =>
    rate(Array.from({ length: 100 }, () => pairAt(80, random))),
  );
  const held = ratings.filter(({ elo, eloError }) => Math.abs(elo - 80) <= eloError).length;

  expect(held).toBeGreaterThan(930);
  expect(held).toBeLessThan(975);
});

test.each([
  [0, 'H1'],
  [40, 'H0'],
])('at a true gain of %i Elo, the SPRT wrongly accepts %s about 5 times in 100', (elo, wrong) => {
  const random = seededRandom(2);
  const verdicts = Array.from({ length: 1000 }, () => {
    const counts = [0, 0, 0, 0, 0];
    while (!sprt(counts, BOUNDS).accepted) counts[pentanomial([pairAt(elo, random)]).indexOf(1)]++;
    return sprt(counts, BOUNDS).accepted;
  });
  const errors = verdicts.filter((verdict) => verdict === wrong).length;

  expect(errors).toBeGreaterThan(20);
  expect(errors).toBeLessThan(75);
});
