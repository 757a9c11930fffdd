/** The brain and its worker as two scripts that need no other file. */

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { packagePath } from '../../src/hosts/paths.js';

const PISCINA_WORKER = join(dirname(createRequire(import.meta.url).resolve('piscina')), 'worker.js');

export const SQLITE_WASM = createRequire(import.meta.url)
  .resolve('node-sqlite3-wasm')
  .replace(/js$/, 'wasm');

const standIn = (name: string): { path: string } => ({ path: packagePath('scripts', 'executable', name) });

const insidePaths: Plugin = {
  name: 'inside-paths',
  setup: (bundler) => bundler.onResolve({ filter: /^(\.|.*\/hosts)\/paths\.js$/ }, () => standIn('paths.ts')),
};

const insideWorkers: Plugin = {
  name: 'inside-workers',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^node:worker_threads$/ }, ({ importer }) =>
      /node_modules.piscina/.test(importer) ? standIn('worker-threads.ts') : undefined,
    ),
};

/** The binding would look for its WebAssembly beside itself. */
const insideSqlite: Plugin = {
  name: 'inside-sqlite',
  setup: (bundler) =>
    bundler.onLoad({ filter: /node-sqlite3-wasm\.js$/ }, async ({ path }) => ({
      contents: `var Module = { wasmBinary: require('node:sea').getRawAsset('sqlite.wasm') };\n${await readFile(path, 'utf8')}`,
    })),
};

async function bundle(entry: string, ...plugins: Plugin[]): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    absWorkingDir: packagePath(),
    bundle: true,
    write: false,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    // piscina loads this native module only to change a thread's priority, which we never ask for.
    external: ['@napi-rs/nice'],
    // Its CommonJS build hides its imports from a bundler.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    logLevel: 'warning',
    plugins,
  });
  return outputFiles[0].text;
}

export function brainScript(): Promise<string> {
  return bundle('scripts/executable/main.ts', insidePaths, insideWorkers, insideSqlite);
}

/** piscina's worker asks for its handler by file name, and is handed the copy that stands above it. */
export async function workerScript(): Promise<string> {
  return `const handler = { exports: {} };
((module) => {\n${await bundle('src/hosts/engine-worker.ts', insidePaths)}})(handler);
((require) => {\n${await bundle(PISCINA_WORKER)}})((id) => (id.endsWith('engine-worker.cjs') ? handler.exports : require(id)));`;
}
