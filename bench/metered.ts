import { spawnSync } from 'node:child_process';
import { packagePath } from '../src/hosts/paths.js';

/** Makes the command print what it has used as it ends. */
const METER =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

/** Runs a `db` command in a process of its own, and gives its counts with what it took. */
export function meteredDb(...words: string[]): Record<string, number> {
  const command = ['--import', METER, packagePath('dist', 'tessera.js'), 'db', ...words, '--json'];
  const startedAt = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split('\n').at(-1) as string);
  const { games, positions } = JSON.parse(stdout);
  return {
    games,
    positions,
    seconds: Math.round((performance.now() - startedAt) / 100) / 10,
    cpuSeconds: Math.round((userCPUTime + systemCPUTime) / 1e5) / 10,
    peakMb: Math.round(maxRSS / 2 ** 10),
  };
}
