import type { ErrorCode } from '../../game/errors.js';

/** One job on its way to a thread. Hosts carry it by structured clone and never look inside. */
export interface JobMessage {
  readonly kind: string;
  readonly input: unknown;
  /** The memory of the job's `Signals`, where threads can share any. */
  readonly signals?: SharedArrayBuffer;
}

/** Bad input comes back as a value, because an error's class does not survive the crossing. */
export type JobOutcome =
  { readonly output: unknown } | { readonly refusal: string; readonly code: ErrorCode };

/** A worker that hands each job to one `JobWorker`, and keeps it from job to job. */
export interface Thread {
  /** Jobs run one at a time, in order. Rejects when the job throws, or the worker dies or is closed. */
  run(job: JobMessage, onProgress: (progress: unknown) => void): Promise<JobOutcome>;
  /** Ends the worker, even a busy one. */
  close(): Promise<void>;
}

/** All that the engine asks of its host: piscina in Node, Web Workers in a page, or the caller's own thread. */
export interface Threads {
  /** Without `SharedArrayBuffer` one thread searches, and a stop ends its worker. */
  readonly sharesMemory: boolean;
  start(): Thread;
}
