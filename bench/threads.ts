/** Nodes a second on several threads over those on one, in turn. Usage: tsx bench/threads.ts [THREADS] */

import { measureSpeed } from '../src/engine/bench.js';
import { Engine } from '../src/engine/engine.js';
import { FREESTYLE } from '../src/game/rules.js';
import { nodeThreads } from '../src/hosts/node-threads.js';
import { median } from './median.js';

const ROUNDS = 5;
const MS_A_POSITION = 500;

const threads = Number(process.argv[2] ?? 2);
const [one, several] = [1, threads].map((count) => new Engine(nodeThreads, { threads: count }));

async function speedOf(engine: Engine): Promise<number> {
  return (await measureSpeed(engine, FREESTYLE, FREESTYLE.size, { timeMs: MS_A_POSITION })).nodesPerSecond;
}

const ratios: number[] = [];
for (let round = 0; round < ROUNDS; round++) {
  const [alone, together] = [await speedOf(one), await speedOf(several)];
  ratios.push(together / alone);
  console.log(`1 thread ${alone}, ${threads} threads ${together}: ${(together / alone).toFixed(2)}`);
}
console.log(`median ${median(ratios).toFixed(2)}`);
await Promise.all([one.close(), several.close()]);
