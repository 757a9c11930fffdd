/** Parsers for the values of flags. A value of the wrong form is wrong usage. */

import { InvalidArgumentError } from 'commander';

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

/** Timers cannot wait much longer. */
const MAX_DURATION_MS = 500 * UNIT_MS.h;

/** `500ms`, `5s`, `2m` or `1h`, in milliseconds. A bare number could mean any of them, unless it is 0. */
export function parseDuration(text: string): number {
  if (text.trim() === '0') return 0;
  const [, amount, unit] = /^(\d+\.?\d*|\.\d+)\s*(ms|s|m|min|h)$/.exec(text.trim().toLowerCase()) ?? [];
  if (!amount) throw new InvalidArgumentError('Give a time with its unit, such as 500ms, 5s or 2m.');
  const ms = Math.round(Number(amount) * UNIT_MS[unit]);
  if (ms > MAX_DURATION_MS) throw new InvalidArgumentError('The longest time is 500h.');
  return ms;
}

/** As `parseDuration`, or `inf` for no limit. */
export function parseTimeLimit(text: string): number {
  return /^inf(inite|inity)?$/i.test(text.trim()) ? Infinity : parseDuration(text);
}

/** For a flag of points that may be given more than once. */
export function joined(text: string, earlier = ''): string {
  return `${earlier} ${text}`;
}

/** A parser of whole numbers within bounds, as in `.option('--lines <n>', '…', wholeNumber(1))`. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text.replaceAll('_', ''));
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** A parser of one of a few words, in any letter case. */
export function oneOf<Word extends string>(...words: Word[]): (text: string) => Word {
  return (text) => {
    const word = words.find((known) => known === text.trim().toLowerCase());
    if (word === undefined) throw new InvalidArgumentError(`Give one of ${words.join(', ')}.`);
    return word;
  };
}

/** `A,B`: a count for the first side, then one for the second. */
export function parseCounts(text: string): { first: number; second: number } {
  const [, first, second] = /^(\d{1,4})\s*[,:;\s-]\s*(\d{1,4})$/.exec(text.trim()) ?? [];
  if (!first)
    throw new InvalidArgumentError("Give two numbers, the first side's and the second's, such as 4,2.");
  return { first: Number(first), second: Number(second) };
}
