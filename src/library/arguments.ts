/** Checks the options of callers whom no compiler has checked. */

import { InputError, OptionError } from '../game/errors.js';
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

export const ADDRESS: Check = [
  'a path or an address',
  (value) => value instanceof URL || (typeof value === 'string' && value !== ''),
];
/** Whatever reads the value says what is wrong with it. */
const ANY: Check = ['', () => true];

export type Checks = Readonly<Record<string, Check>>;

export const ENGINE_CHECKS: Checks = { threads: COUNT, hash: COUNT, weights: ADDRESS, book: FLAG };

export const JOB_CHECKS: Checks = {
  timeMs: TIME,
  depth: COUNT,
  nodes: COUNT,
  seed: SEED,
  signal: ['an AbortSignal', (value) => typeof (value as AbortSignal).addEventListener === 'function'],
  onStart: CALLBACK,
  onProgress: CALLBACK,
};

const CHOICE_CHECKS = {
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
} satisfies Checks;

/** Of the options that only some jobs have. */
export function checksOf(...names: (keyof typeof CHOICE_CHECKS)[]): Checks {
  return Object.fromEntries(names.map((name) => [name, CHOICE_CHECKS[name]]));
}

export const COORDS_CHECKS: Checks = { coords: oneOf('standard', 'go') };

const GAME_CHECKS: Checks = { rule: ANY, size: ANY, ...COORDS_CHECKS };

export const POSITION_CHECKS: Checks = { moves: ANY, setup: ANY, ...GAME_CHECKS };

export const SETUP_CHECKS: Checks = { first: ANY, second: ANY, toMove: ANY, captured: ANY, stonesLeft: ANY };

export const FILE_CHECKS: Checks = { ...GAME_CHECKS, game: COUNT, encoding: ofType('string', 'a name') };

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

/** Refuses the first name that `taker` does not know, and the first wrong value. Null counts as left out. */
export function checkOptions<Options extends object>(
  options: Options,
  checks: Checks,
  taker: string,
): Options {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new OptionError('options', 'give an object');
  const given = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  for (const [name, value] of given) {
    if (!Object.hasOwn(checks, name))
      throw new OptionError(name, `${taker} does not take it, only ${Object.keys(checks).join(', ')}`);
    if (!checks[name][1](value)) throw new OptionError(name, `give ${checks[name][0]}`);
  }
  return Object.fromEntries(given) as Options;
}

/** For a function that takes no options. A number passes, as `map` hands one to its callback. */
export function refuseOptions(options: unknown, taker: string): void {
  const [name] = typeof options === 'object' ? Object.keys(options ?? {}) : [];
  if (name)
    throw new OptionError(name, `${taker} takes no options; rule, size and coords go in the position`);
}

export function checkText(name: string, text: string): string {
  if (typeof text === 'string') return text;
  throw new InputError(`${name}: give a string`);
}
