/** Where an opening rule lets the first stones go. Who places them is the business of `round.ts`. */

import { centreOf, distance, samePoint } from './geometry.js';
import type { Grid } from './grid.js';
import type { Move, Opening, Point, Setup, Size } from './types.js';

const TOURNAMENT_DISTANCE = 3;
const G_DISTANCE = 4;

/** Only the central squares restrict a move after this many. */
const RESTRICTED_MOVES = 3;

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

export interface Restriction {
  /** The rule as a player should hear it. */
  readonly text: string;
  readonly allows: (point: Point) => boolean;
}

/** What binds the next stone, after `played` moves of the opening. */
export function restrictionsAfter(played: number, opening: Opening, grid: Grid): Restriction[] {
  const square = opening.squares?.[played];
  if (square && played > 0) return [withinSquare(square, played, grid.size)];
  if (played >= RESTRICTED_MOVES || !opening.centre) return [];
  const centre = centreOf(grid.size);
  const isCentre = (point: Point): boolean => samePoint(point, centre);

  if (opening.swap === 'd') {
    if (played === 0 || grid.at(centre) !== 'empty') return [];
    const text = "one of White's first two stones must be on the centre";
    return [{ text, allows: played === 1 ? (point) => !isCentre(point) : isCentre }];
  }
  if (played === 0) return [{ text: 'the first stone must be on the centre', allows: isCentre }];
  if (played === 1 || opening.secondStone === 'anywhere') return [];

  // The smallest board has no point that far out, so its edge has to do.
  const least = Math.min(TOURNAMENT_DISTANCE, Math.max(grid.size.width, grid.size.height) >> 1);
  const farEnough: Restriction = {
    text: `the second stone must be at least ${least} from the centre`,
    allows: (point) => distance(point, centre) >= least,
  };
  const offTheCross: Restriction = {
    text: `on the centre's row or column, the second stone must be more than ${G_DISTANCE} from the centre`,
    allows: (point) => (point.x !== centre.x && point.y !== centre.y) || distance(point, centre) > G_DISTANCE,
  };
  return opening.secondStone === 'g' ? [farEnough, offTheCross] : [farEnough];
}

/** Whether the opening rule binds no stone from here on. */
export function isOpeningOver(played: number, opening: Opening, grid: Grid): boolean {
  const last = Math.max(RESTRICTED_MOVES, opening.squares?.length ?? 0);
  for (let next = played; next < last; next++)
    if (restrictionsAfter(next, opening, grid).length > 0) return false;
  return true;
}

/** Holds the stone after `played` others to the central square with this side. */
export function withinSquare(side: number, played: number, size: Size): Restriction {
  const centre = centreOf(size);
  return {
    text: `the ${ORDINALS[played]} stone must be within the central ${side}x${side} square`,
    allows: (point) => 2 * distance(point, centre) < side,
  };
}

export function brokenRestriction(restrictions: readonly Restriction[], move: Move): string | null {
  return restrictions.find(({ allows }) => move === 'pass' || !allows(move))?.text ?? null;
}

/** How many opening moves a setup stands for. Unless it looks like the start of a game, the opening is over. */
export function openingMovesIn({ first, second, toMove, captured }: Setup, size: Size): number {
  const stones = first.length + second.length;
  const startsOnCentre = stones === 0 || (first.length === 1 && samePoint(first[0], centreOf(size)));
  const inTurn = (stones % 2 === 0) === (toMove === 'first');
  return startsOnCentre && inTurn && captured.first + captured.second === 0 ? stones : Infinity;
}
