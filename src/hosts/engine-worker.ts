/** What a piscina worker runs. */

import { parentPort } from 'node:worker_threads';
import { JobWorker } from '../engine/workers/job-worker.js';
import type { JobMessage, Outcome } from '../engine/workers/threads.js';
import { nodeAssets } from './assets.js';
import type { Letter } from './node-threads.js';

const runner = new JobWorker(nodeAssets);

export default function perform({ id, content }: Letter<JobMessage>): Promise<Outcome> {
  return runner.run(content, (progress) => parentPort?.postMessage({ id, content: progress }));
}
