import { InputError } from '../game/errors.js';
import { parseRule } from '../game/rules.js';
import type { Rule } from '../game/types.js';

/** What other programs write for a rule: the Gomocup protocol's numbers, and its leagues. */
const OTHER_NAMES: readonly [RegExp, string][] = [
  [/^(0|fastgame|free-?style ?\d*)$/, 'freestyle'],
  [/^(1|standard ?\d*)$/, 'standard'],
  [/^(4|rif|renju ?\d*)$/, 'renju'],
  [/^8$/, 'caro+overline'],
  [/^(9|caro ?\d*)$/, 'caro'],
];

/** The rule that a file's word stands for. Files also say such things as `Japanese` or `Rated`, which name none. */
export function ruleFromHint(hint: string): Rule | undefined {
  const word = hint.trim().toLowerCase();
  try {
    return parseRule(OTHER_NAMES.find(([pattern]) => pattern.test(word))?.[1] ?? word);
  } catch (error) {
    // Options show that one of our rules was meant, so a mistake in them is worth reporting.
    if (error instanceof InputError && !word.includes('+')) return undefined;
    throw error;
  }
}
