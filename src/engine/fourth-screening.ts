/**
 * Which of White's fourth stones deserve a search. The free game cannot tell: after Zuisei it puts `i10` below
 * twentieth, because of one winning fifth, and with two offers that is White's best.
 */

import type { Game } from '../game/game.js';
import { distance } from '../game/geometry.js';
import { distinctPoints } from '../game/offers.js';
import { SIDES } from '../game/sides.js';
import type { Point } from '../game/types.js';
import { isScored } from './analysis.js';
import { mostOffers } from './opening-worth.js';
import type { AnalyseOptions, Finding } from './types.js';

const NEARBY = 2;

/** For each stone. With fewer the order is noise, and more hardly change it. */
export const SCREENING_NODES = { least: 400, most: 10_000 };

/** `left` counts this search and those after it. */
type Search = (after: Game, options: AnalyseOptions, left: number) => Promise<Finding | undefined>;

/** No two are mirror images. */
export function nearbyFourths(game: Game, among: readonly Point[] = game.legalPoints()): Point[] {
  const stones = SIDES.flatMap((side) => game.stones(side));
  const nearby = among.filter((point) => stones.some((stone) => distance(stone, point) <= NEARBY));
  return distinctPoints(game, [], nearby);
}

/** The stones in order of the last fifth that Black could be made to offer, the worst for Black first. */
export async function screenFourths(game: Game, stones: readonly Point[], search: Search): Promise<Point[]> {
  const options = {
    lines: mostOffers(game.rule.opening.steps),
    nodes: SCREENING_NODES.most,
    unprepared: true,
  };
  const lastOffers = new Map<Point, number>();
  for (const [index, stone] of stones.entries()) {
    const after = game.play(stone);
    const found = await search(after, { ...options, only: distinctPoints(after) }, stones.length - index);
    if (isScored(found)) lastOffers.set(stone, found.lines[found.lines.length - 1].score);
  }
  const scoreOf = (stone: Point): number => lastOffers.get(stone) ?? Number.MAX_SAFE_INTEGER;
  return stones.toSorted((a, b) => scoreOf(a) - scoreOf(b));
}
