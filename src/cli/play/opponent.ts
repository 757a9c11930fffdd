/** The engine at the table: its stones, its part in a swap opening, and its use of the clock. */

import { balance } from '../../engine/balance.js';
import type { Engine } from '../../engine/engine.js';
import { chooseAtLevel, DEFAULT_TURN_MS } from '../../engine/levels.js';
import { decideSwap } from '../../engine/swap.js';
import type { TurnOptions } from '../../engine/types.js';
import { allowedMs, gameLeftMs } from '../../game/clocks.js';
import type { Player } from '../../game/players.js';
import type { Round } from '../../game/round.js';
import { totalsBySide } from '../../game/scoring.js';
import type { Point } from '../../game/types.js';
import { budgetFor } from '../../search/clock.js';
import type { LimitFlags } from '../common/flags.js';
import type { Sitting } from './sitting.js';

/** Kept back from a clock for the work around the search. */
const SPARE_MS = 60;

/** The round after what the engine, at the sitting's level, does for this player. */
export async function engineAction(engine: Engine, sitting: Sitting, options: TurnOptions): Promise<Round> {
  const { round, level, standing } = sitting;
  const { game, task } = round;
  if (task.kind === 'move') {
    const totals = totalsBySide(standing, round);
    return withStones(round, await chooseAtLevel(engine, game, { ...options, level, standing: totals }));
  }

  const limits = { ...options, timeMs: options.budget?.targetMs ?? options.timeMs, budget: undefined };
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

/** The flags' limits, or else a default time. */
function flagLimits({ seed }: Sitting, { time, depth, nodes }: LimitFlags): TurnOptions {
  return { timeMs: time ?? (depth || nodes ? undefined : DEFAULT_TURN_MS), depth, nodes, seed };
}

/** The flags' limits, within what the clocks allow. */
export function turnLimits(sitting: Sitting, player: Player, flags: LimitFlags): TurnOptions {
  const { clocks, round } = sitting;
  const limits = flagLimits(sitting, flags);
  const allowed = allowedMs(clocks, player);
  if (allowed === Infinity) return limits;

  const { gameMs, incrementMs } = clocks.control;
  const turnMs = Math.max(0, Math.min(allowed - SPARE_MS, flags.time ?? Infinity));
  const leftMs = gameMs && gameLeftMs(clocks, player);
  return { ...limits, budget: budgetFor({ turnMs, leftMs, incrementMs }, round.game.moveCount) };
}

/** The player's clock runs during a hint, so it takes only a part of their time. */
export function hintLimits(sitting: Sitting, player: Player, flags: LimitFlags): TurnOptions {
  const limits = flagLimits(sitting, flags);
  const timeMs = Math.min(limits.timeMs ?? Infinity, allowedMs(sitting.clocks, player) / 4);
  return timeMs === Infinity ? limits : { ...limits, timeMs };
}
