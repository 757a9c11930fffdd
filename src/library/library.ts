/** The library's jobs on any host's threads, with points by name. */

import { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import { DEFAULT_SOLVE_MODE, withUsualLimit } from '../engine/solving/solve-types.js';
import { now } from '../engine/time.js';
import type { Control, EngineSettings, Limits, ReviewOptions } from '../engine/types.js';
import type { Threads } from '../engine/workers/threads.js';
import { atPlace } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { parsePoints } from '../game/notation.js';
import type { Point } from '../game/types.js';
import { infoOf } from '../play/game-record.js';
import { chooseAtLevel, MAX_LEVEL } from '../play/levels.js';
import { LiveGame } from '../play/live-game.js';
import { engineDecision, hint } from '../play/opponent.js';
import type { PointsOptions } from '../play/points.js';
import { SearchBudget } from '../play/search-budget.js';
import { DEFAULT_STUDY_MS, playTurn, study } from '../play/study.js';
import { writeProof } from '../proof/json.js';
import { type NamedReview, reviewToJson } from '../review/model.js';
import { withResult } from '../review/result.js';
import { reviewGame } from '../review/review.js';
import { checkOptions, JOB_CHECKS } from './arguments.js';
import { EngineQueue } from './engine-queue.js';
import { startGame } from './live-games.js';
import {
  type NamedDecision,
  type NamedFinding,
  type NamedSolution,
  nameAnalysis,
  nameDecision,
  nameFinding,
  nameSolution,
} from './named.js';
import type { AnalysisOptions, DecideOptions, JobOptions, SearchOptions, SolvingOptions } from './options.js';
import { type PositionInput, toGame } from './positions.js';

type Job<Options, Result> = (engine: Engine, game: Game, options: Options) => Promise<Result>;

const POOL_SPARE_MS = 10;

/** An engine, or a pool of them, that keeps its threads and tables from job to job. Jobs start in turn. */
export class Tessera {
  private readonly queue: EngineQueue;

  /** A pool runs up to `poolSize` jobs at once, on an engine each. */
  constructor(
    threads: Threads,
    settings: EngineSettings = {},
    private readonly poolSize?: number,
  ) {
    this.queue = new EngineQueue(poolSize ?? 1, () => new Engine(threads, settings));
  }

  /** The best lines and their worth. */
  analyse(position: PositionInput, options: AnalysisOptions = {}): Promise<NamedFinding> {
    return this.run(position, options, async (engine, game, options) =>
      nameFinding(game, await study(engine, game, searchOptions(position, game, options))),
    );
  }

  /** A turn to play: at once if it is forced, and always within the time limit. */
  chooseTurn(position: PositionInput, options: SearchOptions = {}): Promise<NamedFinding> {
    return this.run(position, options, async (engine, game, { level, ...options }) => {
      const search = searchOptions(position, game, options);
      const turn = level
        ? chooseAtLevel(engine, game, { ...search, level })
        : playTurn(engine, game, withSomeLimit(search, { timeMs: DEFAULT_STUDY_MS }));
      return nameFinding(game, await turn);
    });
  }

  /** What the player to act does next, at the game's level and within its clocks: a move or an opening's step. */
  decide(position: PositionInput, options: DecideOptions = {}): Promise<NamedDecision> {
    return this.runDecision(position, options, engineDecision);
  }

  /** As `decide`, at full strength and in a part of the player's time. */
  hint(position: PositionInput, options: DecideOptions = {}): Promise<NamedDecision> {
    return this.runDecision(position, options, hint);
  }

  /** Looks for a forced win. */
  solve(position: PositionInput, options: SolvingOptions = {}): Promise<NamedSolution> {
    return this.run(position, options, async (engine, game, { mode = DEFAULT_SOLVE_MODE, ...options }) => {
      const order = { ...options, ...pointOptions(game, options), mode };
      const solution = await engine.solve(game, withUsualLimit(order));
      return { ...nameSolution(game, solution), proof: solution.proof && writeProof(solution.proof) };
    });
  }

  /** Grades every move of a game. The limits are those of each move. */
  review(position: PositionInput, options: ReviewOptions & JobOptions = {}): Promise<NamedReview> {
    return this.run(position, options, async (engine, game, options) => {
      const openingStones = position instanceof LiveGame ? position.round.openingStones : undefined;
      const result = position instanceof LiveGame ? infoOf(position).result : undefined;
      const review = await reviewGame(engine, game, { openingStones, ...options });
      return reviewToJson(withResult(review, result), game.coords);
    });
  }

  /** Ends the threads and frees the tables. A later job starts afresh. */
  close(): Promise<void> {
    return this.queue.close();
  }

  private runDecision(
    position: PositionInput,
    options: DecideOptions,
    decide: typeof engineDecision,
  ): Promise<NamedDecision> {
    return this.run(position, options, async (engine, game, options) => {
      const startedAt = now();
      const live = liveGameOf(position, options);
      const decision = await decide(engine, live, searchOptions(position, game, options));
      return nameDecision(game, decision, now() - startedAt);
    });
  }

  /** Bad input is refused without a wait. If a callback throws, the job stops and is rejected with that error. */
  private async run<Options extends Limits & Control<never> & JobOptions, Result>(
    position: PositionInput,
    given: Options,
    job: Job<Options, Result>,
  ): Promise<Result> {
    const { signal, onStart, onProgress, ...options } = checkOptions(given, JOB_CHECKS);
    const game = toGame(position);
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    const faults: unknown[] = [];
    async function report(progress: never): Promise<void> {
      try {
        if (faults.length === 0) await onProgress?.(progress);
      } catch (error) {
        faults.push(error);
        stop();
      }
    }

    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    try {
      const result = await this.queue.run(stopper.signal, async (engine) => {
        if (this.poolSize) await warmUp(engine, game, stopper.signal);
        const timeMs = this.poolSize ? withSpare(options.timeMs) : options.timeMs;
        onStart?.();
        return job(engine, game, {
          ...options,
          timeMs,
          signal: stopper.signal,
          onProgress: report,
        } as unknown as Options);
      });
      if (faults.length > 0) throw faults[0];
      return result;
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  }
}

/** A pool's turn starts only once its thread is running and has the rule's weights, so that it gets all its time. */
async function warmUp(engine: Engine, game: Game, signal: AbortSignal): Promise<void> {
  if (!game.result) await SearchBudget.of(engine, { nodes: 1, signal }).analyse(game);
}

/** The answer may have to wait while the main thread serves other games. */
function withSpare(timeMs: number | undefined): number | undefined {
  return timeMs && Math.max(timeMs - POOL_SPARE_MS, timeMs / 2);
}

/** A bare position is played at full strength, and its opening rule's steps go on from its stones. */
function liveGameOf(position: PositionInput, { level, seed, standing }: DecideOptions): LiveGame {
  if (position instanceof LiveGame) {
    return LiveGame.resume({ ...position, level: level ?? position.level, seed: seed ?? position.seed });
  }
  const totals = standing && ([standing.first, standing.second] as const);
  return startGame(position, { level: level ?? MAX_LEVEL, seed, totals });
}

function searchOptions(position: PositionInput, game: Game, options: SearchOptions): PointsOptions {
  return {
    standing: position instanceof LiveGame ? position.totalsBySide : undefined,
    ...options,
    ...pointOptions(game, options),
    onProgress: (analysis) => options.onProgress?.(nameAnalysis(game, analysis)),
  };
}

function pointOptions(
  { size, coords }: Game,
  options: Pick<SearchOptions, 'only' | 'exclude'>,
): Record<'only' | 'exclude', Point[] | undefined> {
  const points = (name: 'only' | 'exclude'): Point[] | undefined => {
    const given = options[name];
    return given === undefined ? undefined : atPlace(name, () => parsePoints(given, size, coords));
  };
  return { only: points('only'), exclude: points('exclude') };
}
