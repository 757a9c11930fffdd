/** Turn and game clocks. They read no time themselves: the caller says how much has passed. */

import { type ByPlayer, byPlayer, type Player } from './players.js';

/** Any part may be left out. */
export interface TimeControl {
  readonly turnMs?: number;
  readonly gameMs?: number;
  /** Added to a player's game clock after each of their turns. */
  readonly incrementMs?: number;
}

/** What the clocks have counted. */
export interface TimeUsed {
  /** What each player has used of the game's time, less their increments. */
  readonly usedMs: ByPlayer<number>;
  /** What the turn in progress has taken. */
  readonly turnUsedMs: number;
}

export interface Clocks extends TimeUsed {
  readonly control: TimeControl;
}

export function startClocks(control: TimeControl): Clocks {
  return { control, usedMs: [0, 0], turnUsedMs: 0 };
}

/** Charges the player whose turn it is. A turn can be charged many times. */
export function spend(clocks: Clocks, player: Player, ms: number): Clocks {
  return { ...clocks, usedMs: charged(clocks, player, ms), turnUsedMs: clocks.turnUsedMs + ms };
}

/** Adds the increment, and starts the turn clock afresh. */
export function endTurn(clocks: Clocks, player: Player): Clocks {
  return { ...clocks, usedMs: charged(clocks, player, -(clocks.control.incrementMs ?? 0)), turnUsedMs: 0 };
}

/** Infinity without a game clock. */
export function gameLeftMs({ control, usedMs }: Clocks, player: Player): number {
  return (control.gameMs ?? Infinity) - usedMs[player];
}

/** How long the player whose turn it is may still take, by both clocks. Below 0, they have lost on time. */
export function allowedMs(clocks: Clocks, player: Player): number {
  return Math.min((clocks.control.turnMs ?? Infinity) - clocks.turnUsedMs, gameLeftMs(clocks, player));
}

/** As a clock shows it: `4:07`. */
export function formatClock(ms: number): string {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function charged({ usedMs }: Clocks, player: Player, ms: number): ByPlayer<number> {
  return byPlayer((each) => usedMs[each] + (each === player ? ms : 0));
}
