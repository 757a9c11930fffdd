/** Renju's rule that no two offered fifth stones may be symmetrical. */

import type { Game } from './game.js';
import { centreOf, distance, samePoint } from './geometry.js';
import { SIDES } from './sides.js';
import { SYMMETRIES, transform } from './symmetry.js';
import type { Point } from './types.js';

type PointMap = (point: Point) => Point;

/** The turns and mirrors that carry each side's stones onto themselves. The board's edges play no part. */
function symmetriesOfStones(game: Game): PointMap[] {
  const sides = SIDES.map((side) => game.stones(side));
  const stones = sides.flat();
  const corner = cornerOf(stones);
  return SYMMETRIES.map((symmetry): PointMap => {
    const turned = (point: Point): Point => transform(point, symmetry, game.size);
    const turnedCorner = cornerOf(stones.map(turned));
    return (point) => {
      const { x, y } = turned(point);
      return { x: x - turnedCorner.x + corner.x, y: y - turnedCorner.y + corner.y };
    };
  }).filter((map) => sides.every((own) => own.every((stone) => own.some((to) => samePoint(map(stone), to)))));
}

function cornerOf(points: readonly Point[]): Point {
  return { x: Math.min(...points.map(({ x }) => x)), y: Math.min(...points.map(({ y }) => y)) };
}

function clashUnder(maps: readonly PointMap[], point: Point, others: readonly Point[]): Point | undefined {
  const images = maps.map((map) => map(point));
  return others.find((other) => images.some((image) => samePoint(image, other)));
}

/** The one of `offers` that is this point or its mirror image, if any is. */
export function clashingOffer(game: Game, point: Point, offers: readonly Point[]): Point | undefined {
  return clashUnder(symmetriesOfStones(game), point, offers);
}

/**
 * Of each set of points that clash, the one nearest to the centre, leaving out the sets of `offered`.
 * `among` is every legal point by default.
 */
export function distinctPoints(
  game: Game,
  offered: readonly Point[] = [],
  among: readonly Point[] = game.legalPoints(),
): Point[] {
  const maps = symmetriesOfStones(game);
  const centre = centreOf(game.size);
  const kept = [...offered];
  for (const point of among.toSorted((a, b) => distance(a, centre) - distance(b, centre))) {
    if (!clashUnder(maps, point, kept)) kept.push(point);
  }
  return kept.slice(offered.length);
}
