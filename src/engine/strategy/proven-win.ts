/** When a search may take its answer from a strategy, and how that reads. */

import type { Game } from '../../game/game.js';
import { samePoint } from '../../game/geometry.js';
import { WIN } from '../../kernels/patterns.js';
import { analysisOf, isScored } from '../analysis.js';
import type { AnalyseOptions, Analysis, Finding } from '../types.js';
import { strategyNameFor } from './shipped.js';
import type { StrategyWin } from './strategy-job.js';

/** A limit on depth or nodes asks for a search of that strength, as every level but the last does. */
export function mayUseStrategy(game: Game, { depth, nodes, only, exclude }: AnalyseOptions): boolean {
  return (depth ?? nodes ?? only ?? exclude?.[0]) === undefined && strategyNameFor(game) !== undefined;
}

export function analysisOfWin(game: Game, { moves, turns, nodes }: StrategyWin, timeMs: number): Analysis {
  const mate = 2 * turns - 1;
  return analysisOf(game, { lines: [{ moves, score: WIN - mate, mate }], depth: 0, nodes, timeMs });
}

/** A search's lines with the proven one first, unless it has proved a win itself. */
export function withProvenLine(game: Game, proven: Analysis, found: Finding): Analysis {
  if (!isScored(found)) return proven;
  if ((found.mate ?? 0) > 0) return found;
  const others = found.lines.filter(({ moves }) => !samePoint(moves[0], proven.best[0]));
  return analysisOf(game, { ...found, lines: [...proven.lines, ...others].slice(0, found.lines.length) });
}
