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

/** Even in a match that is all but decided, a round counts for this much. */
const LEAST_SWING = 0.1;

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
  const points = linePoints(game, line, stake);
  if (isDecided(line.score)) return pointsWorth(points, stake);
  const ifWonBy = (winner: Side): number => pointsWorth(withFive(points, winner), stake);
  const chance = winRate(line.score);
  return chance * ifWonBy(game.toMove) + (1 - chance) * ifWonBy(opponent(game.toMove));
}

/** By how many points a line leaves the side ahead in this round. */
export function lineMargin(game: Game, line: Line, stake: Stake): number {
  const points = linePoints(game, line, stake);
  return points[stake.side] - points[opponent(stake.side)];
}

/** How much more a five of one's own is worth than the opponent's. */
export function roundSwing(stake: Stake): number {
  const ifWonBy = (winner: Side): number => pointsWorth(withFive({ first: 0, second: 0 }, winner), stake);
  return Math.max(ifWonBy(stake.side) - ifWonBy(opponent(stake.side)), LEAST_SWING);
}

function linePoints(game: Game, line: Line, stake: Stake): BySide<number> {
  if (isDecided(line.score))
    return forcedPoints(game, line.moves, line.score > 0 ? game.toMove : opponent(game.toMove), stake);
  // A four can still be made later, so while the round is open only the pairs that change hands now count.
  const { captured } = afterLine(game, line.moves.slice(0, 2));
  return bySide((side) => Math.floor(captured[side] / 2));
}

/** Whether a line of this worth ends the match with a win. */
export function winsMatch(worth: number): boolean {
  return worth > 1;
}

/** Follows a forced line, but lets the loser's last move score instead of putting up a useless block. */
function forcedPoints(game: Game, moves: readonly Point[], winner: Side, stake: Stake): BySide<number> {
  const end = afterLine(game, moves);
  if (!end.result) return withFive(roundPoints(end), winner);

  const lastChance = end.moveCount - game.moveCount > 2 ? end.previous?.previous : undefined;
  const grabs =
    lastChance && lastChance.toMove !== winner
      ? scoringPoints(lastChance).map((point) => lastChance.play(point))
      : [];
  const endings = [end, ...grabs.flatMap((grab) => bestWin(grab, winner, stake))].sort(
    (a, b) => endWorth(a, stake) - endWorth(b, stake),
  );
  return roundPoints(endings[winner === stake.side ? 0 : endings.length - 1]);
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
