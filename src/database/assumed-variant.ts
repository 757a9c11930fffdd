/** A question that names no rule is about the usual one, unless the database holds only others. */

import { InputError } from '../game/errors.js';
import { formatSize } from '../game/notation.js';
import { FREESTYLE, parseRule } from '../game/rules.js';
import type { Size } from '../game/types.js';
import type { GameRecord } from '../record/record.js';
import type { Database } from './database.js';
import { keptVariants, type Variant, variantName } from './variant.js';

/** `usual` if anything of it is kept, and otherwise the variant with the most games, on a board of `size` if given. */
export function assumedVariant(database: Database, usual: Variant, size?: Size): Variant {
  const fitting = keptVariants(database).filter(
    (kept) => !size || formatSize(kept.size) === formatSize(size),
  );
  if (fitting.length === 0 || fitting.some((kept) => variantName(kept) === variantName(usual))) return usual;
  return { rule: parseRule(fitting[0].rule.name), size: fitting[0].size };
}

/** A file has its own board, so only its rule can be assumed. */
export function withAssumedRule(database: Database, record: GameRecord): GameRecord {
  return record.ruleAssumed
    ? { ...record, rule: assumedVariant(database, record, record.size).rule }
    : record;
}

/** Typed points depend on the board, so `read` is asked again for the one that is assumed. */
export function typedForDatabase(
  database: Database,
  read: (variant?: Variant) => GameRecord,
  size?: Size,
): GameRecord {
  let usual: Variant = { rule: FREESTYLE, size: size ?? FREESTYLE.size };
  try {
    const record = read();
    if (!record.ruleAssumed) return record;
    usual = record;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const assumed = assumedVariant(database, usual, size);
  return assumed === usual ? read() : { ...read(assumed), ruleAssumed: true };
}
