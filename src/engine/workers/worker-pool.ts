import { InputError } from '../../game/errors.js';
import { after } from '../time.js';
import type { Control } from '../types.js';
import type { JobInput, JobName, JobOutput, JobProgress } from './jobs.js';
import type { Signals } from './signals.js';
import type { JobOutcome, Thread, Threads } from './threads.js';

/** A worker that has ignored a stop for this long is stuck, and is replaced. */
const PATIENCE_MS = 3000;

export interface Job<Kind extends JobName> extends Control<JobProgress<Kind>> {
  readonly kind: Kind;
  readonly input: JobInput<Kind>;
  readonly signals: Signals | undefined;
}

/** The engine's threads by number: each starts when first needed, and again after it dies. */
export class WorkerPool {
  private readonly started = new Map<number, Thread>();
  private closings = 0;

  constructor(private readonly threads: Threads) {}

  start(index: number): Thread {
    const thread = this.started.get(index) ?? this.threads.start();
    this.started.set(index, thread);
    return thread;
  }

  /** Gives the job a second try if its worker dies. Undefined: it was stopped, and left no output. */
  async run<Kind extends JobName>(index: number, job: Job<Kind>): Promise<JobOutput<Kind> | undefined> {
    const { closings } = this;
    const wanted = (): boolean => !job.signal?.aborted && closings === this.closings;
    for (let tries = 1; wanted(); tries++) {
      try {
        const outcome = await this.attempt(index, job);
        if ('refusal' in outcome) throw new InputError(outcome.refusal, outcome.code);
        return outcome.output as JobOutput<Kind>;
      } catch (error) {
        if (error instanceof InputError || (tries === 2 && wanted())) throw error;
      }
    }
    return undefined;
  }

  /** Ends every thread, with any job that it has. */
  async close(): Promise<void> {
    this.closings++;
    await Promise.all([...this.started].map(([index, thread]) => this.release(index, thread)));
  }

  private async attempt<Kind extends JobName>(index: number, job: Job<Kind>): Promise<JobOutcome> {
    const { kind, input, signals, signal } = job;
    const thread = this.start(index);
    let running = true;
    let cancelRelease: (() => void) | undefined;
    const stop = (): void => {
      signals?.stop();
      if (signals) cancelRelease = after(PATIENCE_MS, () => void this.release(index, thread));
      else void this.release(index, thread);
    };
    signal?.addEventListener('abort', stop);
    try {
      return await thread.run({ kind, input, signals: signals?.buffer }, (progress) => {
        if (running) job.onProgress?.(progress as JobProgress<Kind>);
      });
    } catch (error) {
      void this.release(index, thread);
      throw error;
    } finally {
      running = false;
      cancelRelease?.();
      signal?.removeEventListener('abort', stop);
    }
  }

  private async release(index: number, thread: Thread): Promise<void> {
    if (this.started.get(index) !== thread) return;
    this.started.delete(index);
    await thread.close();
  }
}
