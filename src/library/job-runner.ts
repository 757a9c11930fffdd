/** The one way from a caller's options to an engine, for the library's functions and for the commands. */

import type { Engine } from '../engine/engine.js';
import type { Control, EngineSettings, Limits } from '../engine/types.js';
import { InputError, OptionError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import { spendableInPool } from '../search/reserves.js';
import { type Checks, checkOptions, ENGINE_CHECKS, JOB_CHECKS } from './arguments.js';
import { EngineQueue } from './engine-queue.js';
import type { EngineOptions, JobOptions } from './options.js';
import { type PositionInput, toGame } from './positions.js';

export interface Job<Options, Progress, Result> {
  readonly name: string;
  /** Its options, besides those of every job. */
  readonly checks: Checks;
  /** Whether it may play from the book. */
  readonly plays?: boolean;
  /** Refuses what it cannot do, and gives the work. */
  plan(
    game: Game,
    options: Options & Limits & Control<Progress>,
    position: PositionInput,
  ): (engine: Engine) => Promise<Result>;
}

export interface Done<Result> {
  readonly game: Game;
  readonly result: Result;
  /** Its signal, or the closing of its engine, ended it before its limits did. */
  readonly stopped: boolean;
}

export interface Host {
  createEngine(): Engine;
  /** Refuses what this host cannot give. */
  settingsOf(options: EngineOptions): EngineSettings;
}

export interface RunnerOptions {
  /** A pool runs up to this many jobs at once, on one thread each. */
  readonly poolSize?: number;
  /** No job's answer depends on those before it. This always holds in a pool. */
  readonly startsAfresh?: boolean;
}

export class JobRunner {
  private readonly queue: EngineQueue;
  private readonly unfinished = new Set<AbortController>();
  private isClosed = false;

  /** A job's own options take the place of the `usual` ones, for that job. */
  constructor(
    private readonly host: Host,
    private readonly usual: EngineOptions,
    private readonly options: RunnerOptions = {},
  ) {
    host.settingsOf(usual);
    this.queue = new EngineQueue(options.poolSize ?? 1, host.createEngine);
  }

  /**
   * Bad input is refused without a wait. If a callback throws, the job stops and is rejected with that error.
   * `shown` puts the job's progress in the form that `onProgress` takes.
   */
  async run<Options, Progress, Result, Shown = Progress>(
    job: Job<Options, Progress, Result>,
    position: PositionInput,
    given: Options & JobOptions<Shown>,
    shown?: (game: Game, progress: Progress) => Shown,
  ): Promise<Done<Result>> {
    if (this.isClosed) throw new InputError('the engine has been closed', 'closed');
    const checked = checkOptions(given, { ...JOB_CHECKS, ...job.checks, ...ENGINE_CHECKS }, job.name);
    const { signal, onStart, onProgress, threads, hash, weights, book, ...options } = checked;
    const settings = this.settingsFor(job, { threads, hash, weights, book });
    const game = toGame(position);

    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    const faults: unknown[] = [];
    async function report(progress: Progress): Promise<void> {
      try {
        if (faults.length === 0) await onProgress?.(shown ? shown(game, progress) : (progress as never));
      } catch (error) {
        faults.push(error);
        stop();
      }
    }
    const timeMs = this.options.poolSize && options.timeMs ? spendableInPool(options.timeMs) : options.timeMs;
    const control = { timeMs, signal: stopper.signal, onProgress: report };
    const work = job.plan(game, { ...(options as Options), ...control }, position);

    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    this.unfinished.add(stopper);
    try {
      const result = await this.queue.run(stopper.signal, async (engine) => {
        await this.setUp(engine, settings, game, stopper.signal);
        onStart?.();
        return work(engine);
      });
      if (faults.length > 0) throw faults[0];
      return { game, result, stopped: stopper.signal.aborted };
    } finally {
      this.unfinished.delete(stopper);
      signal?.removeEventListener('abort', stop);
    }
  }

  /** Stops every job, ends the threads, and refuses any later job. */
  close(): Promise<void> {
    this.isClosed = true;
    for (const stopper of this.unfinished) stopper.abort();
    return this.queue.close();
  }

  private settingsFor({ name, plays }: Job<never, never, unknown>, own: EngineOptions): EngineSettings {
    if (own.book && !plays) throw new OptionError('book', `${name} never uses the book`);
    if (this.options.poolSize && (own.threads ?? 1) > 1)
      throw new OptionError('threads', 'each job of a pool has one thread');
    const { threads = this.usual.threads, hash = this.usual.hash } = own;
    const { weights = this.usual.weights, book = this.usual.book } = own;
    return this.host.settingsOf({ threads, hash, weights, book });
  }

  /** Bad weights are refused even by a job that needs no search, and a pool's turn gets all of its time. */
  private async setUp(
    engine: Engine,
    settings: EngineSettings,
    game: Game,
    signal: AbortSignal,
  ): Promise<void> {
    const { poolSize, startsAfresh } = this.options;
    engine.configure(settings);
    if (poolSize || startsAfresh) engine.clear();
    if (poolSize || settings.weights) await engine.prepare(game, signal);
  }
}
