/** What a piscina worker runs. */

import { parentPort, workerData } from 'node:worker_threads';
import { JobWorker } from '../engine/workers/job-worker.js';
import type { JobMessage, JobOutcome } from '../engine/workers/threads.js';
import { frugalAssets, nodeAssets } from './assets.js';
import { collectGarbageIfGrown, keepHeapsSmall } from './heap.js';
import type { Letter } from './piscina-thread.js';

const isFrugal = workerData?.isFrugal === true;
if (isFrugal) keepHeapsSmall();

const runner = new JobWorker(isFrugal ? frugalAssets() : nodeAssets);

export default function perform({ id, content }: Letter<JobMessage>): Promise<JobOutcome> {
  if (isFrugal) collectGarbageIfGrown();
  return runner.run(content, (progress) => parentPort?.postMessage({ id, content: progress }));
}
