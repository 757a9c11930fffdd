import { InputError } from '../game/errors.js';
import { parseRule } from '../game/rules.js';
import type { Rule } from '../game/types.js';
import { NUMBERED_RULES } from './rule-numbers.js';

/** What other programs write for a rule, such as Gomocup's leagues. */
const OTHER_NAMES: readonly [RegExp, string][] = [
  [/^(fastgame|free-?style ?\d*)$/, 'freestyle'],
  [/^standard ?\d*$/, 'standard'],
  [/^(rif|renju ?\d*)$/, 'renju'],
  [/^caro ?\d*$/, 'caro'],
];

/** The rule that a file's word stands for. Files also say such things as `Japanese` or `Rated`, which name none. */
export function ruleFromHint(hint: string): Rule | undefined {
  const word = hint.trim().toLowerCase();
  if (/^\d$/.test(word)) return NUMBERED_RULES.get(Number(word));
  try {
    return parseRule(OTHER_NAMES.find(([pattern]) => pattern.test(word))?.[1] ?? word);
  } catch (error) {
    // Options show that one of our rules was meant, so a mistake in them is worth reporting.
    if (error instanceof InputError && !word.includes('+')) return undefined;
    throw error;
  }
}
