import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import { WIN } from '../kernels/patterns.js';
import { isDecided, winRate } from '../search/score.js';
import type { Line, SearchResult } from '../search/types.js';
import type { Analysis } from './types.js';

export function analysisOf(game: Game, result: SearchResult, helperNodes: number): Analysis {
  const { lines, depth, nodes, timeMs } = result;
  const [{ moves, score, mate }] = lines;
  const best = moves.slice(0, game.stonesLeft);
  return { best, winRate: winRate(score), score, mate, depth, nodes: nodes + helperNodes, timeMs, lines };
}

/** A turn of which nothing is known but that it is legal and, given its game, whether it wins on the spot. */
export function unsearched(turn: readonly Point[], game?: Game): Analysis {
  const mate = game && game.playAll(turn).result?.winner === game.toMove ? turn.length : null;
  const score = mate === null ? 0 : WIN - mate;
  const lines = [{ moves: turn, score, mate }];
  return { best: turn, winRate: winRate(score), score, mate, depth: 0, nodes: 0, timeMs: 0, lines };
}

/** A line's worth for people: `+120`, `win in 5` (stones), or `winning` where the proof is not complete. */
export function formatScore({ score, mate }: Pick<Line, 'score' | 'mate'>): string {
  if (mate !== null) return `${mate > 0 ? 'win' : 'loss'} in ${Math.abs(mate)}`;
  if (isDecided(score)) return score > 0 ? 'winning' : 'losing';
  return `${score >= 0.5 ? '+' : ''}${Math.round(score)}`;
}
