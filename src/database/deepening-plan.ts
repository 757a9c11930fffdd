/** What deepening searches at a position, and which of its moves it follows how soon. */

import type { Engine } from '../engine/engine.js';
import { nearbyFourths, SCREENING_NODES, screenFourths } from '../engine/fourth-screening.js';
import { FOURTHS_WEIGHED, isInOpening, mostOffers } from '../engine/opening-worth.js';
import type { AnalyseOptions, Limits } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { distinctPoints } from '../game/offers.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';
import type { Database } from './database.js';
import { firstStones } from './evidence.js';
import { keptFourths } from './opening-tables.js';

export interface Branch {
  readonly stone: Point;
  /** How much further off the position after it counts, in stones. */
  readonly cost: number;
}

export interface Fork {
  readonly game: Game;
  /** After three stones, from `screenedFourths`. */
  fourths?: readonly Point[];
}

/** A move that is this much worse than the best is followed one stone less far. */
const SCORE_PER_STONE = 40;
/** The other player may choose any fourth stone or count, so none is put off for longer than this. */
const MOST_DELAY = 2;
/** The likeliest fourth stones get their fifths before any fifth is searched. */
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

/** After three stones: every fourth near them, the likeliest first. */
export function screenedFourths(
  engine: Engine,
  game: Game,
  limits: Limits & Pick<AnalyseOptions, 'signal'>,
): Promise<Point[]> {
  const { depth, nodes = Infinity, signal } = limits;
  const stones = nearbyFourths(game);
  const { least, most } = SCREENING_NODES;
  const each = { depth, signal, nodes: Math.min(Math.max(Math.ceil(nodes / stones.length), least), most) };
  return screenFourths(game, stones, (after, options) => engine.analyse(after, { ...options, ...each }));
}

export function branchesOf(database: Database, { game, fourths }: Fork, lines: readonly Line[]): Branch[] {
  if (fourths) return fourthBranches(database, game, [...fourths, ...firstStones(lines)]);
  const open = lines.filter(({ mate }) => mate === null);
  const branches = (costOf: (score: number) => number): Branch[] =>
    open.map(({ moves, score }) => ({ stone: moves[0], cost: 1 + costOf(score) }));
  if (!isInOpening(game, 4)) return branches((score) => (lines[0].score - score) / SCORE_PER_STONE);
  // The fifths that decide are those near even, and those near the last that can be asked for.
  const last = lines.slice(0, mostOffers(game.rule.opening.steps)).at(-1)?.score ?? 0;
  return branches((score) => delayFor(Math.min(Math.abs(score), Math.abs(score - last))));
}

function fourthBranches(database: Database, game: Game, listed: readonly Point[]): Branch[] {
  const kept = database.read((sql) => keptFourths(sql, game));
  const unweighed = distinctPoints(
    game,
    kept.map(({ move }) => move),
    listed,
  );
  const best = kept[0]?.worth ?? 0;
  return [
    ...listed
      .map((stone, rank) => ({ stone, cost: FOURTH_COST + (rank < FOURTHS_WEIGHED ? 0 : MOST_DELAY) }))
      .filter(({ stone }) => unweighed.includes(stone)),
    ...kept.map(({ move, worth = best }) => ({ stone: move, cost: FOURTH_COST + delayFor(best - worth) })),
  ];
}

function delayFor(score: number): number {
  return Math.min(score / SCORE_PER_STONE, MOST_DELAY);
}
