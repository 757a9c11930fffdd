/** The analysis of three stones under one of Renju's tournament rules, by the swaps and offers that follow. */

import { analysisOf, isSearched, unscored } from '../../engine/analysis.js';
import type { Engine } from '../../engine/engine.js';
import { fallbackTurn, isAmong } from '../../engine/fallback.js';
import {
  FOURTHS_WEIGHED,
  mostOffers,
  type OpeningAnalysis,
  offersOf,
  type SearchedFourth,
  worthsOfFourths,
} from '../../engine/opening-worth.js';
import { now } from '../../engine/time.js';
import type { AnalyseOptions, Analysis, UnscoredTurn } from '../../engine/types.js';
import type { Game } from '../../game/game.js';
import { distinctPoints } from '../../game/offers.js';
import type { Point } from '../../game/types.js';
import { informed } from '../informed.js';
import { SearchBudget } from '../search-budget.js';
import { likelyFourths } from './outlook.js';

/** A long analysis makes the table several times, each longer than the last, so that there soon is a whole one. */
const FIRST_TABLE_MS = 2000;
const GROWTH = 4;

/** The limits are those of the whole table. */
export async function analyseFourths(
  engine: Engine,
  game: Game,
  options: AnalyseOptions,
): Promise<OpeningAnalysis | UnscoredTurn> {
  const { timeMs, signal, onProgress } = options;
  const endsAt = now() + (timeMs ?? 0);
  let table: OpeningAnalysis | undefined;
  const make = async (limits: AnalyseOptions): Promise<void> => {
    const made = await makeTable(engine, game, { ...limits, onProgress: table ? undefined : onProgress });
    if (made && (made.fourths?.length ?? 0) >= (table?.fourths?.length ?? 0)) table = made;
    if (table) onProgress?.(table);
  };
  const isTimeAlone = options.depth === undefined && options.nodes === undefined;
  for (let ms = FIRST_TABLE_MS; isTimeAlone && GROWTH * ms < endsAt - now() && !signal?.aborted; ms *= GROWTH)
    await make({ ...options, timeMs: ms });
  await informed(table ? { ...options, timeMs: endsAt - now() } : options, make, () => table !== undefined);
  return table ?? unscored(fallbackTurn(game, options));
}

/** Undefined if the limits were too small for any row. */
async function makeTable(
  engine: Engine,
  game: Game,
  options: AnalyseOptions,
): Promise<OpeningAnalysis | undefined> {
  const { only, exclude, lines = 1 } = options;
  const startedAt = now();
  const budget = SearchBudget.of(engine, options);
  const count = mostOffers(game.rule.opening.steps);
  const among = (only ?? game.legalPoints()).filter((point) => !isAmong(point, exclude));
  const stones = await likelyFourths(budget, game, Math.max(lines, FOURTHS_WEIGHED), among);
  const rows: SearchedFourth[] = [];
  const soFar = (): OpeningAnalysis =>
    tableOf(game, rows, lines, { nodes: budget.nodesSpent, timeMs: now() - startedAt });
  await budget.spread(stones, async (move: Point, part) => {
    const after = game.play(move);
    const search = await part.analyse(after, { only: distinctPoints(after), lines: count });
    if (!isSearched(search)) return;
    rows.push({ move, ...offersOf(search.lines), search });
    options.onProgress?.(soFar());
  });
  return rows.length > 0 ? soFar() : undefined;
}

function tableOf(
  game: Game,
  rows: readonly SearchedFourth[],
  lines: number,
  effort: Pick<Analysis, 'nodes' | 'timeMs'>,
): OpeningAnalysis {
  const searches = rows.map(({ search }) => search);
  const worths = worthsOfFourths(
    game,
    searches.map((search) => ({ fifths: search.lines.map(({ score }) => score) })),
  );
  const ranked = rows.map((row, index) => ({ row, score: worths[index] })).sort((a, b) => b.score - a.score);
  const result = {
    lines: ranked.slice(0, lines).map(({ row, score }) => ({ moves: [row.move], score, mate: null })),
    depth: 1 + Math.max(...searches.map(({ depth }) => depth)),
    ...effort,
    drawRate: ranked[0].row.search.drawRate,
  };
  return { ...analysisOf(game, result), fourths: ranked.map(({ row }) => row) };
}
