/** Under `+points`, a move that keeps the round as it was can still cost the match. */

import { lineMargin, lineWorth, roundSwing, winsMatch } from '../engine/round-value.js';
import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { BySide, Point } from '../game/types.js';
import { isDecided } from '../search/score.js';
import type { Line } from '../search/types.js';
import type { RicherChoice } from './grading.js';
import { choiceOf } from './model.js';

/** Less than this only breaks a tie between ends that decide the match alike. */
const LEAST_LOSS = 0.01;

export interface PointsCount {
  /** The move that was played wins the match, whatever it does to the round. */
  readonly winsMatch: boolean;
  readonly richer?: RicherChoice;
}

/** `lines` come from one search, of the move that was played and of those that score. */
export function countPoints(
  game: Game,
  played: Point,
  lines: readonly Line[],
  totalsBySide: BySide<number>,
): PointsCount {
  const own = lines.find(({ moves }) => samePoint(moves[0], played));
  if (!own) return { winsMatch: false };
  const stake = { side: game.toMove, totalsBySide };
  const worth = lineWorth(game, own, stake);
  const [richer] = lines
    .filter((line) => outcomeOf(line) === outcomeOf(own) || winsMatch(lineWorth(game, line, stake)))
    .map((line) => ({
      ...choiceOf(line),
      points: lineMargin(game, line, stake) - lineMargin(game, own, stake),
      // In rounds won, so that it adds up with the losses of other moves.
      loss: Math.min(1, (lineWorth(game, line, stake) - worth) / roundSwing(stake)),
    }))
    .filter(({ points, loss }) => points > 0 && loss >= LEAST_LOSS)
    .sort((a, b) => b.loss - a.loss);
  return { winsMatch: isDecided(own.score) && winsMatch(worth), richer };
}

/** 1 for a won round, -1 for a lost one, and 0 while it is open. */
function outcomeOf({ score }: Line): number {
  return isDecided(score) ? Math.sign(score) : 0;
}
