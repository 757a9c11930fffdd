/** The library's jobs on any host's threads, with points by name. */

import { type NamedPuzzle, namePuzzle } from '../coach/puzzle.js';
import { writeProof } from '../proof/json.js';
import { type NamedReview, reviewToJson } from '../review/model.js';
import { PUZZLES } from './coach-jobs.js';
import type { Done, JobRunner } from './job-runner.js';
import { ANALYSE, CHOOSE_TURN, DECIDE, HINT, reviewJob, solveJob, type TimedDecision } from './jobs.js';
import {
  type Ending,
  type NamedAnalysis,
  type NamedDecision,
  type NamedFinding,
  type NamedSolution,
  nameAnalysis,
  nameDecision,
  nameFinding,
  nameSolution,
} from './named.js';
import type {
  AnalysisOptions,
  DecideOptions,
  ReviewOptions,
  SearchOptions,
  SolvingOptions,
} from './options.js';
import type { PositionInput } from './positions.js';

/** An engine, or a pool of them, that keeps its threads from job to job. Jobs start in turn. */
export class Tessera {
  /** @internal Its type would bring the workers' into a user's program, which may know no WebAssembly. */
  constructor(private readonly runner: JobRunner) {}

  /** The best lines and their worth. Only a job that is stopped can end without a score. */
  analyse(
    position: PositionInput,
    options?: AnalysisOptions & { readonly signal?: undefined },
  ): Promise<NamedAnalysis & Ending>;
  analyse(position: PositionInput, options?: AnalysisOptions): Promise<NamedFinding & Ending>;
  async analyse(position: PositionInput, options: AnalysisOptions = {}): Promise<NamedFinding & Ending> {
    const { game, result, stopped } = await this.runner.run(ANALYSE, position, options, nameAnalysis);
    return { ...nameFinding(game, result), stopped };
  }

  /** A turn to play: at once if it is forced, and always within the time limit. */
  async chooseTurn(position: PositionInput, options: SearchOptions = {}): Promise<NamedFinding & Ending> {
    const { game, result, stopped } = await this.runner.run(CHOOSE_TURN, position, options, nameAnalysis);
    return { ...nameFinding(game, result), stopped };
  }

  /** What the player to act does next, at the game's level and within its clocks: a move or an opening's step. */
  async decide(position: PositionInput, options: DecideOptions = {}): Promise<NamedDecision & Ending> {
    return named(await this.runner.run(DECIDE, position, options, nameAnalysis));
  }

  /** As `decide`, at full strength and in a part of the player's time. */
  async hint(
    position: PositionInput,
    options: Omit<DecideOptions, 'level'> = {},
  ): Promise<NamedDecision & Ending> {
    return named(await this.runner.run(HINT, position, options, nameAnalysis));
  }

  /** Looks for a forced win. */
  async solve(position: PositionInput, options: SolvingOptions = {}): Promise<NamedSolution & Ending> {
    const { game, result, stopped } = await this.runner.run(solveJob(), position, options);
    return { ...nameSolution(game, result), proof: result.proof && writeProof(result.proof), stopped };
  }

  /** Grades every move of a game. The limits are those of each move. */
  async review(position: PositionInput, options: ReviewOptions = {}): Promise<NamedReview & Ending> {
    const { game, result, stopped } = await this.runner.run(reviewJob(), position, options);
    return { ...reviewToJson(result, game.coords), stopped };
  }

  /** The positions in which a player went wrong, each with the answers that a drill accepts. */
  async puzzles(
    position: PositionInput,
    options: ReviewOptions = {},
  ): Promise<{ readonly puzzles: NamedPuzzle[] } & Ending> {
    const { game, result, stopped } = await this.runner.run(PUZZLES, position, options);
    return { puzzles: result.map((puzzle) => namePuzzle(puzzle, game.coords)), stopped };
  }

  /** Stops every job, also those that wait, and ends the threads. A later job is refused. */
  close(): Promise<void> {
    return this.runner.close();
  }
}

function named({ game, result, stopped }: Done<TimedDecision>): NamedDecision & Ending {
  return { ...nameDecision(game, result, result.timeMs), stopped };
}
