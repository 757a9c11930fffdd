import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import { WIN } from '../kernels/patterns.js';
import { isDecided, winRate } from '../search/score.js';
import type { Line, SearchResult } from '../search/types.js';
import type { Analysis, Finding, ScoreKind, UnscoredTurn } from './types.js';

export function analysisOf(game: Game, result: SearchResult, helperNodes = 0): Analysis {
  const { lines, depth, timeMs } = result;
  const [{ moves, score, mate }] = lines;
  const best = moves.slice(0, game.stonesLeft);
  const nodes = result.nodes + helperNodes;
  const scoreKind = result.isBound && mate === null && depth > 0 ? 'bound' : scoreKindOf(mate, depth);
  const rates = { winRate: winRate(score), drawRate: drawRateAt(score, result.drawRate) };
  return { best, scoreKind, ...rates, score, mate, depth, nodes, timeMs, lines };
}

/** The network's estimate, as far as the score leaves room for it. */
export function drawRateAt(score: number, estimate: number | null = null): number | null {
  if (isDecided(score)) return 0;
  return estimate === null ? null : Math.min(estimate, 2 * winRate(-Math.abs(score)));
}

export function scoreKindOf(mate: number | null, depth: number): ScoreKind {
  return mate !== null ? 'proof' : depth > 0 ? 'search' : 'static';
}

export function isScored(finding: Finding | undefined): finding is Analysis {
  return finding !== undefined && finding.scoreKind !== 'none';
}

/** Whether its score has been through a search, and so can be decided by. */
export function isSearched(finding: Finding | undefined): finding is Analysis {
  return isScored(finding) && finding.scoreKind !== 'static';
}

export function isFromBook(finding: Finding): boolean {
  return finding.scoreKind === 'none' && finding.fromBook === true;
}

export function unscored(best: readonly Point[]): UnscoredTurn {
  const nothing = { winRate: null, drawRate: null, score: null, mate: null };
  return { best, scoreKind: 'none', ...nothing, depth: 0, nodes: 0, timeMs: 0, lines: [] };
}

/** A turn of which nothing is known but whether it ends the game on the spot. */
export function unsearched(turn: readonly Point[], game: Game): Finding {
  const winner = game.playAll(turn).result?.winner;
  if (!winner) return unscored(turn);
  const sign = winner === game.toMove ? 1 : -1;
  const lines = [{ moves: turn, score: sign * (WIN - turn.length), mate: sign * turn.length }];
  return analysisOf(game, { lines, depth: 0, nodes: 0, timeMs: 0 });
}

/** A line's worth for people: `+120`, `win in 5` (stones), or `winning` where the proof is not complete. */
export function formatScore({ score, mate }: Pick<Line, 'score' | 'mate'>): string {
  if (mate !== null) return `${mate > 0 ? 'win' : 'loss'} in ${Math.abs(mate)}`;
  if (isDecided(score)) return score > 0 ? 'winning' : 'losing';
  return `${score >= 0.5 ? '+' : ''}${Math.round(score)}`;
}
