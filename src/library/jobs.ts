/** What each job takes, what it refuses, and what it asks of an engine. Results have their points as data. */

import { withSomeLimit } from '../engine/limits.js';
import { requestFor } from '../engine/request.js';
import type { Delegation } from '../engine/solving/long-proof/step-job.js';
import { gameToSolve } from '../engine/solving/solvable.js';
import {
  DEFAULT_SOLVE_MODE,
  type Solution,
  type SolveOptions,
  type SolveProgress,
  withUsualLimit,
} from '../engine/solving/solve-types.js';
import { solveByStrategy } from '../engine/strategy/solve-by-strategy.js';
import { now } from '../engine/time.js';
import type { Analysis, ReviewProgress } from '../engine/types.js';
import { InputError, OptionError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { parsePoints } from '../game/notation.js';
import type { BySide, Point } from '../game/types.js';
import type { Decision } from '../play/decision.js';
import { chooseAtLevel, MAX_LEVEL } from '../play/levels.js';
import { LiveGame } from '../play/live-game.js';
import { engineDecision, hint } from '../play/opponent.js';
import { checkStudy, DEFAULT_STUDY_MS, playTurn, type Study, study } from '../play/study.js';
import { infoOf } from '../record/saved-round.js';
import type { GameTree } from '../record/tree.js';
import type { Review } from '../review/model.js';
import { withResult } from '../review/result.js';
import { checkReviewable, reviewGame, reviewTree } from '../review/review.js';
import { checksOf } from './arguments.js';
import type { Job } from './job-runner.js';
import { startGame } from './live-games.js';
import type * as Own from './options.js';
import type { PositionInput } from './positions.js';

export interface TimedDecision extends Decision {
  readonly timeMs: number;
}

/** What the commands can ask a solve to keep, beyond the library's text of a proof. */
export type Keeping = Pick<SolveOptions, 'stateFile' | 'proofText'>;

/** It only readies the engine for a game, and so refuses weights that do not suit it. */
export const PREPARE: Job<object, never, void> = {
  name: 'prepare',
  checks: {},
  plan:
    (game, { signal }) =>
    (engine) =>
      engine.prepare(game, signal),
};

export const ANALYSE: Job<Own.AnalysisChoices, Analysis, Study> = {
  name: 'analyse',
  checks: checksOf('lines', 'distinct', 'only', 'exclude', 'balance', 'offers', 'standing'),
  plan(game, options, position) {
    const asked = { ...options, ...pointsOf(game, options), totalsBySide: totalsOf(game, options, position) };
    if (options.standing && (options.balance || options.offers))
      throw new OptionError('standing', 'points have no part in a balance');
    checkStudy(game, asked);
    return (engine) => study(engine, game, asked);
  },
};

export const CHOOSE_TURN: Job<Own.TurnChoices, Analysis, Study> = {
  name: 'chooseTurn',
  checks: checksOf('level', 'lines', 'only', 'exclude', 'standing'),
  plays: true,
  plan(game, { level, ...options }, position) {
    const asked = { ...options, ...pointsOf(game, options), totalsBySide: totalsOf(game, options, position) };
    requestFor(game, asked);
    if (level) return (engine) => chooseAtLevel(engine, game, { ...asked, level });
    return (engine) => playTurn(engine, game, withSomeLimit(asked, { timeMs: DEFAULT_STUDY_MS }));
  },
};

export const DECIDE = decisionJob('decide', engineDecision, checksOf('level', 'standing'));
export const HINT = decisionJob('hint', hint, checksOf('standing'));

function decisionJob(
  name: string,
  decide: typeof engineDecision,
  checks: Job<never, never, unknown>['checks'],
): Job<Own.DecideChoices, Analysis, TimedDecision> {
  return {
    name,
    checks,
    plays: true,
    plan(game, options, position) {
      const live = liveGameOf(game, options, position);
      live.playerToAct();
      return async (engine) => {
        const startedAt = now();
        return { ...(await decide(engine, live, options)), timeMs: now() - startedAt };
      };
    },
  };
}

export function solveJob(keeping: Keeping & Delegation = {}): Job<Own.SolveChoices, SolveProgress, Solution> {
  return {
    name: 'solve',
    checks: checksOf('mode', 'only', 'exclude', 'threat', 'defend', 'proof'),
    plan(game, { mode = DEFAULT_SOLVE_MODE, ...options }) {
      const asked = withUsualLimit({ ...options, ...pointsOf(game, options), ...keeping, mode });
      gameToSolve(game, asked);
      return async (engine) => (await solveByStrategy(engine, game, asked)) ?? engine.solve(game, asked);
    },
  };
}

/** A game's `tree` adds what its record knows: which stones were the opening's, and who won. */
export function reviewJob(tree?: GameTree): Job<Own.ReviewChoices, ReviewProgress, Review> {
  return {
    name: 'review',
    checks: checksOf('from', 'openingStones', 'standing'),
    plan(game, options, position) {
      checkReviewable(game, options.from);
      const asked = { ...options, totalsBySide: totalsOf(game, options, position) };
      if (tree) return (engine) => reviewTree(engine, tree, asked);
      if (!(position instanceof LiveGame)) return (engine) => reviewGame(engine, game, asked);
      const { openingStones } = position.round;
      return async (engine) =>
        withResult(await reviewGame(engine, game, { openingStones, ...asked }), infoOf(position).result);
    },
  };
}

/** A bare position is played at full strength, and its opening rule's steps go on from its stones. */
function liveGameOf(
  game: Game,
  options: Own.DecideChoices & { readonly seed?: number },
  position: PositionInput,
): LiveGame {
  const { level, seed } = options;
  const bySide = totalsOf(game, options, position);
  if (position instanceof LiveGame)
    return LiveGame.resume({ ...position, level: level ?? position.level, seed: seed ?? position.seed });
  return startGame(game, {
    level: level ?? MAX_LEVEL,
    seed,
    totals: bySide && [bySide.first, bySide.second],
  });
}

function totalsOf(
  { rule }: Game,
  { standing }: Own.MatchChoices,
  position: PositionInput,
): BySide<number> | undefined {
  const isLive = position instanceof LiveGame;
  if (standing && !rule.points)
    throw new OptionError('standing', 'it needs a rule that counts points, such as ninuki+points');
  if (standing && isLive) throw new OptionError('standing', 'a live game has its own totals');
  return isLive ? position.totalsBySide : standing;
}

function pointsOf(
  { size, coords }: Game,
  options: Own.PointChoices,
): Record<'only' | 'exclude', Point[] | undefined> {
  const points = (name: 'only' | 'exclude'): Point[] | undefined => {
    const given = options[name];
    try {
      return given === undefined ? undefined : parsePoints(given, size, coords);
    } catch (error) {
      throw error instanceof InputError ? new OptionError(name, error.message) : error;
    }
  };
  return { only: points('only'), exclude: points('exclude') };
}
