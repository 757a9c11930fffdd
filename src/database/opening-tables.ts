/** Renju's tournament openings, valued by their swaps and offers from the facts kept after four stones. */

import {
  type Fourth,
  isInOpening,
  mostOffers,
  type Offers,
  offersOf,
  worthsOfFourths,
} from '../engine/opening-worth.js';
import type { Game } from '../game/game.js';
import { clashingOffer } from '../game/offers.js';
import type { Point } from '../game/types.js';
import { evidenceOf } from './conclusions.js';
import { firstStones } from './evidence.js';
import { type Fact, OFFERS } from './facts.js';
import { PositionKey } from './key.js';
import type { Knowledge } from './knowledge.js';
import { OWN_SHELF, readChildren } from './positions.js';
import type { Sql } from './store.js';
import { searchedValue, type ValuedLine } from './value.js';

/** Under such a rule, after three stones and after four. */
export interface OpeningTables {
  /** The best first. */
  readonly fourths?: readonly Fourth[];
  readonly offers?: Offers;
}

export interface KeptFourth {
  readonly move: Point;
  /** Mirror images of one move share it. */
  readonly hash: number;
  readonly fifths: readonly ValuedLine[];
  /** To the player who places it. Undefined while too few fifths are known. */
  readonly worth?: number;
}

/** After three stones the rule's values take the place of the free game's, in which Black would pick the fifth. */
export function underOpeningRule(
  sql: Sql,
  game: Game,
  free: Knowledge,
  shown: readonly Point[],
): OpeningTables & { knowledge: Knowledge } {
  if (isInOpening(game, 4)) {
    const fifths = keptFifths(sql, game, mostOffers(game.rule.opening.steps));
    return { knowledge: free, offers: offersOf(fifths) };
  }
  if (!isInOpening(game, 3)) return { knowledge: free };
  const kept = keptFourths(sql, game, shown);
  const valueOfFourth = ({ worth, fifths }: Partial<KeptFourth> = {}): Knowledge['value'] => {
    if (worth === undefined || !fifths) return undefined;
    const depth = 1 + Math.min(...fifths.map((line) => (line.outcome ? fifths[0].depth : line.depth)));
    return searchedValue('search', { score: worth, mate: null }, depth);
  };
  const moves = free.moves.map((known) => {
    const { hash } = PositionKey.of(game.play(known.point));
    return { ...known, value: valueOfFourth(kept.find((fourth) => fourth.hash === hash)) };
  });
  const value = valueOfFourth(kept[0]);
  return {
    knowledge: { ...free, value, line: value ? [kept[0].move] : [], moves },
    fourths: kept.map(({ move, fifths }) => ({ move, ...offersOf(fifths) })),
  };
}

/** Each fourth stone whose fifths have been searched, the best under the rule first. Of mirror images, a `preferred` one. */
export function keptFourths(sql: Sql, game: Game, preferred: readonly Point[] = []): KeptFourth[] {
  const count = mostOffers(game.rule.opening.steps);
  const named = [...preferred, ...firstStones(evidenceOf(sql, game, []).lines)].map((point) => ({
    point,
    game: game.play(point),
  }));
  const distinct = new Map<number, KeptFourth>();
  for (const { point, game: after } of [...named, ...readChildren(sql, game, OWN_SHELF)]) {
    const { hash } = PositionKey.of(after);
    if (!distinct.has(hash)) distinct.set(hash, { move: point, hash, fifths: keptFifths(sql, after, count) });
  }
  const rows = [...distinct.values()];
  const whole = rows.filter(({ fifths }) => fifths.length === count);
  const worths = worthsOfFourths(
    game,
    whole.map(({ fifths }) => ({ fifths: fifths.map(({ score }) => score) })),
  );
  return [
    ...whole.map((row, index) => ({ ...row, worth: worths[index] })).sort((a, b) => b.worth - a.worth),
    ...rows.filter(({ fifths }) => fifths.length > 0 && fifths.length < count),
  ];
}

/** Up to `count`, of which no two clash, at their latest values. */
export function keptFifths(
  sql: Sql,
  game: Game,
  count: number,
  isEnough = (_: Fact): boolean => true,
): ValuedLine[] {
  const evidence = evidenceOf(sql, game);
  const breadthOf = ({ effort }: Fact): number => Math.min(effort?.breadth ?? 0, count);
  const [widest] = evidence
    .covering(OFFERS)
    .filter(isEnough)
    .sort((a, b) => breadthOf(b) - breadthOf(a));
  const fifths: ValuedLine[] = [];
  for (const line of widest ? evidence.rivalsOf(widest) : []) {
    const isNew = !clashingOffer(game, line.moves[0], firstStones(fifths));
    if (isNew && fifths.length < breadthOf(widest)) fifths.push(line);
  }
  return fifths;
}
