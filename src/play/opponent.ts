/** The engine at the table: its stones, its part in a swap opening, and its use of the clock. */

import type { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import type { TurnOptions } from '../engine/types.js';
import { allowedMs, type Clocks, gameLeftMs } from '../game/clocks.js';
import type { Player } from '../game/players.js';
import type { Round } from '../game/round.js';
import { type Standing, totalsBySide } from '../game/scoring.js';
import type { Point } from '../game/types.js';
import { budgetFor } from '../search/clock.js';
import { balance } from './balance.js';
import { chooseAtLevel, DEFAULT_TURN_MS } from './levels.js';
import { decideSwap } from './swap.js';

/** What the engine needs to know of a game with a person, in the terminal or in a page. */
export interface Situation {
  readonly round: Round;
  readonly level: number;
  /** For the engine's random choices in this round. */
  readonly seed: number;
  /** Before this round. */
  readonly standing: Standing;
  readonly clocks: Clocks;
}

/** What the user asked of each turn. The time is in milliseconds. */
interface AskedLimits {
  readonly time?: number;
  readonly depth?: number;
  readonly nodes?: number;
}

/** Kept back from a clock for the work around the search. */
const SPARE_MS = 60;

/** The round after what the engine, at the situation's level, does for this player. */
export async function engineAction(
  engine: Engine,
  situation: Situation,
  options: TurnOptions,
): Promise<Round> {
  const { round, level, standing } = situation;
  const { game, task } = round;
  if (task.kind === 'move') {
    const totals = totalsBySide(standing, round);
    return withStones(round, await chooseAtLevel(engine, game, { ...options, level, standing: totals }));
  }

  // An opening has more work around its searches than a move has, so it leaves half of the limit spare.
  const { budget } = options;
  const timeMs = budget ? Math.min(budget.targetMs, budget.limitMs / 2) : options.timeMs;
  const limits = { ...options, timeMs, budget: undefined };
  if (task.kind === 'place' && game.moveCount > 0) {
    return withStones(round, (await balance(engine, game, task.stones > 1 ? 2 : 1, limits)).best);
  }
  const decision = await decideSwap(engine, game, limits);
  if ('side' in decision) return round.choose(decision.side);
  return withStones(task.kind === 'choose' ? round.choose('add') : round, decision.stones);
}

function withStones(round: Round, stones: readonly Point[]): Round {
  return stones.reduce((before, stone) => before.play(stone), round);
}

/** The limits asked for, or else a default time. */
function askedOrUsual({ seed }: Situation, { time, depth, nodes }: AskedLimits): TurnOptions {
  return withSomeLimit({ timeMs: time, depth, nodes, seed }, { timeMs: DEFAULT_TURN_MS });
}

/** The limits asked for, within what the clocks allow. */
export function turnLimits(situation: Situation, player: Player, asked: AskedLimits): TurnOptions {
  const { clocks, round } = situation;
  const limits = askedOrUsual(situation, asked);
  const allowed = allowedMs(clocks, player);
  if (allowed === Infinity) return limits;

  const { gameMs, incrementMs } = clocks.control;
  const turnMs = Math.max(0, Math.min(allowed - SPARE_MS, asked.time ?? Infinity));
  const leftMs = gameMs && gameLeftMs(clocks, player);
  return { ...limits, budget: budgetFor({ turnMs, leftMs, incrementMs }, round.game.moveCount) };
}

/** The player's clock runs during a hint, so it takes only a part of their time. */
export function hintLimits(situation: Situation, player: Player, asked: AskedLimits): TurnOptions {
  const limits = askedOrUsual(situation, asked);
  const timeMs = Math.min(limits.timeMs ?? Infinity, allowedMs(situation.clocks, player) / 4);
  return timeMs === Infinity ? limits : { ...limits, timeMs };
}
