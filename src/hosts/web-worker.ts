/** What a Web Worker runs. The kernels and the weights lie beside its script. */

import { JobWorker } from '../engine/workers/job-worker.js';
import type { JobMessage } from '../engine/workers/threads.js';
import { parseWeights, type Weights, weightsNameFor } from '../eval/weights.js';
import { InputError } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import type { Reply } from './web-threads.js';

const loadedWeights = new Map<string, Weights>();

async function fetchBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const url = new URL(path, import.meta.url);
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok)
    throw new InputError(`${url} did not load: ${response ? `status ${response.status}` : 'no answer'}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Not by streaming, which needs a content type that some hosts do not send. */
async function kernels(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await fetchBytes('kernels.wasm'));
}

async function weights(rule: Rule, path = `weights/${weightsNameFor(rule)}.tnn`): Promise<Weights> {
  const loaded = loadedWeights.get(path) ?? parseWeights(await fetchBytes(path), path);
  loadedWeights.set(path, loaded);
  return loaded;
}

function reply(message: Reply): void {
  postMessage(message);
}

const runner = new JobWorker({ kernels, weights });

addEventListener('message', ({ data }: MessageEvent<JobMessage>) => {
  runner
    .run(data, (progress) => reply({ progress }))
    .then((outcome) => reply({ outcome }))
    .catch((error) => reply({ fault: String(error) }));
});
