/** Results with their points by name, as the library returns them and `--json` prints them. */

import type { Solution } from '../engine/solve-types.js';
import type { Analysis } from '../engine/types.js';
import type { Game } from '../game/game.js';
import { type Coords, formatPoint } from '../game/notation.js';
import type { Point } from '../game/types.js';
import type { Line } from '../search/types.js';

export interface NamedLine extends Omit<Line, 'moves'> {
  /** Both sides' stones, starting with the whole of this turn. */
  readonly moves: readonly string[];
}

export interface NamedAnalysis extends Omit<Analysis, 'best' | 'lines'> {
  /** The points of the turn: two in Connect6, unless the first wins. */
  readonly best: readonly string[];
  /** Best first. */
  readonly lines: readonly NamedLine[];
}

export interface NamedSolution extends Pick<Solution, 'result' | 'nodes' | 'timeMs'> {
  /** The main line, both sides, through the winning stone. Empty without a win. */
  readonly moves: readonly string[];
  /** Under `defend`: the turns after which no win is found. */
  readonly defences?: readonly string[];
  /** Those of the defences for which a limit ran out, so that a win may yet follow. */
  readonly undecided?: readonly string[];
  /** The text of a proof file, after a win, if it was asked for. */
  readonly proof?: string;
}

function pointNames({ size }: Game, points: readonly Point[], coords?: Coords): string[] {
  return points.map((point) => formatPoint(point, size, coords));
}

export function nameAnalysis(game: Game, analysis: Analysis, coords?: Coords): NamedAnalysis {
  return {
    ...analysis,
    best: pointNames(game, analysis.best, coords),
    timeMs: Math.round(analysis.timeMs),
    lines: analysis.lines.map(({ moves, score, mate }) => ({
      moves: pointNames(game, moves, coords),
      score,
      mate,
    })),
  };
}

export function nameSolution(game: Game, solution: Solution, coords?: Coords): NamedSolution {
  const { result, moves, nodes, timeMs, defences, undecided } = solution;
  const nameOf = (turn: readonly Point[]): string => pointNames(game, turn, coords).join(' ');
  return {
    result,
    moves: pointNames(game, moves, coords),
    defences: defences?.map(nameOf),
    undecided: undecided?.map(nameOf),
    nodes,
    timeMs,
  };
}
