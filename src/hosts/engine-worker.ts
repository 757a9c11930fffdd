/** What a piscina worker runs. */

import { parentPort } from 'node:worker_threads';
import { JobRunner } from '../engine/workers/job-runner.js';
import type { Outcome, Task } from '../engine/workers/threads.js';
import { nodeAssets } from './assets.js';
import type { Letter } from './node-threads.js';

const runner = new JobRunner(nodeAssets);

export default function perform({ id, content }: Letter<Task>): Promise<Outcome> {
  return runner.run(content, (progress) => parentPort?.postMessage({ id, content: progress }));
}
