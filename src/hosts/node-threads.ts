import { createRequire } from 'node:module';
import type { Threads } from '../engine/workers/threads.js';
import { packagePath } from './paths.js';
import { PiscinaThread } from './piscina-thread.js';

/** piscina starts its workers from its own folder, so it is loaded out of a bundler's sight. */
export const nodeThreads: Threads = {
  sharesMemory: true,
  start: () => new PiscinaThread(createRequire(packagePath('package.json'))('piscina').Piscina),
};
