/** All that there is to know about a game or a match at the terminal. Each change makes a new `Sitting`. */

import { allowedMs, type Clocks, endTurn, spend, startClocks } from '../game/clocks.js';
import { Game } from '../game/game.js';
import { type ByPlayer, otherPlayer, type Player } from '../game/players.js';
import { Round } from '../game/round.js';
import { afterRound, matchWinner, playerPoints, type Standing, startMatch } from '../game/scoring.js';

export type Seat = 'person' | 'engine';

/** How a round can end off the board. */
export interface Forfeit {
  readonly loser: Player;
  readonly by: 'time' | 'resignation';
}

export interface Sitting {
  /** Against the engine, the person is player 0. */
  readonly seats: ByPlayer<Seat>;
  readonly level: number;
  /** For the engine's random choices in this round. */
  readonly seed: number;
  /** Before this round. */
  readonly standing: Standing;
  readonly round: Round;
  readonly clocks: Clocks;
  readonly forfeit?: Forfeit;
}

/** Null once the round has ended. */
export function toAct({ round, forfeit }: Sitting): Player | null {
  return forfeit ? null : round.toAct;
}

export function people({ seats }: Sitting): Player[] {
  return ([0, 1] as const).filter((player) => seats[player] === 'person');
}

/** Runs a player's clock, which may cost them the round. */
export function afterThinking(sitting: Sitting, player: Player, ms: number): Sitting {
  const clocks = spend(sitting.clocks, player, ms);
  return allowedMs(clocks, player) > 0
    ? { ...sitting, clocks }
    : { ...sitting, clocks, forfeit: { loser: player, by: 'time' } };
}

/** A turn lasts until the other player must act, however many stones and choices it holds. */
export function afterAction(sitting: Sitting, player: Player, round: Round): Sitting {
  return {
    ...sitting,
    round,
    clocks: round.toAct === player ? sitting.clocks : endTurn(sitting.clocks, player),
  };
}

/** Null for a draw. */
export function roundWinner({ round, forfeit }: Sitting): Player | null {
  if (forfeit) return otherPlayer(forfeit.loser);
  const side = round.game.result?.winner;
  return side ? round.playerOf(side) : null;
}

export function pointsOfRound({ round, forfeit }: Sitting): ByPlayer<number> {
  return playerPoints(round, forfeit?.loser);
}

export function standingAfter(sitting: Sitting): Standing {
  return afterRound(sitting.standing, pointsOfRound(sitting));
}

export function needsAnotherRound(sitting: Sitting): boolean {
  return sitting.round.game.rule.points && matchWinner(standingAfter(sitting).totals) === null;
}

export function nextRound(sitting: Sitting): Sitting {
  return onEmptyBoard(sitting, standingAfter(sitting));
}

/** A new game or match, which the other player opens. */
export function startAgain(sitting: Sitting): Sitting {
  return onEmptyBoard(sitting, startMatch(otherPlayer(sitting.round.opener)));
}

function onEmptyBoard({ seats, level, seed, round, clocks }: Sitting, standing: Standing): Sitting {
  const game = Game.start(round.game.rule, round.game.size);
  return {
    seats,
    level,
    seed: seed + 1,
    standing,
    round: Round.start(game, standing.opener),
    clocks: startClocks(clocks.control),
  };
}
