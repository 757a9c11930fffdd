import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { packagePath } from '../src/hosts/paths.js';

function changedSince(time, folder) {
  const files = readdirSync(packagePath(folder), { recursive: true });
  return files.some((file) => statSync(packagePath(folder, file)).mtimeMs > time);
}

/** Workers and executables are tested as they ship, so the build must not be older than the sources. */
export default function buildIfStale() {
  const stamp = packagePath('dist', '.built');
  const builtAt = existsSync(stamp) ? statSync(stamp).mtimeMs : 0;
  if (!['src', 'scripts'].some((folder) => changedSince(builtAt, folder))) return;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], {
    cwd: packagePath(),
    stdio: 'inherit',
  });
}
