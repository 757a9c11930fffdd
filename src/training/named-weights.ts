import { starterWeights } from '../eval/starter.js';
import type { Weights } from '../eval/weights.js';
import type { Rule } from '../game/types.js';
import { loadWeights } from '../hosts/assets.js';

/** In place of a weights file: the rule of thumb that needs no training. */
export const STARTER = 'starter';

/** The weights of a file, the starter's, or with no name the rule's own. */
export function namedWeights(rule: Rule, name: string | undefined): Weights {
  return name === STARTER ? starterWeights(rule) : loadWeights(rule, name);
}
