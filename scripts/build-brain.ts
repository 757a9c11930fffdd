import { writeFile } from 'node:fs/promises';
import { type BuildOptions, build } from 'esbuild';
import { packagePath } from '../src/hosts/paths.js';
import { launchPackagesOnly, PISCINA_WORKER, WITH_PACKAGES } from './brain-packages.js';
import { licencesOf } from './licences.js';

/** `dist/pbrain-tessera.cjs` holds a copy of piscina, which starts its own worker script from `dist/piscina/`. */
export async function buildBrain(asScript: BuildOptions): Promise<void> {
  const options = { ...asScript, ...WITH_PACKAGES, minifyWhitespace: true, metafile: true } as const;
  const bundles = await Promise.all([
    build({
      ...options,
      entryPoints: { 'pbrain-tessera': 'src/cli/pbrain.ts' },
      plugins: [launchPackagesOnly()],
      define: { ...asScript.define, __dirname: 'piscinaFolder' },
      banner: { js: "'use strict';\nconst piscinaFolder = require('node:path').join(__dirname, 'piscina');" },
    }),
    build({ ...options, entryPoints: { 'piscina/worker': PISCINA_WORKER }, outExtension: {}, inject: [] }),
  ]);
  await writeFile(packagePath('dist', 'piscina', 'package.json'), '{ "type": "commonjs" }\n');
  await writeFile(
    packagePath('dist', 'licences.txt'),
    await licencesOf(bundles.map(({ metafile }) => metafile)),
  );
}
