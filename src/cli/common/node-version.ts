/** Ends the process on a Node that Tessera does not run on. Each entry imports this before all else. */

import manifest from '../../../package.json' with { type: 'json' };

/** Whether a version such as `22.9.0` is in a range such as `^20.19.0 || >=24.0.0`. */
export function isInRange(version: string, range: string): boolean {
  const [major, minor] = version.split('.').map(Number);
  return range.split('||').some((part) => {
    const [leastMajor, leastMinor] = part
      .replace(/[^\d.]/g, '')
      .split('.')
      .map(Number);
    return major === leastMajor ? minor >= leastMinor : major > leastMajor && part.includes('>=');
  });
}

if (!isInRange(process.versions.node, manifest.engines.node)) {
  console.error(`error: Tessera needs Node ${manifest.engines.node}, and this is ${process.versions.node}`);
  process.exit(1);
}
