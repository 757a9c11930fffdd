import type { Rule, Side } from '../../game/types.js';

/** An element's attributes. */
export type Attributes = Readonly<Record<string, string | undefined>>;

export const CATEGORY = { renju: '1', gomoku: '2' } as const;

/** `bresult` for each winner. */
export const BLACK_SCORES: readonly (readonly [Side | null, number])[] = [
  ['first', 1],
  [null, 0.5],
  ['second', 0],
];

/** In tournaments, Renju's opening rules govern five stones, and Gomoku's three. */
export function usualOpeningStones(rule: Rule): number {
  return rule.renjuBans ? 5 : 3;
}
