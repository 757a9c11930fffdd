import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { type BuildOptions, build, type Metafile } from 'esbuild';
import { packagePath } from '../src/hosts/paths.js';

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
    build({
      ...FOR_BROWSERS,
      entryPoints: {
        tessera: 'src/browser.ts',
        worker: 'src/hosts/web-worker.ts',
        database: 'src/hosts/web-database/worker.ts',
      },
    }),
  ]);
  for (const [name, source] of Object.entries(COPIES)) {
    await cp(packagePath(source), packagePath('dist', 'web', name), { recursive: true });
  }
  const licences = await licencesOf(bundles.map(({ metafile }) => metafile));
  await writeFile(packagePath('dist', 'web', 'licences.txt'), licences);
}

/** The bundles hold copies of libraries, so their licences go along with ours. */
export async function licencesOf(metafiles: readonly Metafile[]): Promise<string> {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '.'));
  const texts = [...folders].sort().map(async (folder) => {
    const file = (await readdir(packagePath(folder))).find((name) => /^licen[sc]e/i.test(name));
    const { name, license, author } = JSON.parse(await readFile(packagePath(folder, 'package.json'), 'utf8'));
    if (file) return `== ${name} ==\n\n${await readFile(packagePath(folder, file), 'utf8')}`;
    if (!license || !author) throw new Error(`${folder} states no licence`);
    return `== ${name} ==\n\nBy ${author.name ?? author}, under the ${license} licence. Its package holds no text of it.\n`;
  });
  return (await Promise.all(texts)).join('\n');
}
