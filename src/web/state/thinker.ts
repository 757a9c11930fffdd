import { signal } from '@preact/signals';
import { type Host, type Job, JobRunner } from '../../library/job-runner.js';
import type { JobOptions } from '../../library/options.js';
import type { PositionInput } from '../../library/positions.js';
import { causeOf } from './notices.js';

/** Runs one of the library's jobs, on the thought's threads and until its end. */
export type Ask = <Options, Progress, Result>(
  job: Job<Options, Progress, Result>,
  position: PositionInput,
  options: Options & JobOptions<Progress>,
) => Promise<Result>;

export type Thought = (ask: Ask, signal: AbortSignal) => Promise<void>;

export interface Failure {
  readonly cause: string;
  retry(): void;
}

/** Gives the engine one thing at a time to think about: each ends the one before. */
export class Thinker {
  /** Why the thought in hand came to nothing. It stands until that thought is tried again, or ended. */
  readonly failure = signal<Failure | undefined>(undefined);
  private current: AbortController | undefined;
  private runner: JobRunner;

  constructor(private readonly host: Host) {
    this.runner = new JobRunner(host, {});
  }

  /** Returns what stops this thought, and no later one. */
  start(thought: Thought, threads = 1): () => void {
    this.stop();
    const controller = new AbortController();
    this.current = controller;
    controller.signal.addEventListener('abort', () => {
      this.failure.value = undefined;
    });
    void this.think(thought, threads, controller.signal);
    return () => controller.abort();
  }

  stop(): void {
    this.current?.abort();
  }

  private async think(thought: Thought, threads: number, signal: AbortSignal): Promise<void> {
    // It starts a moment later, so that an effect which calls this does not follow what the thought reads.
    await Promise.resolve();
    if (signal.aborted) return;
    const ask: Ask = async (job, position, options) =>
      (await this.runner.run(job, position, { threads, signal, ...options })).result;
    try {
      await thought(ask, signal);
    } catch (error) {
      if (signal.aborted) return;
      const retry = (): void => {
        this.failure.value = undefined;
        const failed = this.runner;
        this.runner = new JobRunner(this.host, {});
        void failed.close().then(() => this.think(thought, threads, signal));
      };
      this.failure.value = { cause: causeOf(error), retry };
    }
  }
}
