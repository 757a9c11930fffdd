import { cp, rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';
import { STRATEGY_NAMES } from '../src/engine/strategy/shipped.js';
import { packagePath } from '../src/hosts/paths.js';
import { licencesOf } from './licences.js';

const FOR_BROWSERS = {
  absWorkingDir: packagePath(),
  outdir: 'dist/web',
  bundle: true,
  minify: true,
  metafile: true,
  format: 'esm',
  target: 'es2022',
  logLevel: 'warning',
} satisfies BuildOptions;

const COPIES = {
  'index.html': 'src/web/index.html',
  'icon.svg': 'src/web/icon.svg',
  'kernels.wasm': 'dist/kernels.wasm',
  'sqlite.wasm': 'node_modules/sql.js/dist/sql-wasm-browser.wasm',
  weights: 'weights',
  ...Object.fromEntries([...STRATEGY_NAMES.values()].map((name) => [name, `openings/${name}`])),
};

/**
 * The other entries part the library's code into chunks by who needs it, so that a page's bundler can leave out
 * the readers of files. The chunks stay beside the worker, whose address they take from their own.
 */
const LIBRARY = {
  tessera: 'src/browser.ts',
  'tessera-engine': 'src/hosts/web-host.ts',
  'tessera-files': 'src/library/files.ts',
  'tessera-games': 'src/library/live-games.ts',
};

/** Writes dist/web, a folder that any static host can serve. The kernels must have been built. */
export async function buildWeb(): Promise<void> {
  await rm(packagePath('dist', 'web'), { recursive: true, force: true });
  const bundles = await Promise.all([
    build({
      ...FOR_BROWSERS,
      entryPoints: { board: 'src/web/main.tsx', style: 'src/web/style/index.css' },
      splitting: true,
      chunkNames: 'chunks/[hash]',
    }),
    build({ ...FOR_BROWSERS, entryPoints: LIBRARY, splitting: true, chunkNames: 'tessera-[hash]' }),
    build({
      ...FOR_BROWSERS,
      entryPoints: {
        worker: 'src/hosts/web-worker.ts',
        database: 'src/hosts/web-database/worker.ts',
      },
    }),
  ]);
  for (const [name, source] of Object.entries(COPIES)) {
    await cp(packagePath(source), packagePath('dist', 'web', name), { recursive: true });
  }
  await writeFile(packagePath('dist', 'web', 'package.json'), '{ "type": "module", "sideEffects": false }\n');
  const licences = await licencesOf(bundles.map(({ metafile }) => metafile));
  await writeFile(packagePath('dist', 'web', 'licences.txt'), licences);
}
