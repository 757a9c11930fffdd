import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

let root: string | undefined;

/** A file of this package, such as `packagePath('weights', 'renju.tnn')`, from its sources or its bundles. */
export function packagePath(...parts: string[]): string {
  root ??= enclosingPackage(dirname(fileURLToPath(import.meta.url)));
  return join(root, ...parts);
}

function enclosingPackage(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error('Tessera cannot find its own package.json');
  return enclosingPackage(dirname(folder));
}
