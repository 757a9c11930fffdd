import { printable } from '../formats/printable.js';
import { InputError, quoted } from '../game/errors.js';
import type { Game } from '../game/game.js';
import type { NamedOpening } from '../game/named-openings.js';
import type { Side } from '../game/types.js';
import type { Sql } from './store.js';
import { type Variant, variantName } from './variant.js';
import { type Condition, type GameResult, reached } from './visits.js';

export interface GameFilter {
  /** Games that reached it, in any orientation and move order. */
  readonly position?: Game;
  readonly variant?: Variant;
  readonly opening?: NamedOpening;
  /** Words of a name, in any order and letter case, with or without accents. So is `event`. */
  readonly player?: string;
  /** The side that `player` had. */
  readonly side?: Side;
  readonly event?: string;
  /** The winner, or `draw`, or what `player` did. */
  readonly result?: GameResult | 'black' | 'white' | 'won' | 'lost';
  /** A year, a month or a day, such as `2024-03`. Both ends count, and a game with no date fits neither. */
  readonly since?: string;
  readonly until?: string;
  readonly limit?: number;
}

/** Whether it asks for more than a position or a variant can answer. */
export function asksForGames({ opening, player, side, event, result, since, until }: GameFilter): boolean {
  return (opening ?? player ?? side ?? event ?? result ?? since ?? until) !== undefined;
}

export function conditionOf(sql: Sql, filter: GameFilter): Condition {
  const { position, variant, opening, player, side, event, result, since, until } = filter;
  const isPersonal = result === 'won' || result === 'lost';
  if (player === undefined && (side || isPersonal))
    throw new InputError(`${side ? 'a side' : `the result "${result}"`} needs a player`);
  const playing = (own: Side, other: Side): Condition =>
    joined('AND', [
      holding(`${own}_folded`, player ?? ''),
      isPersonal && ['result = ?', result === 'won' ? own : other],
    ]);
  return joined('AND', [
    position && reached(sql, position),
    variant && ['variant = ?', variantName(variant)],
    opening && ['opening = ?', opening.name],
    player !== undefined &&
      joined('OR', [
        side !== 'second' && playing('first', 'second'),
        side !== 'first' && playing('second', 'first'),
      ]),
    event !== undefined && holding('event_folded', event),
    result && !isPersonal && endedIn(result),
    since !== undefined && dated('>=', since),
    until !== undefined && dated('<=', until),
  ]);
}

/** Dates are compared as far as both go, so a game of `2024` is since `2024-03` too. */
function dated(comparison: '>=' | '<=', text: string): Condition {
  const date = isoDate(text);
  if (
    date.split('-').length !== text.trim().split(/[-./]/).length ||
    !/^\d[\d./-]+$/.test(text.trim()) ||
    !date
  )
    throw new InputError(`${quoted(text)} is not a date such as 2024, 2024-03 or 2024-03-31`);
  return [`day != '' AND substr(day, 1, length(?)) ${comparison} substr(?, 1, length(day))`, date, date];
}

/** The first date in a text, year first, as far as it is known. Empty if there is none. */
export function isoDate(text: string): string {
  const [, day, month, year] = /^\s*(\d\d?)\.\s?(\d\d?)\.\s?(\d{4})/.exec(text) ?? [];
  const parts = year
    ? [year, month, day]
    : /(?<!\d)(\d{4})(?:[-./]?(\d\d?)(?:[-./]?(\d\d?))?)?(?!\d)/.exec(text)?.slice(1);
  const most = [9999, 12, 31];
  const unknown = parts?.findIndex((part, index) => !(Number(part) >= 1 && Number(part) <= most[index]));
  const known = parts?.slice(0, unknown === -1 ? undefined : unknown) ?? [];
  return known.map((part) => part.padStart(2, '0')).join('-');
}

function endedIn(result: GameResult | 'black' | 'white'): Condition {
  if (result === 'black') return ['result = black'];
  return result === 'white' ? ["result NOT IN (black, 'draw')"] : ['result = ?', result];
}

/** `instr` has no wildcards, so `%` and `_` are plain text. */
function holding(column: string, words: string): Condition {
  const each = folded(printable(words)).split(/[\s,]+/);
  return joined(
    'AND',
    each.map((word) => [`instr(${column}, ?) > 0`, word]),
  );
}

function joined(operator: 'AND' | 'OR', parts: readonly (Condition | false | undefined)[]): Condition {
  const conditions = parts.filter((part) => !!part);
  const text = conditions.map(([part]) => `(${part})`).join(` ${operator} `);
  return [text || 'TRUE', ...conditions.flatMap(([, ...values]) => values)];
}

export function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
