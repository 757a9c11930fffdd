/** A network reads the patterns of one family of rules. In another, the same codes mean other shapes. */

import type { Weights } from '../eval/weights.js';
import { InputError } from '../game/errors.js';
import { RULES } from '../game/rules.js';
import type { Rule } from '../game/types.js';

/** The two ways in which a note's recipe names the rule of its games, without the options. */
const RULE_IN_NOTE = /(?:--rule|games of) ([a-z\d-]+)/g;

function familyOf({ stonesPerTurn, captures }: Rule): string {
  if (stonesPerTurn > 1) return 'two stones a turn';
  return captures ? 'captures' : 'plain rows of five';
}

/** Weights whose note names no rule, such as the starter's, pass. `source` names the file in the error. */
export function checkFamily<Noted extends Pick<Weights, 'note'>>(
  weights: Noted,
  rule: Rule,
  source: string,
): Noted {
  const named = [...weights.note.matchAll(RULE_IN_NOTE)].map(([, name]) => name);
  const learnt = RULES.filter(({ name }) => named.includes(name));
  if (learnt.length === 0 || learnt.some((each) => familyOf(each) === familyOf(rule))) return weights;
  throw new InputError(
    `${source}: these weights are for ${learnt[0].name} and other games with ${familyOf(learnt[0])}, not for ${rule.name}`,
    'bad-weights',
  );
}
