/** Play for the margin, where rounds are scored: the search finds the lines, and their points rank them. */

import { analysisOf, isScored, isSearched, scoreKindOf } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { isAmong } from '../engine/fallback.js';
import type { OpeningAnalysis } from '../engine/opening-worth.js';
import { lineWorth, type Stake, scoringPoints, winsMatch } from '../engine/round-value.js';
import { now } from '../engine/time.js';
import type { Analysis, Finding, TurnOptions, UnscoredTurn } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { losesAtOnce } from '../game/sudden-wins.js';
import type { BySide, Point } from '../game/types.js';
import { isDecided, unproven, winRate } from '../search/score.js';
import type { Line } from '../search/types.js';
import { SearchBudget } from './search-budget.js';

export interface PointsOptions extends TurnOptions {
  /** Each side's total before this round; 0 by default. */
  readonly totalsBySide?: BySide<number>;
}

export interface PointsAnalysis extends OpeningAnalysis {
  /** The best turn loses a round that could be held, because that wins the match. The worth is that of holding. */
  readonly lossByChoice?: true;
}

export type PointsFinding = PointsAnalysis | UnscoredTurn;

/** The parts of the limits that find the best move, compare it with those that score, and find another if it fails. */
const SHARES = { best: 0.55, comparison: 0.35, another: 0.1 };

/** As `engine.analyse`, with the lines in order of what they are worth in the match. */
export function analyseForPoints(engine: Engine, game: Game, options: PointsOptions): Promise<PointsFinding> {
  return withPoints(engine, game, options, (limits) => engine.analyse(game, limits));
}

/** As `engine.chooseTurn`, for the margin: it takes the richest win, and what it can from a lost round. */
export function chooseForPoints(engine: Engine, game: Game, options: PointsOptions): Promise<PointsFinding> {
  return withPoints(engine, game, options, (limits) => engine.chooseTurn(game, limits));
}

async function withPoints(
  engine: Engine,
  game: Game,
  options: PointsOptions,
  search: (limits: TurnOptions) => Promise<Finding>,
): Promise<PointsFinding> {
  const { only, exclude, totalsBySide = { first: 0, second: 0 } } = options;
  const scoring = scoringPoints(game).filter(
    (point) => (!only || isAmong(point, only)) && !isAmong(point, exclude),
  );
  if (scoring.length === 0) return search(options);

  const startedAt = now();
  const first = await search(shareOf(options, SHARES.best));
  if (!isScored(first)) return first;
  const rivals = scoring.filter((point) => !isAmong(point, first.best));
  const compared =
    rivals.length > 0 ? await compare(engine, game, [...first.best, ...rivals], options) : undefined;
  // Estimates are comparable only within one search, but a forced line holds wherever it was found.
  const seen = oncePerMove([
    ...first.lines.filter(({ score }) => isDecided(score)),
    ...(compared ?? first).lines,
  ]);
  const another =
    seen.every(loses) && !loses(first) ? await search(shareOf(options, SHARES.another)) : undefined;
  const main = isScored(another) ? another : first;
  const found = oncePerMove([...seen, ...(another?.lines ?? [])]);

  const ranked = byWorth(game, found, { side: game.toMove, totalsBySide });
  const lines = oncePerMove([...ranked, ...main.lines]).slice(0, options.lines ?? 1);
  const nodes = first.nodes + (compared?.nodes ?? 0) + (another?.nodes ?? 0);
  const analysis = analysisOf(game, { ...main, lines, nodes, timeMs: now() - startedAt });
  if (!loses(analysis)) return analysis;

  // The line speaks for its own move. Whether the position is lost is for a search of every move to say.
  const holding = ranked.find((line) => !loses(line));
  if (!holding && main.mate !== null) return analysis;
  const { score, mate } = holding ?? { score: unproven(analysis.score), mate: null };
  const worth = { score, mate, winRate: winRate(score), scoreKind: scoreKindOf(mate, analysis.depth) };
  return { ...analysis, ...worth, ...(holding && { lossByChoice: true }) };
}

function loses({ score }: { readonly score: number }): boolean {
  return isDecided(score) && score < 0;
}

/** 0 for a line that keeps the round open, 1 for a likely loss, 2 for a proven one, and 3 for one on the next turn. */
function certaintyOfLoss(game: Game, line: Line): number {
  if (losesAtOnce(game, line.moves.slice(0, 1))) return 3;
  return loses(line) ? (line.mate === null ? 1 : 2) : 0;
}

/** However poor an open round looks, a guess is no reason to give it up: only winning the match is. */
function byWorth(game: Game, lines: readonly Line[], stake: Stake): Line[] {
  return lines
    .map((line) => ({ line, worth: lineWorth(game, line, stake) }))
    .map(({ line, worth }) => ({ line, worth, doom: winsMatch(worth) ? 0 : certaintyOfLoss(game, line) }))
    .sort((a, b) => a.doom - b.doom || b.worth - a.worth)
    .map(({ line }) => line);
}

/** A line for each of these points, or undefined if the time runs out first. */
async function compare(
  engine: Engine,
  game: Game,
  only: readonly Point[],
  options: TurnOptions,
): Promise<Analysis | undefined> {
  const { budget, ...limits } = shareOf(options, SHARES.comparison);
  const share = SearchBudget.of(engine, { ...limits, timeMs: budget?.targetMs ?? limits.timeMs });
  const analysis = await share.analyse(game, { only, lines: only.length });
  return isSearched(analysis) ? analysis : undefined;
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
