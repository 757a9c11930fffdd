/** When real time counts against a live game, which may pass from one window to another. */

import type { LiveGame } from './live-game.js';

export interface Attendance {
  /** The players are at the game, and not studying it or playing it somewhere else. */
  readonly isAtBoard: boolean;
  readonly isEngineReady: boolean;
}

/** How a game's clock stood at some moment, as the window that kept it tells the others. */
export interface ClockReading {
  /** How many actions the round had had. */
  readonly actions: number;
  readonly turnUsedMs: number;
  /** `closed` is a clock that was running as its window went away. */
  readonly state: 'running' | 'waiting' | 'closed';
  /** As `Date.now` counts. */
  readonly at: number;
}

/**
 * For how long after a reading its clock has gone on. A hidden window reads its clock only once a minute, and
 * one that reloads is back within seconds. After a longer silence the game was put aside, and has waited.
 */
const LONGEST_SILENCE_MS: Readonly<Record<ClockReading['state'], number>> = {
  running: 65_000,
  closed: 10_000,
  waiting: 0,
};

const SECOND_MS = 1000;

/** An engine that has not loaded, or has failed, loses no time by it. */
export function clockRuns(live: LiveGame, { isAtBoard, isEngineReady }: Attendance): boolean {
  return live.isTimed && live.toAct !== null && isAtBoard && (isEngineReady || !live.isEnginesTurn);
}

export function msToNextSecond(live: LiveGame): number {
  return Math.ceil(live.timeLeftMs(live.playerToAct()) % SECOND_MS) || SECOND_MS;
}

export function readingOf(
  { round, clocks }: LiveGame,
  state: ClockReading['state'],
  at: number,
): ClockReading {
  return { actions: round.actions.length, turnUsedMs: clocks.turnUsedMs, state, at };
}

/** The game with all the time charged that the reading says has passed by `now`. It never gives any back. */
export function caughtUp(live: LiveGame, reading: ClockReading, now: number = reading.at): LiveGame {
  if (reading.actions !== live.round.actions.length) return live;
  const silenceMs = Math.max(0, now - reading.at);
  // An engine's thought ends with its window.
  const hasRun = silenceMs <= LONGEST_SILENCE_MS[reading.state] && !live.isEnginesTurn;
  const behindMs = reading.turnUsedMs + (hasRun ? silenceMs : 0) - live.clocks.turnUsedMs;
  return behindMs > 0 ? live.spend(behindMs) : live;
}
