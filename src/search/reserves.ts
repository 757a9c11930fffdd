/** All the time that is kept back from a clock, from the search outwards. */

/** The search ends this long before its deadline, so that its own answer is the one that arrives. */
export const RETURN_TRIP_MS = 2;

/** For the way from the search to the manager, and for a busy machine. */
const TURN_RESERVE_MS = 30;
const GAME_RESERVE_MS = 150;

/** For the work around the search, in a game whose clocks are our own. */
export const LIVE_GAME_RESERVE_MS = 60;

const POOL_RESERVE_MS = 10;
const RESERVE_PER_STONE_MS = 2;
const MOST_MANAGER_RESERVE_MS = 300;
/** A process that has loaded a database has more garbage to collect, even in a turn that does not read it. */
const DATABASE_RESERVE_FACTOR = 2;

export function spendableOfTurn(turnMs: number): number {
  return Math.max(turnMs * 0.97 - TURN_RESERVE_MS, turnMs / 3);
}

export function spendableOfGame(leftMs: number): number {
  return Math.max(leftMs - GAME_RESERVE_MS, 0);
}

/** A pool's answer may have to wait while the main thread serves other games. */
export function spendableInPool(timeMs: number): number {
  return Math.max(timeMs - POOL_RESERVE_MS, timeMs / 2);
}

/** Under a manager even an instant move costs time on the way, and a game that has been long tends to go on. */
export function managerReserveMs(stonesOnBoard: number, hasDatabase = false): number {
  const reserveMs = Math.min(stonesOnBoard * RESERVE_PER_STONE_MS, MOST_MANAGER_RESERVE_MS);
  return hasDatabase ? reserveMs * DATABASE_RESERVE_FACTOR : reserveMs;
}
