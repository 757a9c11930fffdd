import { parseRule } from '../game/rules.js';
import type { Database } from './database.js';
import { keptVariants, type Variant, variantName } from './variant.js';

/** For `ReadOptions.assumed`: what a question or a file that names no rule may be about. */
export function assumedIn(database: Database): Variant[] {
  return keptVariants(database).map(asAssumed);
}

/** With its plain rule's own opening. */
export function asAssumed(variant: Variant): Variant {
  return { rule: parseRule(variantName(variant).split(' ')[0]), size: variant.size };
}
