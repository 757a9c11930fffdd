import type { Assets } from '../../src/engine/workers/context.js';
import { JobWorker } from '../../src/engine/workers/job-worker.js';
import type { Thread, Threads } from '../../src/engine/workers/threads.js';

/**
 * Runs jobs on the caller's own thread, for tests and benchmarks. A job blocks
 * that thread, so only its limits or a stop from its progress callback can end it. Ask for one thread.
 */
export function inProcessThreads(assets: Assets): Threads {
  function start(): Thread {
    const runner = new JobWorker(assets);
    return { run: (job, onProgress) => runner.run(job, onProgress), close: () => Promise.resolve() };
  }
  return { sharesMemory: typeof SharedArrayBuffer !== 'undefined', start };
}
