import { Piscina } from 'piscina';
import type { Thread, Threads } from '../engine/workers/threads.js';
import { collectGarbage } from './heap.js';
import { PiscinaThread } from './piscina-thread.js';

/** For a process whose peak memory counts: a thread starts only once those before it, and their table, are gone. */
export function frugalThreads(): Threads {
  let ending: Promise<unknown> | undefined;

  function start(): Thread {
    const started = ending
      ? ending.then(() => {
          collectGarbage();
          return new PiscinaThread(Piscina, true);
        })
      : Promise.resolve(new PiscinaThread(Piscina, true));
    return {
      run: async (job, onProgress) => (await started).run(job, onProgress),
      close(): Promise<void> {
        const closed = started.then((thread) => thread.close());
        ending = Promise.allSettled([ending, closed]).then(() => undefined);
        return closed;
      },
    };
  }
  return { sharesMemory: true, start };
}
