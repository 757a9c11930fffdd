/** What a `db` command is about: a position, or a choice of games. */

import type { Database } from '../../database/database.js';
import type { GameFilter } from '../../database/games.js';
import { assumedVariant } from '../../database/variant.js';
import { InputError, quoted } from '../../game/errors.js';
import { findOpening, NAMED_OPENINGS } from '../../game/named-openings.js';
import { FREESTYLE, parseRule } from '../../game/rules.js';
import type { GameRecord } from '../../record/record.js';
import { type LoadedPosition, loadGame, noteOtherGames, openSource } from '../common/position.js';
import { UsageError } from '../common/program.js';
import type { DbFlags, FilterFlags } from './flags.js';

/** Where nothing names the rule, the database's own is assumed. */
export async function readSubject(
  database: Database,
  words: readonly string[],
  flags: DbFlags,
): Promise<LoadedPosition> {
  const assumed = flags.rule ? undefined : assumedVariant(database, flags.size);
  const source = await openSource(words, flags);
  noteOtherGames(source, flags);
  if (!assumed) return loadGame(source, flags);
  // Typed points mean something only on a board of a known size. A file has its own.
  const isTyped = source.format === 'pos' && source.name === undefined;
  const rule = parseRule(assumed.rule.name);
  const { games } = isTyped ? await openSource(words, { ...flags, rule, size: assumed.size }) : source;
  const assuming = (record: GameRecord): GameRecord =>
    isTyped || record.ruleAssumed ? { ...record, rule, ruleAssumed: true } : record;
  return loadGame({ ...source, games: games.map((read) => () => assuming(read())) }, flags);
}

export async function readFilter(
  database: Database,
  words: readonly string[],
  flags: FilterFlags,
): Promise<GameFilter> {
  const { player, side, event, result, limit, opening, rule, size } = flags;
  const filter = { player, side, event, result, limit };
  if (opening !== undefined && words.length > 0)
    throw new UsageError('give a position or --opening, not both');
  if (words.length > 0) return { ...filter, position: (await readSubject(database, words, flags)).game };
  const named = opening === undefined ? undefined : findOpening(opening);
  if (opening !== undefined && !named) {
    const names = NAMED_OPENINGS.map(({ name }) => name).join(', ');
    throw new InputError(`unknown opening ${quoted(opening)}; the openings are ${names}`);
  }
  const chosen = rule ?? (size && (assumedVariant(database, size)?.rule ?? FREESTYLE));
  return { ...filter, opening: named, variant: chosen && { rule: chosen, size: size ?? chosen.size } };
}
