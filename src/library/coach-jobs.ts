/** The coach's jobs. */

import { type Attempt, answer } from '../coach/attempt.js';
import { type Puzzle, positionKey, type Turn } from '../coach/puzzle.js';
import { type CoachOptions, type Slip, setPuzzle, slipsIn } from '../coach/setting.js';
import { type Warning, warningFor } from '../coach/warning.js';
import type { ReviewProgress } from '../engine/types.js';
import type { LiveGame } from '../play/live-game.js';
import type { Job } from './job-runner.js';
import { reviewJob } from './jobs.js';
import type { ReviewChoices } from './options.js';

/** A review, and then a puzzle for each of its mistakes. */
export const PUZZLES: Job<ReviewChoices, ReviewProgress, Puzzle[]> = {
  name: 'puzzles',
  checks: reviewJob().checks,
  plan(game, options, position) {
    const review = reviewJob().plan(game, options, position);
    return async (engine) => {
      const puzzles = new Map<string, Puzzle>();
      for (const slip of slipsIn(await review(engine))) {
        const puzzle = await setPuzzle(engine, slip, limitsIn(options));
        if (puzzle) puzzles.set(positionKey(puzzle.game), puzzle);
      }
      return [...puzzles.values()];
    };
  },
};

export function puzzleJob(slip: Slip): Job<object, never, Puzzle | undefined> {
  return {
    name: 'puzzle',
    checks: {},
    plan: (_, options) => (engine) => setPuzzle(engine, slip, limitsIn(options)),
  };
}

export function answerJob(attempt: Attempt, turn: Turn): Job<object, never, Attempt> {
  return {
    name: 'answer',
    checks: {},
    plan: (_, options) => (engine) => answer(engine, attempt, turn, limitsIn(options)),
  };
}

/** It keeps to its own time, whatever the limits. */
export function warningJob(live: LiveGame): Job<object, never, Warning | undefined> {
  return {
    name: 'warning',
    checks: {},
    plan:
      (_, { signal }) =>
      (engine) =>
        warningFor(engine, live, signal),
  };
}

function limitsIn({ timeMs, depth, nodes, seed, signal }: CoachOptions): CoachOptions {
  return { timeMs, depth, nodes, seed, signal };
}
