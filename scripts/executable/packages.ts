/** The brain's `require` in an executable, where each package that can wait is an asset. */

import { isBuiltin } from 'node:module';
import { getAsset } from 'node:sea';
import { compileFunction } from 'node:vm';

const loaded = new Map<string, { exports: unknown }>();

export function requireInside(name: string): unknown {
  if (isBuiltin(name)) return require(name);
  const module = loaded.get(name) ?? { exports: {} };
  if (!loaded.has(name)) {
    const run = compileFunction(getAsset(`packages/${name}`, 'utf8'), [
      'module',
      'exports',
      'require',
      '__dirname',
    ]);
    run(module, module.exports, require, __dirname);
    loaded.set(name, module);
  }
  return module.exports;
}
