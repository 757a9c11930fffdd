import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { packagePath } from '../../src/hosts/paths.js';

/** Lays the package out as npm does, with only what it ships and depends on. `check:package` tries npm itself. */
export function installInto(project: string) {
  const modules = join(project, 'node_modules');
  const own = join(modules, manifest.name);
  for (const name of ['package.json', ...manifest.files].filter((each) => existsSync(packagePath(each))))
    cpSync(packagePath(name), join(own, name), { recursive: true });
  const link = (target: string, path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  };
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }))
    link(packagePath('node_modules', name), join(modules, name));
  for (const [name, file] of Object.entries(manifest.bin)) {
    chmodSync(join(own, file), 0o755);
    link(join(own, file), join(modules, '.bin', name));
  }
}
