/** What a manager can set with `INFO`. */

import { NUMBERED_RULES, ruleOfNumber } from '../../formats/rule-numbers.js';
import { InputError, quoted } from '../../game/errors.js';
import { parseRule, RENJU } from '../../game/rules.js';
import type { Rule } from '../../game/types.js';
import { checkLevel } from '../../play/levels.js';
import { parseMargins } from '../../search/margins.js';
import { LEAST_MEMORY_MB } from '../memory.js';
import type { Settings } from '../settings.js';

const CONTINUOUS = 2;
const RULE_NUMBERS = [...NUMBERED_RULES.keys()].join(', ');

const INFO_KEYS = new Map<string, (value: string) => Settings>([
  ['rule_name', (value) => ({ rule: parseRule(value) })],
  ['timeout_turn', (value) => ({ turnMs: parseCount(value) })],
  ['timeout_match', (value) => ({ matchMs: parseCount(value) })],
  ['time_increment', (value) => ({ incrementMs: parseCount(value) })],
  ['max_depth', (value) => ({ depth: parseLimit(value) })],
  ['max_node', (value) => ({ nodes: parseLimit(value) })],
  ['thread_num', (value) => ({ threads: parseCount(value) || 1 })],
  ['hash_size', (value) => ({ hash: parseCount(value) / 2 ** 10 || undefined })],
  ['max_memory', (value) => ({ memory: parseMemory(value) })],
  ['weights', (value) => ({ weights: value || undefined })],
  ['level', (value) => ({ level: checkLevel(parseCount(value)) })],
  ['margins', (value) => ({ margins: parseMargins(value) })],
  ['book', (value) => ({ book: parseCount(value) > 0 })],
  ['messages', (value) => ({ messages: parseCount(value) > 0 })],
  ['show_detail', (value) => ({ detail: parseCount(value) > 0, winRates: parseCount(value) > 1 })],
  ['database', (value) => ({ database: value || undefined, usesDatabase: false })],
  ['usedatabase', (value) => ({ usesDatabase: parseCount(value) > 0 })],
  ['database_readonly', (value) => ({ databaseReadOnly: parseCount(value) > 0 })],
  ['pondering', (value) => ({ pondering: parseCount(value) > 0 })],
]);

export const READ_INFO_KEYS: readonly string[] = ['rule', 'time_left', ...INFO_KEYS.keys()];

/** An unknown key changes nothing. */
export function settingsFromInfo(key: string, value: string): Settings {
  return INFO_KEYS.get(key)?.(value) ?? {};
}

/** The value of `INFO rule`. Yixin-Board has its own number for Renju. */
export function parseRuleNumber(value: string, isYixin: boolean): Rule {
  const number = parseCount(value);
  const rule = isYixin && number === CONTINUOUS ? RENJU : ruleOfNumber(number);
  if (rule) return rule;
  if (ruleOfNumber(number - CONTINUOUS)) throw new InputError('continuous games are not supported');
  throw new InputError(`no rule has the number ${number}; the numbers are ${RULE_NUMBERS}`);
}

/** Some managers write their times with a fraction. */
export function parseNumber(value: string): number {
  if (!/^[+-]?\d{1,20}(\.\d*)?$/.test(value)) throw new InputError(`${quoted(value)} is not a number`);
  return Math.trunc(Number(value));
}

export function parseCount(value: string): number {
  const count = parseNumber(value);
  if (count < 0) throw new InputError(`${count} is below 0`);
  return count;
}

/** Managers say "no limit" with 0 or -1. */
function parseLimit(value: string): number | undefined {
  const limit = parseNumber(value);
  return limit > 0 ? limit : undefined;
}

function parseMemory(value: string): number | undefined {
  const megabytes = parseCount(value) / 2 ** 20;
  if (megabytes > 0 && megabytes < LEAST_MEMORY_MB)
    throw new InputError(`Tessera needs at least ${LEAST_MEMORY_MB} MB`);
  return megabytes || undefined;
}
