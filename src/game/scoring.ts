/** Ninuki for points: what a round scores, and the match that rounds add up to. */

import type { Game } from './game.js';
import { type ByPlayer, byPlayer, otherPlayer, type Player } from './players.js';
import type { Round } from './round.js';
import { rowsOf } from './rows.js';
import { bySide } from './sides.js';
import type { BySide } from './types.js';

export const POINTS_FOR_FIVE = 5;
export const MATCH_POINTS = 21;

/** What each side scores if the round ends as it stands: for a five, for pairs taken, and for solid fours. */
export function roundPoints(game: Game): BySide<number> {
  const grid = game.grid();
  return bySide((side) => {
    const madeFive = game.result?.winner === side && game.result.reason === 'five';
    const pairs = Math.floor(game.captured[side] / 2);
    const fours = rowsOf(grid, side).filter((row) => row.length === 4).length;
    return (madeFive ? POINTS_FOR_FIVE : 0) + pairs + fours;
  });
}

/** A match between two rounds. */
export interface Standing {
  readonly totals: ByPlayer<number>;
  readonly roundsPlayed: number;
  /** Who opens the next round. */
  readonly opener: Player;
}

export function startMatch(opener: Player): Standing {
  return { totals: [0, 0], roundsPlayed: 0, opener };
}

/** Running out of time gives the other player a five's points, so that it is never the cheaper way to lose. */
export function playerPoints(round: Round, outOfTime: Player | null = null): ByPlayer<number> {
  const points = roundPoints(round.game);
  return byPlayer((player) => {
    const side = round.sideOf(player);
    return (side ? points[side] : 0) + (outOfTime === otherPlayer(player) ? POINTS_FOR_FIVE : 0);
  });
}

export function afterRound({ totals, roundsPlayed, opener }: Standing, points: ByPlayer<number>): Standing {
  return {
    totals: byPlayer((player) => totals[player] + points[player]),
    roundsPlayed: roundsPlayed + 1,
    opener: otherPlayer(opener),
  };
}

/** Null while another round must be played. */
export function matchWinner(totals: ByPlayer<number>): Player | null {
  if (Math.max(...totals) < MATCH_POINTS || totals[0] === totals[1]) return null;
  return totals[0] > totals[1] ? 0 : 1;
}

/** The totals under the colours that the players have in this round. */
export function totalsBySide({ totals }: Standing, round: Round): BySide<number> {
  return bySide((side) => totals[round.playerOf(side) ?? round.opener]);
}
