import type { Assets } from '../engine/workers/context.js';
import { JobWorker } from '../engine/workers/job-worker.js';
import type { Thread, Threads } from '../engine/workers/threads.js';

/**
 * Runs jobs on the caller's own thread, for code that is already in a worker and for tests. A job blocks
 * that thread, so only its limits or a stop from its progress callback can end it. Ask for one thread.
 */
export function inProcessThreads(assets: Assets): Threads {
  function start(): Thread {
    const runner = new JobWorker(assets);
    return { run: (job, onProgress) => runner.run(job, onProgress), close: () => Promise.resolve() };
  }
  return { sharesMemory: typeof SharedArrayBuffer !== 'undefined', start };
}
