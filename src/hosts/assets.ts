import { statSync } from 'node:fs';
import { strategyLoader } from '../engine/strategy/strategy.js';
import { checkFamily } from '../engine/weights-family.js';
import type { Assets } from '../engine/workers/context.js';
import { parseWeights, type Weights, weightsNameFor } from '../eval/weights.js';
import { InputError, withCode } from '../game/errors.js';
import type { Rule } from '../game/types.js';
import { readPackageFile, readPackageFileInto } from './paths.js';
import { newScratchBuffer, readInto, type ScratchBuffer } from './scratch-buffer.js';

const MAX_WEIGHTS_BYTES = 16 * 2 ** 20;

let kernels: WebAssembly.Module | undefined;
const loadedWeights = new Map<string, Weights>();

function missing(file: string): never {
  throw new InputError(`Tessera's own ${file} is missing; install or build it again`);
}

export function loadKernels(): WebAssembly.Module {
  kernels ??= new WebAssembly.Module(readPackageFile('dist', 'kernels.wasm') ?? missing('dist/kernels.wasm'));
  return kernels;
}

/** The weights last only until the next use of `scratch`. */
export function readWeights(path: string, scratch: ScratchBuffer = newScratchBuffer()): Weights {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.isFile()) throw new InputError(`${path}: no such weights file`);
  if (file.size > MAX_WEIGHTS_BYTES) throw new InputError(`${path}: too large for a weights file`);
  return parseWeights(readInto(scratch, path), path);
}

function readOwnWeights(rule: Rule, scratch: ScratchBuffer): Weights {
  const name = `${weightsNameFor(rule)}.tnn`;
  const bytes = readPackageFileInto(scratch, 'weights', name) ?? missing(`weights/${name}`);
  return parseWeights(bytes, name);
}

/** The rule's own weights, or those of the named file if they suit the rule. A thread reads each once. */
export function loadWeights(rule: Rule, path?: string): Weights {
  return weightsThrough(loadedWeights, newScratchBuffer(), rule, path);
}

function weightsThrough(
  cache: Map<string, Weights>,
  scratch: ScratchBuffer,
  rule: Rule,
  path?: string,
): Weights {
  const key = path ?? `\0${weightsNameFor(rule)}`;
  const weights =
    cache.get(key) ??
    (path ? withCode('bad-weights', () => readWeights(path, scratch)) : readOwnWeights(rule, scratch));
  cache.set(key, weights);
  return path ? checkFamily(weights, rule, path) : weights;
}

export const nodeAssets: Assets = {
  kernels: async () => loadKernels(),
  weights: async (rule, path) => loadWeights(rule, path),
  strategy: strategyLoader(async (name) => readPackageFile('openings', name) ?? missing(`openings/${name}`)),
};

/** Keeps only the latest weights, each in the place of the last. */
export function frugalAssets(): Assets {
  const [latest, shared] = [new Map<string, Weights>(), newScratchBuffer(MAX_WEIGHTS_BYTES)];
  const scratch: ScratchBuffer = (length) => {
    latest.clear();
    return shared(length);
  };
  return { ...nodeAssets, weights: async (rule, path) => weightsThrough(latest, scratch, rule, path) };
}
