import { execFile } from 'node:child_process';
import { mkdirSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/hosts/paths.js';
import { temporaryFolder } from '../support/cli.js';

/** A program's folder, with the package installed, and its bundle there. */
async function bundled(contents: string, name: string, options: object) {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(packagePath(), join(folder, 'node_modules', 'tessera-engine'), 'junction');
  const outfile = join(folder, 'out', name);
  await build({
    stdin: { contents, resolveDir: folder },
    outfile,
    bundle: true,
    logLevel: 'error',
    ...options,
  });
  return { folder, outfile };
}

test.each([
  ['cjs', 'main.cjs'],
  ['esm', 'main.mjs'],
])('a %s bundle for Node searches, and without the package it fails and says why', async (format, name) => {
  const program = `import { chooseTurn } from 'tessera-engine';
    chooseTurn('h8 i9 j10', { nodes: 2000 }).then(
      ({ depth }) => console.log(depth > 0),
      ({ message }) => console.log(message),
    );`;
  const { folder, outfile } = await bundled(program, name, { format, platform: 'node' });
  const env = { ...process.env, NODE_PATH: '', FORCE_COLOR: '0' };
  const printed = async () => (await promisify(execFile)(process.execPath, [outfile], { env })).stdout.trim();
  expect(await printed()).toBe('true');
  renameSync(join(folder, 'node_modules'), join(folder, 'gone'));
  expect(await printed()).toContain('the package tessera-engine is not found');
});

test('a page that imports only createEngine has under 300 KB of script, its worker included', async () => {
  const page = `import { createEngine } from 'tessera-engine/browser';
    globalThis.engine = createEngine({ files: '/tessera' });`;
  const { outfile } = await bundled(page, 'page.js', { format: 'esm', minify: true });
  expect(statSync(outfile).size + statSync(packagePath('dist', 'web', 'worker.js')).size).toBeLessThan(
    300_000,
  );
});
