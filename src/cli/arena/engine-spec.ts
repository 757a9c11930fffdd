/** The value of `--engine`: settings as `key=value` words, then the command, much as a shell takes variables. */

import { existsSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import splitCommand from 'string-argv';
import type { EngineLimits, EngineSpec } from '../../arena/players/entrants.js';
import type { Program } from '../../arena/players/settings.js';
import { UsageError } from '../common/program.js';
import { oneOf, parseDuration, wholeNumber } from '../common/values.js';

const DEFAULT_STARTUP_MS = 10_000;

const SETTING = /^([\w.-]+)=(.*)$/;

const LIMITS: Readonly<Record<string, (value: string) => EngineLimits>> = {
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
  settle: (value) => ({ settleMs: parseDuration(value) }),
};

export const ENGINE_KEYS = ['name', ...Object.keys(LIMITS), ...Object.keys(LAUNCH), 'info.KEY'].join(', ');

/** For `.option()`: adds one more engine to those given so far. */
export function collectEngine(text: string, earlier: readonly EngineSpec[] = []): EngineSpec[] {
  const words = wordsOf(text);
  const commandAt = words.findIndex((word) => !SETTING.test(word));
  if (commandAt < 0) throw new InvalidArgumentError('Give the command after the settings.');
  const argv = words.slice(commandAt);
  const program = { argv, environment: {}, protocol: 'gomocup', startupMs: DEFAULT_STARTUP_MS } as const;
  const spec = words.slice(0, commandAt).reduce(withSetting, { limits: {}, program, info: {} });
  if (spec.name && earlier.some(({ name }) => name === spec.name))
    throw new UsageError(`two engines are named ${spec.name}`);
  return [...earlier, spec];
}

/** For `.option()`: adds one more `KEY=VALUE`. */
export function collectInfo(text: string, earlier: EngineSpec['info'] = {}): EngineSpec['info'] {
  const [, key, value] = /^(\w+)=(\P{Cc}+)$/u.exec(text) ?? [];
  if (!key) throw new InvalidArgumentError('An INFO key needs a value, as in book=0.');
  return { ...earlier, [key]: value };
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
