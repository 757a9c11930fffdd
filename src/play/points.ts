/** Play for the margin, where rounds are scored: the search finds the lines, and their points rank them. */

import { analysisOf } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { isAmong } from '../engine/fallback.js';
import { Deadline, now } from '../engine/time.js';
import type { Analysis, TurnOptions } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { BySide, Point } from '../game/types.js';
import { isDecided } from '../search/score.js';
import type { Line } from '../search/types.js';
import { lineWorth, scoringPoints } from './round-value.js';

export interface PointsOptions extends TurnOptions {
  /** Each side's total before this round; 0 by default. */
  readonly standing?: BySide<number>;
}

/** The part of the limits that goes to the best move. The rest compares it with the moves that score. */
const FIRST_SHARE = 0.6;

/** As `engine.analyse`, with the lines in order of what they are worth in the match. */
export function analyseForPoints(engine: Engine, game: Game, options: PointsOptions): Promise<Analysis> {
  return withPoints(engine, game, options, (limits) => engine.analyse(game, limits));
}

/** As `engine.chooseTurn`, for the margin: it takes the richest win, and what it can from a lost round. */
export function chooseForPoints(engine: Engine, game: Game, options: PointsOptions): Promise<Analysis> {
  return withPoints(engine, game, options, (limits) => engine.chooseTurn(game, limits));
}

async function withPoints(
  engine: Engine,
  game: Game,
  options: PointsOptions,
  search: (limits: TurnOptions) => Promise<Analysis>,
): Promise<Analysis> {
  const { only, exclude, standing = { first: 0, second: 0 } } = options;
  const scoring = scoringPoints(game).filter(
    (point) => (!only || isAmong(point, only)) && !isAmong(point, exclude),
  );
  if (scoring.length === 0) return search(options);

  const startedAt = now();
  const main = await search(shareOf(options, FIRST_SHARE));
  const rivals = scoring.filter((point) => !isAmong(point, main.best));
  const compared =
    rivals.length > 0 ? await compare(engine, game, [...main.best, ...rivals], options) : undefined;

  // Estimates are comparable only within one search, but a forced line holds wherever it was found.
  const found = [...main.lines.filter(({ score }) => isDecided(score)), ...(compared?.lines ?? main.lines)];
  const ranked = oncePerMove(found)
    .map((line) => ({ line, worth: lineWorth(game, line, { side: game.toMove, standing }) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ line }) => line);
  const lines = oncePerMove([...ranked, ...main.lines]).slice(0, options.lines ?? 1);
  return analysisOf(game, { ...main, lines, timeMs: now() - startedAt }, compared?.nodes ?? 0);
}

/** A line for each of these points, or undefined if the time runs out first. */
async function compare(
  engine: Engine,
  game: Game,
  only: readonly Point[],
  options: TurnOptions,
): Promise<Analysis | undefined> {
  const { timeMs, budget, nodes, depth, seed, signal } = shareOf(options, 1 - FIRST_SHARE);
  const deadline = new Deadline(budget?.targetMs ?? timeMs, signal);
  let latest: Analysis | undefined;
  const onProgress = (analysis: Analysis): void => {
    latest = analysis;
  };
  try {
    const limits = { nodes, depth, seed, signal: deadline.signal, onProgress };
    const finished = await deadline.race(engine.analyse(game, { ...limits, only, lines: only.length }));
    const analysis = finished ?? latest;
    return analysis && (analysis.depth > 0 || isDecided(analysis.score)) ? analysis : undefined;
  } finally {
    deadline.release();
  }
}

function shareOf(options: TurnOptions, share: number): TurnOptions {
  const { timeMs, budget, nodes } = options;
  return {
    ...options,
    timeMs: timeMs && timeMs * share,
    budget: budget && { targetMs: budget.targetMs * share, limitMs: budget.limitMs * share },
    nodes: nodes && Math.ceil(nodes * share),
  };
}

function oncePerMove(lines: readonly Line[]): Line[] {
  return lines.filter((line) => line === lines.find(({ moves }) => samePoint(moves[0], line.moves[0])));
}
