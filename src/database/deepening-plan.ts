/** What deepening searches at a position, and which of its moves it follows how soon. */

import { FOURTHS_WEIGHED, isInOpening, mostOffers } from '../engine/opening-worth.js';
import type { AnalyseOptions } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { distinctPoints } from '../game/offers.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import type { Database } from './database.js';
import { keptFourths } from './opening-tables.js';

export interface Branch {
  readonly stone: Point;
  /** How much further off the position after it counts, in stones. */
  readonly cost: number;
}

/** A move that is this much worse than the best is followed one stone less far. */
const SCORE_PER_STONE = 40;
/** The other player may choose any fourth stone or count, so none is put off for longer than this. */
const MOST_DELAY = 2;
/** All the fourth stones get their fifths before any fifth is searched. */
const FOURTH_COST = 0.5;
/** They take the place of offers that turn out badly. */
const SPARE_OFFERS = 2;

export function choiceAt(game: Game, lines: number): AnalyseOptions {
  if (isInOpening(game, 4))
    return { only: distinctPoints(game), lines: mostOffers(game.rule.opening.steps) + SPARE_OFFERS };
  return { distinct: true, lines: isInOpening(game, 3) ? Math.max(lines, FOURTHS_WEIGHED) : lines };
}

/** Before the fifth stone is kept, a won position does not settle the opening. */
export function endsAtProof(game: Game): boolean {
  return !isInOpening(game, 3) && !isInOpening(game, 4);
}

export function branchesOf(database: Database, game: Game, lines: readonly Line[]): Branch[] {
  if (isInOpening(game, 3)) return fourthBranches(database, game, lines);
  const open = lines.filter(({ mate }) => mate === null);
  const branches = (costOf: (score: number) => number): Branch[] =>
    open.map(({ moves, score }) => ({ stone: moves[0], cost: 1 + costOf(score) }));
  if (!isInOpening(game, 4)) return branches((score) => (lines[0].score - score) / SCORE_PER_STONE);
  // The fifths that decide are those near even, and those near the last that can be asked for.
  const last = lines.slice(0, mostOffers(game.rule.opening.steps)).at(-1)?.score ?? 0;
  return branches((score) => delayFor(Math.min(Math.abs(score), Math.abs(score - last))));
}

function fourthBranches(database: Database, game: Game, lines: readonly Line[]): Branch[] {
  const kept = database.read((sql) => keptFourths(sql, game));
  const listed = lines.map(({ moves }) => moves[0]);
  const unweighed = distinctPoints(
    game,
    kept.map(({ move }) => move),
    listed,
  );
  const best = kept[0]?.worth ?? 0;
  return [
    ...listed.filter((stone) => unweighed.includes(stone)).map((stone) => ({ stone, cost: FOURTH_COST })),
    ...kept.map(({ move, worth = best }) => ({ stone: move, cost: FOURTH_COST + delayFor(best - worth) })),
  ];
}

function delayFor(score: number): number {
  return Math.min(score / SCORE_PER_STONE, MOST_DELAY);
}
