/** The value of `--engine`: settings as `key=value` words, then the command, much as a shell takes variables. */

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InvalidArgumentError } from 'commander';
import splitCommand from 'string-argv';
import type { Entrant, PlayerSettings, Program } from '../../arena/players/settings.js';
import { UsageError } from '../common/program.js';
import { oneOf, parseDuration, wholeNumber } from '../common/values.js';

type Limits = Omit<PlayerSettings, 'name' | 'info' | 'toleranceMs'>;

export interface EngineSpec {
  readonly name?: string;
  readonly limits: Limits;
  readonly program: Omit<Program, 'info'>;
  readonly info: Readonly<Record<string, string>>;
}

const DEFAULT_TURN_MS = 1000;
const DEFAULT_STARTUP_MS = 10_000;

const SETTING = /^([\w.-]+)=(.*)$/;
const NUMBER = /^-?\d+(\.\d+)?$/;
const LAUNCHER = /^(-.*|node|npx|tsx|wine(64)?|python3?|java|(ba)?sh|env|nice)$/;

const LIMITS: Readonly<Record<string, (value: string) => Limits>> = {
  time: (value) => ({ turnMs: parseDuration(value) }),
  'game-time': (value) => ({ gameMs: parseDuration(value) }),
  increment: (value) => ({ incrementMs: parseDuration(value) }),
  nodes: (value) => ({ nodes: wholeNumber(1)(value) }),
  depth: (value) => ({ depth: wholeNumber(1)(value) }),
  threads: (value) => ({ threads: wholeNumber(1)(value) }),
  hash: (value) => ({ hashMb: wholeNumber(1)(value) }),
  memory: (value) => ({ memoryMb: wholeNumber(1)(value) }),
};

const LAUNCH: Readonly<Record<string, (value: string) => Partial<Program>>> = {
  protocol: (value) => ({ protocol: oneOf('gomocup', 'connectmore')(value) }),
  dir: (directory) => ({ directory }),
  startup: (value) => ({ startupMs: parseDuration(value) }),
};

export const ENGINE_KEYS = ['name', ...Object.keys(LIMITS), ...Object.keys(LAUNCH), 'info.KEY'].join(', ');

/** For `.option()`: adds one more engine to those given so far. */
export function collectEngine(text: string, earlier: readonly EngineSpec[] = []): EngineSpec[] {
  const words = wordsOf(text);
  const commandAt = words.findIndex((word) => !SETTING.test(word));
  if (commandAt < 0) throw new InvalidArgumentError('Give the command after the settings.');
  const argv = words.slice(commandAt);
  const program = { argv, environment: {}, protocol: 'gomocup', startupMs: DEFAULT_STARTUP_MS } as const;
  return [...earlier, words.slice(0, commandAt).reduce(withSetting, { limits: {}, program, info: {} })];
}

/** For `.option()`: adds one more `KEY=VALUE`. */
export function collectInfo(text: string, earlier: EngineSpec['info'] = {}): EngineSpec['info'] {
  const [, key, value] = /^(\w+)=(\P{Cc}+)$/u.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('An INFO key needs a value, as in book=0.');
  return { ...earlier, [key]: value };
}

/** Names the engines, and fills in from `common` whatever one does not set itself. */
export function entrantsOf(
  specs: readonly EngineSpec[],
  common: Omit<PlayerSettings, 'name'> = { info: {}, toleranceMs: 0 },
): Entrant[] {
  const names = namesOf(specs);
  return specs.map(({ limits, program, info }, index) => {
    const entries = Object.entries({ ...common.info, ...info });
    const numbers = Object.fromEntries(entries.filter(([, value]) => NUMBER.test(value)));
    const texts = Object.fromEntries(entries.filter(([key]) => !(key in numbers)));
    const given = { name: names[index], ...common, ...limits, info: numbers };
    // As in the protocol, a game time of 0 is no limit.
    const settings = { ...given, gameMs: given.gameMs || undefined };
    const isLimited = settings.gameMs || settings.nodes || settings.depth || program.protocol !== 'gomocup';
    if (!isLimited) settings.turnMs ??= DEFAULT_TURN_MS;
    return { settings, program: { ...program, info: texts } };
  });
}

/** Backslashes are left alone, for the sake of Windows paths. */
function wordsOf(text: string): string[] {
  if (/\p{Cc}/u.test(text.replaceAll('\t', ' '))) throw new InvalidArgumentError('Give it on one line.');
  if (existsSync(text)) return [text];
  // An open quote swallows the word that we add.
  const words = splitCommand(`${text} .`);
  if (words.pop() !== '.') throw new InvalidArgumentError('A quote is not closed.');
  return words;
}

function withSetting(spec: EngineSpec, word: string): EngineSpec {
  const [, key, value] = SETTING.exec(word) ?? [];
  const { limits, program, info } = spec;
  if (key === 'name') return { ...spec, name: value.slice(0, 100) || undefined };
  if (key.startsWith('info.')) return { ...spec, info: collectInfo(word.slice('info.'.length), info) };
  if (Object.hasOwn(LIMITS, key)) return { ...spec, limits: { ...limits, ...LIMITS[key](value) } };
  if (Object.hasOwn(LAUNCH, key)) return { ...spec, program: { ...program, ...LAUNCH[key](value) } };
  if (/^[A-Z_][A-Z\d_]*$/.test(key)) {
    return { ...spec, program: { ...program, environment: { ...program.environment, [key]: value } } };
  }
  throw new InvalidArgumentError(`There is no setting ${key}; the settings are ${ENGINE_KEYS}.`);
}

function namesOf(specs: readonly EngineSpec[]): string[] {
  const taken = specs.flatMap(({ name }) => name ?? []);
  const twice = taken.find((name, index) => taken.indexOf(name) !== index);
  if (twice) throw new UsageError(`two engines are named ${twice}`);
  return specs.map(({ name, program: { argv } }) => {
    if (name) return name;
    const files = argv.map((word) => basename(word).replace(/^pbrain-|\.\w+$/g, ''));
    const stem = files.find((file) => !LAUNCHER.test(file))?.slice(0, 90) || 'engine';
    let free = stem;
    for (let copy = 2; taken.includes(free); copy++) free = `${stem}-${copy}`;
    taken.push(free);
    return free;
  });
}
