/** The brain and its worker as scripts that need no other file. */

import { createRequire } from 'node:module';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { packagePath } from '../../src/hosts/paths.js';
import { launchPackagesOnly, PISCINA_WORKER, WITH_PACKAGES } from '../brain-packages.js';
import { licencesOf } from '../licences.js';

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

/** The binding would look for its native code beside itself, and its ES module asks for its own address. */
const insideSqlite: Plugin = {
  name: 'inside-sqlite',
  setup(bundler): void {
    bundler.onResolve({ filter: /^@photostructure\/sqlite$/ }, ({ path }) => ({
      path: createRequire(import.meta.url).resolve(path),
    }));
    bundler.onResolve({ filter: /^node-gyp-build$/ }, () => standIn('sqlite-addon.ts'));
  },
};

const AS_ONE_SCRIPT = {
  supported: { 'dynamic-import': false },
  absWorkingDir: packagePath(),
  bundle: true,
  write: false,
  metafile: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  ...WITH_PACKAGES,
  // Every byte is read at the launch, and stays in memory.
  minifySyntax: true,
  minifyWhitespace: true,
  logLevel: 'warning',
} satisfies BuildOptions;

export interface Scripts {
  readonly brain: string;
  readonly worker: string;
  /** By name: the packages that the brain unpacks only when a command needs them. */
  readonly packages: ReadonlyMap<string, string>;
  /** Of all that is in them. */
  readonly licences: string;
}

export async function bundleScripts(): Promise<Scripts> {
  const metafiles: Metafile[] = [];
  async function bundle(entry: string, ...plugins: Plugin[]): Promise<string> {
    const { outputFiles, metafile } = await build({ ...AS_ONE_SCRIPT, entryPoints: [entry], plugins });
    metafiles.push(metafile);
    return outputFiles[0].text;
  }

  const names = new Set<string>();
  const leftOut = launchPackagesOnly((name) => names.add(name));
  const main = await bundle('scripts/executable/main.ts', insidePaths, insideWorkers, leftOut);
  const packages = new Map<string, string>();
  for (const name of names) packages.set(name, await bundle(name, insideSqlite));
  const loader = await bundle('scripts/executable/packages.ts');
  const brain = `${loader}((require) => {\n${main}})(module.exports.requireInside);`;

  // piscina's worker asks for its handler by file name, and is handed the copy that stands above it.
  const worker = `const handler = { exports: {} };
((module) => {\n${await bundle('src/hosts/engine-worker.ts', insidePaths)}})(handler);
((require) => {\n${await bundle(PISCINA_WORKER)}})((id) => (id.endsWith('engine-worker.cjs') ? handler.exports : require(id)));`;
  return { brain, worker, packages, licences: await licencesOf(metafiles) };
}
