import { readFileSync, statSync } from 'node:fs';
import type { Assets } from '../engine/workers/context.js';
import { parseWeights, type Weights, weightsNameFor } from '../eval/weights.js';
import { InputError } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import { readPackageFile } from './paths.js';

const MAX_WEIGHTS_BYTES = 16 * 2 ** 20;

let kernels: WebAssembly.Module | undefined;
const loadedWeights = new Map<string, Weights>();

function ownFile(folder: string, name: string): Uint8Array<ArrayBuffer> {
  const bytes = readPackageFile(folder, name);
  if (!bytes) throw new InputError(`Tessera's own ${folder}/${name} is missing; install or build it again`);
  return bytes;
}

export function loadKernels(): WebAssembly.Module {
  kernels ??= new WebAssembly.Module(ownFile('dist', 'kernels.wasm'));
  return kernels;
}

export function readWeights(path: string): Weights {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw new InputError(`${path}: no such weights file`);
  if (file.size > MAX_WEIGHTS_BYTES) throw new InputError(`${path}: too large for a weights file`);
  return parseWeights(readFileSync(path), path);
}

/** The rule's own weights, or those of the named file. A thread reads each once. */
export function loadWeights(rule: Rule, path?: string): Weights {
  return weightsThrough(loadedWeights, Number.POSITIVE_INFINITY, rule, path);
}

function weightsThrough(cache: Map<string, Weights>, capacity: number, rule: Rule, path?: string): Weights {
  const name = `${weightsNameFor(rule)}.tnn`;
  const key = path ?? `\0${name}`;
  if (!cache.has(key) && cache.size >= capacity) cache.clear();
  const weights = cache.get(key) ?? (path ? readWeights(path) : parseWeights(ownFile('weights', name), name));
  cache.set(key, weights);
  return weights;
}

export const nodeAssets: Assets = {
  kernels: async () => loadKernels(),
  weights: async (rule, path) => loadWeights(rule, path),
};

/** Keeps only the latest weights. */
export function frugalAssets(): Assets {
  const latest = new Map<string, Weights>();
  return { ...nodeAssets, weights: async (rule, path) => weightsThrough(latest, 1, rule, path) };
}
