/** Checks the options of callers whom no compiler has checked. */

import { InputError } from '../game/errors.js';
import { SIDES } from '../game/sides.js';
import { MAX_LEVEL } from '../play/levels.js';
import { SOLVE_MODES } from '../solver/types.js';

type Check = readonly [wanted: string, holds: (value: unknown) => boolean];

const isWhole = (value: unknown, least: number): boolean => Number.isInteger(value) && Number(value) >= least;
const isTotal = (value: unknown): boolean => isWhole(value, 0);

const ofType = (type: string, wanted: string): Check => [wanted, (value) => typeof value === type];
const oneOf = (...choices: readonly unknown[]): Check => [
  `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}`,
  (value) => choices.includes(value),
];
const pairOf = (wanted: string, holds: Check[1]): Check => [
  wanted,
  (value) => Array.isArray(value) && value.length === 2 && value.every(holds),
];

const COUNT: Check = ['a whole number of 1 or more', (value) => isWhole(value, 1)];
const TIME: Check = ['a number of 0 or more', (value) => typeof value === 'number' && value >= 0];
const CLOCK: Check = [TIME[0], (value) => Number.isFinite(value) && TIME[1](value)];
const SEED: Check = ['a number', Number.isFinite];
const LEVEL: Check = [
  `a whole number from 1 to ${MAX_LEVEL}`,
  (value) => isWhole(value, 1) && Number(value) <= MAX_LEVEL,
];
const FLAG: Check = ['true or false', oneOf(true, false, 0, 1)[1]];
const CALLBACK = ofType('function', 'a function');
const POINTS: Check = [
  'a list of points, or one string',
  (value) => typeof value === 'string' || Array.isArray(value),
];

type Checks = Readonly<Record<string, Check>>;

export const ENGINE_CHECKS: Checks = {
  threads: COUNT,
  hash: COUNT,
  weights: ofType('string', 'the path of a weights file'),
  book: FLAG,
};

export const JOB_CHECKS: Checks = {
  timeMs: TIME,
  depth: COUNT,
  nodes: COUNT,
  seed: SEED,
  signal: ['an AbortSignal', (value) => typeof (value as AbortSignal).addEventListener === 'function'],
  onStart: CALLBACK,
  onProgress: CALLBACK,
  level: LEVEL,
  lines: COUNT,
  only: POINTS,
  exclude: POINTS,
  standing: [
    'the totals as { first, second }',
    (value) => SIDES.every((side) => isTotal(Object(value)[side])),
  ],
  balance: ['1 or 2', (value) => !value || value === 1 || value === 2],
  offers: COUNT,
  distinct: FLAG,
  mode: oneOf(...SOLVE_MODES),
  threat: FLAG,
  defend: FLAG,
  proof: FLAG,
  from: COUNT,
  openingStones: ['a whole number of 0 or more', isTotal],
};

export const POSITION_CHECKS: Checks = { coords: oneOf('standard', 'go') };

export const FILE_CHECKS: Checks = { ...POSITION_CHECKS, game: COUNT, encoding: ofType('string', 'a name') };

export const LIVE_GAME_CHECKS: Checks = {
  seats: pairOf("two of 'person' and 'engine'", (seat) => seat === 'person' || seat === 'engine'),
  level: LEVEL,
  seed: SEED,
  opener: oneOf(0, 1),
  totals: pairOf('two whole numbers of 0 or more', isTotal),
  turnMs: CLOCK,
  gameMs: CLOCK,
  incrementMs: CLOCK,
};

/** Throws an `InputError` that names the first wrong value. Null counts as left out, and unknown names pass. */
export function checkOptions<Options extends object>(options: Options, checks: Checks): Options {
  if (typeof options !== 'object' || options === null) throw new InputError('options: give an object');
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of given) {
    if (Object.hasOwn(checks, name) && !checks[name][1](value))
      throw new InputError(`${name}: give ${checks[name][0]}`);
  }
  return Object.fromEntries(given) as Options;
}

export function checkText(name: string, text: string): string {
  if (typeof text === 'string') return text;
  throw new InputError(`${name}: give a string`);
}
