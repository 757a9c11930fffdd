import { fileURLToPath } from 'node:url';
import { Engine } from '../engine/engine.js';
import type { Host } from '../library/job-runner.js';
import { shippedBook } from './book.js';
import { nodeThreads } from './node-threads.js';

export const nodeHost: Host = {
  createEngine: () => new Engine(nodeThreads),
  settingsOf: ({ threads, hash, weights, book }) => ({
    threads,
    hash,
    weights: weights instanceof URL ? fileURLToPath(weights) : weights,
    book: book ? shippedBook : undefined,
  }),
};
