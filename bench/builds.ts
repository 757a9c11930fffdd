/** This build's speed over another's, ten times in turn. Usage: tsx bench/builds.ts BUILT_CHECKOUT [RULE] */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Speed } from '../src/engine/bench.js';
import { packagePath } from '../src/hosts/paths.js';
import { median } from './median.js';

const ROUNDS = 10;
const DEPTH = '14';

const [other, rule = 'freestyle'] = process.argv.slice(2);

function bench(checkout: string): Speed {
  const args = [join(checkout, 'dist', 'tessera.js'), 'bench', '--rule', rule, '--depth', DEPTH, '--json'];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}

const ratios = Array.from({ length: ROUNDS }, (): number => {
  const [theirs, ours] = [bench(other), bench(packagePath())];
  const ratio = ours.nodesPerSecond / theirs.nodesPerSecond;
  console.log(`${ratio.toFixed(3)}${ours.nodes === theirs.nodes ? '' : ' (the searches differ)'}`);
  return ratio;
});
console.log(`median ${median(ratios).toFixed(3)}`);
