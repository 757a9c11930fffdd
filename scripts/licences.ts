/** What is built holds copies of libraries, and an executable one of Node, so their licences go along with ours. */

import { existsSync, readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Metafile } from 'esbuild';
import { InputError } from '../src/game/errors.js';
import { packagePath } from '../src/hosts/paths.js';

/** From the folder of Node's program: in its own archives, in conda-forge's package, and as Linux installs it. */
const NODE_LICENCE_FOLDERS = ['.', '..', 'info/licenses', '../share/doc/node', '../share/doc/nodejs'];

export async function licencesOf(metafiles: readonly Metafile[]): Promise<string> {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.map((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? '.'));
  return (await Promise.all([...folders].sort().map(licenceOfPackage))).join('\n');
}

async function licenceOfPackage(folder: string): Promise<string> {
  const read = (file: string): Promise<string> => readFile(packagePath(folder, file), 'utf8');
  const files = (await readdir(packagePath(folder))).filter((file) =>
    /^(licen[sc]e|notice|copying)/i.test(file),
  );
  const { name, license, author } = JSON.parse(await read('package.json'));
  if (files.length > 0) return section(name, (await Promise.all(files.map(read))).join('\n'));
  if (!license || !author) throw new Error(`${folder} states no licence`);
  return section(
    name,
    `By ${author.name ?? author}, under the ${license} licence. Its package holds no text of it.\n`,
  );
}

/** The first that is found beside these copies of Node, which must be of one version. It covers Node's libraries too. */
export function licenceOfNode(runtimes: readonly string[]): string {
  const text = runtimes
    .flatMap((runtime) => NODE_LICENCE_FOLDERS.map((folder) => join(dirname(runtime), folder, 'LICENSE')))
    .filter(existsSync)
    .map((path) => readFileSync(path, 'utf8'))
    .find((each) => each.startsWith('Node.js is licensed'));
  if (!text)
    throw new InputError(`an executable must carry Node's licence: put its LICENSE beside ${runtimes[0]}`);
  return section('Node.js', text);
}

function section(name: string, text: string): string {
  return `== ${name} ==\n\n${text}`;
}
