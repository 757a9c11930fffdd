/** What a line of play is worth when rounds are played for points. */

import type { Game } from '../game/game.js';
import { LINES } from '../game/geometry.js';
import { rowThrough } from '../game/rows.js';
import { MATCH_POINTS, matchWinner, POINTS_FOR_FIVE, roundPoints } from '../game/scoring.js';
import { bySide, opponent } from '../game/sides.js';
import type { BySide, Point, Side } from '../game/types.js';
import { isDecided, winRate } from '../search/score.js';
import type { Line } from '../search/types.js';

/** Rough figures for a round between equals: what its winner scores, and how far the margin swings. */
const POINTS_PER_ROUND = 7;
const MARGIN_SPREAD = 4;

/** Breaks ties between ends that decide the match alike. */
const WORTH_OF_MARGIN = 1e-4;

/** One side's stake in a round: the totals before it decide what its points are worth. */
export interface Stake {
  readonly side: Side;
  readonly totalsBySide: BySide<number>;
}

/** Moves that score at once for the side to move: a win, a capture, or a solid four. */
export function scoringPoints(game: Game): Point[] {
  const { toMove, captured } = game;
  const grid = game.grid();
  return game.legalPoints().filter((point) => {
    if (LINES.some((line) => rowThrough(grid, point, line, toMove).length >= 4)) return true;
    return game.play(point).captured[toMove] > captured[toMove];
  });
}

/** About the chance of winning the match, after a line that the search gave for the side to move in `game`. */
export function lineWorth(game: Game, line: Line, stake: Stake): number {
  if (isDecided(line.score))
    return forcedWorth(game, line.moves, line.score > 0 ? game.toMove : opponent(game.toMove), stake);

  // A four can still be made later, so while the round is open only the pairs that change hands now count.
  const { captured } = afterLine(game, line.moves.slice(0, 2));
  const pairs = bySide((side) => Math.floor(captured[side] / 2));
  const ifWonBy = (winner: Side): number => pointsWorth(withFive(pairs, winner), stake);
  const chance = winRate(line.score);
  return chance * ifWonBy(game.toMove) + (1 - chance) * ifWonBy(opponent(game.toMove));
}

/** Whether a line of this worth ends the match with a win. */
export function winsMatch(worth: number): boolean {
  return worth > 1;
}

/** Follows a forced line, but lets the loser's last move score instead of putting up a useless block. */
function forcedWorth(game: Game, moves: readonly Point[], winner: Side, stake: Stake): number {
  const end = afterLine(game, moves);
  if (!end.result) return pointsWorth(withFive(roundPoints(end), winner), stake);

  const lastChance = end.moveCount - game.moveCount > 2 ? end.previous?.previous : undefined;
  const grabs =
    lastChance && lastChance.toMove !== winner
      ? scoringPoints(lastChance).map((point) => lastChance.play(point))
      : [];
  const worths = [end, ...grabs.flatMap((grab) => bestWin(grab, winner, stake))].map((ending) =>
    endWorth(ending, stake),
  );
  return winner === stake.side ? Math.min(...worths) : Math.max(...worths);
}

/** The winner's richest way to end the round at once, if there is any. */
function bestWin(game: Game, winner: Side, { totalsBySide }: Stake): Game[] {
  const worth = (ending: Game): number => endWorth(ending, { side: winner, totalsBySide });
  return scoringPoints(game)
    .map((point) => game.play(point))
    .filter((ending) => ending.result?.winner === winner)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, 1);
}

function afterLine(game: Game, moves: readonly Point[]): Game {
  const [move, ...rest] = moves;
  return move && !game.whyIllegal(move) ? afterLine(game.play(move), rest) : game;
}

function withFive(points: BySide<number>, winner: Side): BySide<number> {
  return { ...points, [winner]: points[winner] + POINTS_FOR_FIVE };
}

function endWorth(game: Game, stake: Stake): number {
  return pointsWorth(roundPoints(game), stake);
}

/** A lead is safer the fewer rounds are left, and at 21 it is all that counts. */
function pointsWorth(points: BySide<number>, { side, totalsBySide }: Stake): number {
  const [ours, theirs] = [side, opponent(side)].map((each) => totalsBySide[each] + points[each]);
  const margin = ours - theirs;
  if (matchWinner([ours, theirs]) !== null) return Number(margin > 0) + margin * WORTH_OF_MARGIN;
  const roundsLeft = Math.max(1, (MATCH_POINTS - Math.max(ours, theirs)) / POINTS_PER_ROUND);
  return 1 / (1 + Math.exp(-margin / (MARGIN_SPREAD * Math.sqrt(roundsLeft))));
}
