/** Gives numbers from 0 up to but not including 1, like `Math.random`. */
export type Random = () => number;

/** The same seed gives the same numbers everywhere: a counter, scrambled by multiplies and shifts. */
export function seededRandom(seed: number): Random {
  let counter = scramble(seed ^ scramble(Math.floor(seed / 2 ** 32)));
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    return scramble(counter) / 2 ** 32;
  };
}

function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A seed for a run that need not be repeatable. */
export function freshSeed(): number {
  return randomBelow(Math.random, 2 ** 31);
}

export function randomBelow(random: Random, limit: number): number {
  return Math.floor(random() * limit);
}

export function pick<T>(random: Random, items: readonly T[]): T {
  return items[randomBelow(random, items.length)];
}

export function shuffled<T>(random: Random, items: readonly T[]): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = randomBelow(random, last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
