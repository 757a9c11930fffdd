/** What a Web Worker runs. The kernels, the weights and the strategies lie beside its script. */

import { strategyLoader } from '../engine/strategy/strategy.js';
import { checkFamily } from '../engine/weights-family.js';
import { JobWorker } from '../engine/workers/job-worker.js';
import type { JobMessage } from '../engine/workers/threads.js';
import { parseWeights, type Weights, weightsNameFor } from '../eval/weights.js';
import { withCode } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import { fetchBytes } from './web-fetch.js';
import type { WorkerMessage } from './web-threads.js';

const loadedWeights = new Map<string, Weights>();

function fetchOwn(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return fetchBytes(new URL(path, import.meta.url));
}

/** Not by streaming, which needs a content type that some hosts do not send. */
async function kernels(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await fetchOwn('kernels.wasm'));
}

async function fetchWeights(path: string): Promise<Weights> {
  const bytes = await fetchOwn(path);
  return withCode('bad-weights', () => parseWeights(bytes, path));
}

async function weights(rule: Rule, path = `weights/${weightsNameFor(rule)}.tnn`): Promise<Weights> {
  const loaded = loadedWeights.get(path) ?? (await fetchWeights(path));
  loadedWeights.set(path, loaded);
  return checkFamily(loaded, rule, path);
}

function reply(message: WorkerMessage): void {
  postMessage(message);
}

const runner = new JobWorker({ kernels, weights, strategy: strategyLoader(fetchOwn) });

addEventListener('message', ({ data }: MessageEvent<JobMessage>) => {
  runner
    .run(data, (progress) => reply({ progress }))
    .then((outcome) => reply({ outcome }))
    .catch((error) => reply({ fault: String(error) }));
});
