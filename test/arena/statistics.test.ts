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

/** Of `trials` tests, the share that accepts `verdict`. `nextPair` gives a pair's score in half points. */
function shareAccepting(verdict: string, bounds: typeof BOUNDS, trials: number, nextPair: () => number) {
  const verdicts = Array.from({ length: trials }, () => {
    const counts = [0, 0, 0, 0, 0];
    for (;;) {
      counts[nextPair()]++;
      const { accepted } = sprt(counts, bounds);
      if (accepted) return accepted;
    }
  });
  return verdicts.filter((each) => each === verdict).length / trials;
}

test.each([
  [0, 'H1'],
  [40, 'H0'],
])('at a true gain of %i Elo, the SPRT wrongly accepts %s about 5 times in 100', (elo, wrong) => {
  const random = seededRandom(2);
  const errors = shareAccepting(wrong, BOUNDS, 1000, () => pentanomial([pairAt(elo, random)]).indexOf(1));

  expect(errors).toBeGreaterThan(0.02);
  expect(errors).toBeLessThan(0.075);
});

test.each([
  [0, 'H1'],
  [20, 'H0'],
])('when nine pairs in ten are split, a gain of %i Elo still gets %s about 5 times in 100', (elo, wrong) => {
  const random = seededRandom(3);
  const won = expectedScore(elo) - 0.45;
  const errors = shareAccepting(wrong, { ...BOUNDS, elo1: 20 }, 1000, () => {
    const draw = random();
    return draw < won ? 4 : draw < 0.1 ? 0 : 2;
  });

  expect(Math.abs(errors - 0.05)).toBeLessThanOrEqual(0.02);
});

test('ten won pairs are weak evidence, and no pairs are none', () => {
  const bounds = { ...BOUNDS, elo1: 20 };

  expect(sprt([0, 0, 0, 0, 10], bounds).llr).toBeCloseTo(0.56, 2);
  expect(sprt([0, 0, 0, 0, 0], bounds).llr).toBe(0);
});

test('with only won and lost pairs, the ratio is that of two coins', () => {
  const chance = expectedScore(BOUNDS.elo1);

  expect(sprt([30, 0, 0, 0, 50], BOUNDS).llr).toBeCloseTo(
    50 * Math.log(2 * chance) + 30 * Math.log(2 * (1 - chance)),
  );
});
