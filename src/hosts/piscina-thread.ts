import type { Piscina } from 'piscina';
import type { JobMessage, JobOutcome, Thread } from '../engine/workers/threads.js';
import { packagePath } from './paths.js';

/** Progress travels on another port than its job, and finds it again by number. */
export interface Letter<Content> {
  readonly id: number;
  readonly content: Content;
}

/** The search makes little garbage, so a small nursery costs no speed and keeps the process small. */
const NURSERY_MB = 2;

/** piscina cannot address a worker, so each thread is a pool of one. An idle one lets the process exit. */
export class PiscinaThread implements Thread {
  private readonly listeners = new Map<number, (progress: unknown) => void>();
  private jobsSent = 0;
  private readonly pool: Piscina<Letter<JobMessage>, JobOutcome>;

  /** A frugal worker spends a little time to stay small. */
  constructor(Pool: typeof Piscina, isFrugal = false) {
    this.pool = new Pool({
      filename: packagePath('dist', 'engine-worker.cjs'),
      minThreads: 1,
      maxThreads: 1,
      execArgv: [],
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: NURSERY_MB },
      workerData: { isFrugal },
    });
    this.pool.on('message', ({ id, content }: Letter<unknown>) => this.listeners.get(id)?.(content));
    // A worker that dies with a job rejects it. One that dies idle is simply replaced.
    this.pool.on('error', () => undefined);
  }

  async run(job: JobMessage, onProgress: (progress: unknown) => void): Promise<JobOutcome> {
    const id = this.jobsSent++;
    this.listeners.set(id, onProgress);
    try {
      return await this.pool.run({ id, content: job });
    } finally {
      this.listeners.delete(id);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
