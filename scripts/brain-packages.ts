/** Which packages a build of the brain holds, and which it loads only when a command needs them. */

import { createRequire, isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';
import { packagePath } from '../src/hosts/paths.js';

export const PISCINA_WORKER = join(dirname(createRequire(import.meta.url).resolve('piscina')), 'worker.js');

/** Finding and reading their many files would take a fifth of the launch. */
const NEEDED_AT_LAUNCH = /^(piscina|split2|jsonc-parser|@exodus\/bytes\/encoding-lite\.js)/;

export const WITH_PACKAGES = {
  packages: 'bundle',
  // piscina loads this native module only to change a thread's priority, which we never ask for.
  external: ['@napi-rs/nice'],
  // Its CommonJS build hides its imports from a bundler.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
} satisfies BuildOptions;

/** Leaves out each of our packages that the launch does not need, and tells `onLeftOut` its name. */
export function launchPackagesOnly(onLeftOut?: (name: string) => void): Plugin {
  return {
    name: 'launch-packages-only',
    setup: (bundler) =>
      bundler.onResolve({ filter: /^[@a-z][^:]*$/ }, ({ path, importer, kind }) => {
        const isOurs = kind !== 'entry-point' && importer.startsWith(packagePath('src'));
        if (!isOurs || isBuiltin(path) || NEEDED_AT_LAUNCH.test(path)) return undefined;
        onLeftOut?.(path);
        return { path, external: true };
      }),
  };
}
