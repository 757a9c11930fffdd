import type { ZodType } from 'zod';

/** A kind of work that can cross a queue. Both ends check what arrives, so it must be plain JSON. */
export interface JobKind<Input, Output> {
  readonly name: string;
  readonly input: ZodType<Input>;
  readonly output: ZodType<Output>;
}

/**
 * Does jobs, here or elsewhere. A job that is aborted rejects.
 * One that a worker serves must keep long work off the main thread, which renews the job's lease.
 */
export interface JobRunner<Input, Output> {
  run(input: Input, signal: AbortSignal): Promise<Output>;
  close(): Promise<void>;
}

/** A kind of job with what does it on this machine: what a worker offers to a queue. */
export interface Service<Input = unknown, Output = unknown> {
  readonly kind: JobKind<Input, Output>;
  readonly runner: JobRunner<Input, Output>;
}

/**
 * Calls `work` on each item, `concurrency` at a time, taking items only as they are needed.
 * It ends quietly on `signal`. The first failure aborts the others, and is thrown once they have ended.
 */
export async function inParallel<Item>(
  items: Iterable<Item>,
  concurrency: number,
  work: (item: Item, signal: AbortSignal) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const remaining = items[Symbol.iterator]();
  const failed = new AbortController();
  const lane = async (): Promise<void> => {
    const stop = AbortSignal.any(signal ? [signal, failed.signal] : [failed.signal]);
    try {
      while (!stop.aborted) {
        const next = remaining.next();
        if (next.done) return;
        await work(next.value, stop);
      }
    } catch (error) {
      if (!stop.aborted) failed.abort(error);
    }
  };
  await Promise.all(Array.from({ length: concurrency }, lane));
  failed.signal.throwIfAborted();
}
