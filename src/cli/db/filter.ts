import type { GameFilter } from '../../database/game-filter.js';
import { InputError, quoted } from '../../game/errors.js';
import { findOpening, NAMED_OPENINGS } from '../../game/named-openings.js';
import { FREESTYLE } from '../../game/rules.js';
import { assumedVariant } from '../../record/assumed.js';
import { readPosition } from '../common/position.js';
import { UsageError } from '../common/program.js';
import type { FilterFlags } from './flags.js';

/** The choice of games that a command's position and flags make. */
export async function readFilter(words: readonly string[], flags: FilterFlags): Promise<GameFilter> {
  const { player, side, event, result, since, until, limit, opening, rule, size } = flags;
  const filter = { player, side, event, result, since, until, limit };
  if (opening !== undefined && words.length > 0)
    throw new UsageError('give a position or --opening, not both');
  if (words.length > 0) return { ...filter, position: (await readPosition(words, flags)).game };
  const named = opening === undefined ? undefined : findOpening(opening);
  if (opening !== undefined && !named) {
    const names = NAMED_OPENINGS.map(({ name }) => name).join(', ');
    throw new InputError(`unknown opening ${quoted(opening)}; the openings are ${names}`);
  }
  const variant = rule ? { rule, size: size ?? rule.size } : size && assumedVariant(flags, FREESTYLE, size);
  return { ...filter, opening: named, variant };
}
