/** The library's jobs on any host's threads, with points by name. */

import { Engine } from '../engine/engine.js';
import { withSomeLimit } from '../engine/limits.js';
import { DEFAULT_SOLVE_MS, type SolveOptions } from '../engine/solve-types.js';
import type { AnalyseOptions, Control, EngineSettings, Limits, ReviewOptions } from '../engine/types.js';
import type { Threads } from '../engine/workers/threads.js';
import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { type Coords, parsePoints } from '../game/notation.js';
import type { BySide, Point } from '../game/types.js';
import { DEFAULT_STUDY_MS, playTurn, study } from '../play/study.js';
import { writeProof } from '../proof/json.js';
import { type NamedReview, reviewToJson } from '../review/model.js';
import { reviewGame } from '../review/review.js';
import { type NamedAnalysis, type NamedSolution, nameAnalysis, nameSolution } from './named.js';
import { coordsOf, type PositionInput, toGame } from './positions.js';

export interface SearchOptions extends Limits, Control<NamedAnalysis> {
  /** How many best lines to find; 1 by default. */
  readonly lines?: number;
  /** The turn's first stone is one of these. */
  readonly only?: string | readonly string[];
  /** No stone of the turn takes one of these. */
  readonly exclude?: string | readonly string[];
  /** Under `+points`: each side's total before this round. */
  readonly standing?: BySide<number>;
}

export interface AnalysisOptions extends SearchOptions {
  /** Find the one or two stones that leave the game most even, in place of the best. */
  readonly balance?: 1 | 2;
}

/** `mode` is `vct` by default. */
export type SolvingOptions = Partial<SolveOptions>;

/** An engine that keeps its threads and its table from job to job. Jobs run in turn. */
export class Tessera {
  private readonly engine: Engine;
  private previous: Promise<unknown> = Promise.resolve();

  constructor(threads: Threads, settings: EngineSettings = {}) {
    checkCounts(settings, 'threads', 'hash');
    this.engine = new Engine(threads, settings);
  }

  /** The best lines and their worth. */
  analyse(position: PositionInput, options: AnalysisOptions = {}): Promise<NamedAnalysis> {
    return this.inTurn(position, options, async (game, coords) => {
      const { balance } = options;
      if (balance && balance !== 1 && balance !== 2) throw new InputError('balance: give 1 or 2');
      const analysis = await study(this.engine, game, { ...unnamed(game, options, coords), balance });
      return nameAnalysis(game, analysis, coords);
    });
  }

  /** A turn to play: from the book, at once if it is forced, and always within the time limit. */
  chooseTurn(position: PositionInput, options: SearchOptions = {}): Promise<NamedAnalysis> {
    return this.inTurn(position, options, async (game, coords) => {
      const limited = withSomeLimit(unnamed(game, options, coords), { timeMs: DEFAULT_STUDY_MS });
      return nameAnalysis(game, await playTurn(this.engine, game, limited), coords);
    });
  }

  /** Looks for a forced win. */
  solve(position: PositionInput, options: SolvingOptions = {}): Promise<NamedSolution> {
    return this.inTurn(position, options, async (game, coords) => {
      const { mode = 'vct' } = options;
      if (mode !== 'vcf' && mode !== 'vct') throw new InputError('mode: give vcf or vct');
      const solution = await this.engine.solve(
        game,
        withSomeLimit({ ...options, mode }, { timeMs: DEFAULT_SOLVE_MS }),
      );
      return { ...nameSolution(game, solution, coords), proof: solution.proof && writeProof(solution.proof) };
    });
  }

  /** Grades every move of a game. The limits are those of each move. */
  review(position: PositionInput, options: ReviewOptions = {}): Promise<NamedReview> {
    return this.inTurn(position, options, async (game, coords) =>
      reviewToJson(await reviewGame(this.engine, game, options), coords),
    );
  }

  /** Ends the threads and frees the table. A later job starts afresh. */
  close(): Promise<void> {
    return this.engine.close();
  }

  private inTurn<T>(
    position: PositionInput,
    limits: Limits,
    job: (game: Game, coords?: Coords) => Promise<T>,
  ): Promise<T> {
    const result = this.previous.then(() => {
      checkCounts(limits, 'depth', 'nodes', 'lines', 'from');
      const { timeMs = 0 } = limits;
      if (!(timeMs >= 0)) throw new InputError('timeMs: give a number of 0 or more');
      return job(toGame(position), coordsOf(position));
    });
    this.previous = result.catch(() => undefined);
    return result;
  }
}

function unnamed(game: Game, options: SearchOptions, coords?: Coords): AnalyseOptions {
  const { only, exclude, onProgress } = options;
  const points = (names: SearchOptions['only']): Point[] | undefined =>
    names === undefined ? undefined : parsePoints(names, game.size, coords);
  return {
    ...options,
    only: points(only),
    exclude: points(exclude),
    onProgress: onProgress && ((analysis) => onProgress(nameAnalysis(game, analysis, coords))),
  };
}

function checkCounts(options: object, ...keys: string[]): void {
  for (const [key, value] of Object.entries(options)) {
    if (keys.includes(key) && value !== undefined && !(Number.isInteger(value) && value >= 1))
      throw new InputError(`${key}: give a whole number of 1 or more`);
  }
}
