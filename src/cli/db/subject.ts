/** What a `db` command is about: a position, or a choice of games. */

import { assumedVariant, typedForDatabase, withAssumedRule } from '../../database/assumed-variant.js';
import type { Database } from '../../database/database.js';
import type { GameFilter } from '../../database/games.js';
import type { Variant } from '../../database/variant.js';
import { readTyped } from '../../formats/typed.js';
import { InputError, quoted } from '../../game/errors.js';
import { findOpening, NAMED_OPENINGS } from '../../game/named-openings.js';
import { FREESTYLE } from '../../game/rules.js';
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
  const source = await openSource(words, flags);
  noteOtherGames(source, flags);
  if (flags.rule) return loadGame(source, flags);
  const isTyped = source.format === 'pos' && source.name === undefined && source.games.length === 1;
  const retyped = (variant?: Variant): GameRecord =>
    variant ? readTyped(words.join(' '), { ...flags, ...variant }) : source.games[0]();
  const games = source.games.map(
    (read) => () =>
      isTyped ? typedForDatabase(database, retyped, flags.size) : withAssumedRule(database, read()),
  );
  return loadGame({ ...source, games }, flags);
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
  const variant = rule
    ? { rule, size: size ?? rule.size }
    : size && assumedVariant(database, { rule: FREESTYLE, size }, size);
  return { ...filter, opening: named, variant };
}
