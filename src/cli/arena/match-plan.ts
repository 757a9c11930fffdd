/** The flags of `match`, as what the arena takes. */

import { type MatchPlan, usualGames } from '../../arena/match/plan.js';
import {
  EMPTY_BOARD,
  listedOpenings,
  type OpeningSource,
  randomOpenings,
} from '../../arena/openings/sources.js';
import { entrantsOf } from '../../arena/players/entrants.js';
import type { Entrant } from '../../arena/players/settings.js';
import { atPlace } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { FREESTYLE } from '../../game/rules.js';
import { UsageError } from '../common/program.js';
import type { MatchFlags } from './match-flags.js';
import { readOpenings } from './opening-files.js';

interface MatchOpenings {
  /** Gives the match its rule and size. */
  readonly start: Game;
  readonly ruleAssumed: boolean;
  readonly openings: OpeningSource;
}

export async function openingsFor(flags: MatchFlags): Promise<MatchOpenings> {
  const { openings: path, randomOpening, seed } = flags;
  if (path === undefined) {
    const start = Game.start(flags.rule ?? FREESTYLE, flags.size);
    const openings = randomOpening ? randomOpenings(start, randomOpening, seed) : EMPTY_BOARD;
    return { start, ruleAssumed: !flags.rule, openings };
  }
  const positions = await readOpenings(path, flags);
  const games = positions.map(({ game }) => game);
  const openings = atPlace(path, () => listedOpenings(games, seed));
  return { start: games[0], ruleAssumed: positions[0].ruleAssumed, openings };
}

export function entrantsFor(flags: MatchFlags): Entrant[] {
  if (!flags.engine || flags.engine.length < 2) throw new UsageError('give --engine at least twice');
  const entrants = entrantsOf(flags.engine, {
    turnMs: flags.time,
    gameMs: flags.gameTime,
    incrementMs: flags.increment,
    toleranceMs: flags.tolerance,
    nodes: flags.nodes,
    depth: flags.depth,
    threads: flags.threads,
    hashMb: flags.hash,
    memoryMb: flags.memory,
    strictMemory: flags.strictMemory,
    info: flags.info ?? {},
  });
  const [textKey] = entrants.flatMap(({ program }) => Object.keys(program.info));
  if (flags.queue && textKey) {
    throw new UsageError(
      `only numbers cross the queue as INFO: give info.${textKey} to the workers' --engine`,
    );
  }
  return entrants;
}

export function planFor(flags: MatchFlags, entrants: readonly Entrant[], { rule, size }: Game): MatchPlan {
  const {
    sprt,
    drawAfter,
    excuse: excused = [],
    gauntlet = false,
    games: gamesPerPairing = usualGames(sprt),
  } = flags;
  const engines = entrants.map(({ settings }) => settings);
  return checkedPlan({ rule, size, engines, gauntlet, gamesPerPairing, drawAfter, excused, sprt });
}

/** Refuses flags that do not go with the engines. */
export function checkedPlan(plan: MatchPlan): MatchPlan {
  const names = plan.engines.map(({ name }) => name);
  const stranger = plan.excused.find((name) => !names.includes(name));
  if (stranger !== undefined) {
    throw new UsageError(`--excuse ${stranger}: the engines are named ${names.join(', ')}`);
  }
  if (plan.sprt && names.length > 2) throw new UsageError('--sprt compares two engines');
  return plan;
}
