/** A tree of attacks as JSON: a flat list, so that shared branches are written once. */

import * as z from 'zod/mini';
import { atPlace, InputError } from '../game/errors.js';
import { formatMoves, parsePoints } from '../game/notation.js';
import type { Point, Size } from '../game/types.js';
import { COUNT, checked } from '../record/schema.js';
import { type Attack, attacksIn, MAX_THREATS, MAX_TURNS_IN_A_LINE } from './proof.js';

const MAX_ATTACKS = 1_000_000;

export const ATTACK_LIST = z.array(z.unknown()).check(z.minLength(1), z.maxLength(MAX_ATTACKS));

const ATTACK = z.object({
  id: COUNT,
  play: z.string(),
  threats: z.prefault(z.array(COUNT).check(z.maxLength(MAX_THREATS)), []),
  replies: z.prefault(z.record(z.string(), COUNT), {}),
  otherwise: z.optional(COUNT),
});

export function listAttacks(root: Attack, size: Size): object[] {
  const attacks = attacksIn(root);
  const ids = new Map(attacks.map((attack, index) => [attack, index]));
  return attacks.map(({ stones, threats, replies, otherwise }, id) => ({
    id,
    play: formatMoves(stones, size),
    threats: threats.length > 0 ? threats.map((threat) => ids.get(threat)) : undefined,
    replies:
      replies.length > 0
        ? Object.fromEntries(replies.map((reply) => [formatMoves(reply.stones, size), ids.get(reply.answer)]))
        : undefined,
    otherwise: otherwise && ids.get(otherwise),
  }));
}

/** An attack names only those listed after it, so reading from the end needs no recursion and meets no cycle. */
export function linkAttacks(entries: readonly unknown[], size: Size): Attack {
  const later = new Map<number, { readonly attack: Attack; readonly turns: number }>();
  const link = (entry: unknown): Attack => {
    const { id, play, threats, replies, otherwise } = checked(ATTACK, entry);
    if (later.has(id)) throw new InputError(`two attacks have the id ${id}`);
    let turns = 1;
    const follow = (target: number): Attack => {
      const found = later.get(target);
      if (!found) throw new InputError(`no later attack has the id ${target}`);
      turns = Math.max(turns, found.turns + 1);
      return found.attack;
    };
    const attack = {
      stones: parseTurn(play, size),
      threats: threats.map(follow),
      replies: Object.entries(replies).map(([turn, target]) => ({
        stones: parseTurn(turn, size),
        answer: follow(target),
      })),
      otherwise: otherwise === undefined ? undefined : follow(otherwise),
    };
    if (turns > MAX_TURNS_IN_A_LINE)
      throw new InputError(`a line is longer than the limit of ${MAX_TURNS_IN_A_LINE} attacks`);
    later.set(id, { attack, turns });
    return attack;
  };
  const linkAt = (index: number): Attack =>
    atPlace(`entry ${index + 1} of "attacks"`, () => link(entries[index]));
  for (let index = entries.length - 1; index > 0; index--) linkAt(index);
  return linkAt(0);
}

export function parseTurn(text: string, size: Size): Point[] {
  const stones = parsePoints(text, size);
  if (stones.length < 1 || stones.length > 2)
    throw new InputError(`a turn has one or two stones, not ${stones.length}`);
  return stones;
}
