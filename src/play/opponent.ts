/** The engine in a live game, as a player and as an adviser, and its use of the clock. */

import { isFromBook, isSearched } from '../engine/analysis.js';
import type { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import type { Analysis, Control, Limits, TurnOptions } from '../engine/types.js';
import { gameLeftMs } from '../game/clocks.js';
import { budgetFor } from '../search/clock.js';
import { LIVE_GAME_RESERVE_MS } from '../search/reserves.js';
import type { Decision } from './decision.js';
import { chooseAtLevel, DEFAULT_TURN_MS, MAX_LEVEL } from './levels.js';
import type { LiveGame } from './live-game.js';
import { decideOpening } from './opening/decide.js';

/** A stop gives the best decision so far. The seed is the game's. */
export type DecisionOptions = Omit<Limits, 'seed'> & Control<Analysis>;

/** What the engine does at the game's level for the player to act, within the limits and the clocks. */
export async function engineDecision(
  engine: Engine,
  live: LiveGame,
  options: DecisionOptions = {},
): Promise<Decision> {
  const { clocks, level, game } = live;
  const player = live.playerToAct();
  const limits = askedOrUsual(live, options);
  if (!live.isTimed) return decide(engine, live, level, limits);

  const { gameMs, incrementMs } = clocks.control;
  // Only at full strength is a long clock worth the wait.
  const askedMs = (level < MAX_LEVEL ? limits.timeMs : options.timeMs) ?? Infinity;
  const turnMs = Math.max(0, Math.min(live.timeLeftMs(player) - LIVE_GAME_RESERVE_MS, askedMs));
  const leftMs = gameMs && gameLeftMs(clocks, player);
  const budget = budgetFor({ turnMs, leftMs, incrementMs }, game.moveCount);
  return decide(engine, live, level, { ...limits, budget, patienceMs: live.timeLeftMs(player) / 4 });
}

/** What the engine would do at full strength. The player's clock runs, so it takes only a part of their time. */
export async function hint(engine: Engine, live: LiveGame, options: DecisionOptions = {}): Promise<Decision> {
  const limits = askedOrUsual(live, options);
  const timeMs = Math.min(limits.timeMs ?? Infinity, live.timeLeftMs(live.playerToAct()) / 4);
  return decide(engine, live, MAX_LEVEL, timeMs === Infinity ? limits : { ...limits, timeMs });
}

/** A level below the last takes one thread, so that it is as strong on any machine. */
export function threadsFor({ level }: LiveGame, available: number): number {
  return level < MAX_LEVEL ? 1 : available;
}

function askedOrUsual({ seed }: LiveGame, options: DecisionOptions): TurnOptions {
  const { timeMs, depth, nodes, signal, onProgress } = options;
  return withSomeLimit({ timeMs, depth, nodes, seed, signal, onProgress }, { timeMs: DEFAULT_TURN_MS });
}

async function decide(
  engine: Engine,
  live: LiveGame,
  level: number,
  options: TurnOptions,
): Promise<Decision> {
  if (live.task.kind === 'move') {
    const { totalsBySide } = live;
    const turn = await chooseAtLevel(engine, live.game, { ...options, level, totalsBySide });
    return { actions: turn.best, rated: isSearched(turn) ? turn.lines : [], fromBook: isFromBook(turn) };
  }
  // An opening has more work around its searches than a move has, so it leaves half of the limit spare.
  const { budget, ...limits } = options;
  const timeMs = budget ? Math.min(budget.targetMs, budget.limitMs / 2) : limits.timeMs;
  return decideOpening(engine, live.round, { ...limits, timeMs });
}
