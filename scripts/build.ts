import { mkdir, rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';
import { packagePath } from '../src/hosts/paths.js';
import { buildBrain } from './build-brain.js';
import { buildWeb } from './build-web.js';
import { buildKernels } from './kernels.js';

/** The command line and the library share their code, which loads in chunks as it is needed. */
const MODULES = {
  tessera: 'src/cli/main.ts',
  index: 'src/index.ts',
};

/** What must start fast is one CommonJS file each, which Node loads sooner than a module. */
const SCRIPTS = {
  'engine-worker': 'src/hosts/engine-worker.ts',
  'game-worker': 'src/training/games/game-worker.ts',
  'slice-worker': 'src/training/fitting/slice-worker.ts',
};

const FOR_NODE: BuildOptions = {
  absWorkingDir: packagePath(),
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  // Bundling turns constants into variables, which slows the search unless they are inlined.
  minifySyntax: true,
};

const AS_SCRIPT: BuildOptions = {
  ...FOR_NODE,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { 'import.meta.url': 'importMetaUrl' },
  inject: ['scripts/import-meta-url.ts'],
};

await rm(packagePath('dist', 'chunks'), { recursive: true, force: true });
await mkdir(packagePath('dist'), { recursive: true });
await buildKernels();
await Promise.all([
  buildWeb(),
  build({
    ...FOR_NODE,
    entryPoints: MODULES,
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
  }),
  build({ ...AS_SCRIPT, entryPoints: SCRIPTS }),
  buildBrain(AS_SCRIPT),
]);
await writeFile(packagePath('dist', '.built'), '');
