import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { readInto, type ScratchBuffer } from './scratch-buffer.js';

/** False here, and true in the module that stands in for this one. */
export const IS_SINGLE_FILE: boolean = false;

let root: string | undefined;

/** A file of this package, such as `packagePath('weights', 'renju.tnn')`, from its sources or its bundles. */
export function packagePath(...parts: string[]): string {
  root ??= packageFolder();
  return join(root, ...parts);
}

/**
 * The bytes of a file of this package, or undefined if it has none. Read kernels, weights and books this
 * way: a single-file executable carries them inside itself, and replaces this module.
 */
export function readPackageFile(...parts: string[]): Uint8Array<ArrayBuffer> | undefined {
  const path = packagePath(...parts);
  return existsSync(path) ? readFileSync(path) : undefined;
}

/** As `readPackageFile`, into the memory that `scratch` gives for its size. */
export function readPackageFileInto(scratch: ScratchBuffer, ...parts: string[]): Uint8Array | undefined {
  const path = packagePath(...parts);
  return existsSync(path) ? readInto(scratch, path) : undefined;
}

/** By its name, which also finds it from a program that has bundled the library, as either kind of module. */
function packageFolder(): string {
  const here = import.meta.url ?? __filename;
  try {
    return dirname(createRequire(here).resolve('tessera-engine/package.json'));
  } catch (cause) {
    const need = 'a bundle needs it installed beside it, for its worker, kernels and weights';
    throw new Error(`the package tessera-engine is not found from ${here}: ${need}`, { cause });
  }
}
