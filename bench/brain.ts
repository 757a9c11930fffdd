/** The brain's time from its launch to its first move, against `node -e 0`. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Command } from 'commander';
import { print } from '../src/cli/common/output.js';
import { wholeNumber } from '../src/cli/common/values.js';
import { RULES } from '../src/game/rules.js';
import type { Rule } from '../src/game/types.js';
import { askTurn, launch, OWN_BRAIN } from './brain-process.js';
import { median } from './median.js';

const MOST_TIMES_NODE = 10;

const program = new Command('brain')
  .argument('[command...]', 'the brain to measure', OWN_BRAIN)
  .option('--launches <n>', 'launches in each rule', wholeNumber(1), 9)
  .parse();
const flags = program.opts<Record<'launches', number>>();

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The book is off, so that the first move is searched. */
async function launchRatio(rule: Rule): Promise<number> {
  const centre = `${rule.size.width >> 1},${(rule.size.height - 1) >> 1}`;
  const lines = [
    `START ${rule.size.width}`,
    `INFO rule_name ${rule.name}`,
    'INFO timeout_turn 100',
    'INFO book 0',
  ];
  const times: Record<'node' | 'brain', number[]> = { node: [], brain: [] };
  for (let run = 0; run < flags.launches; run++) {
    times.node.push(await timeOf(() => once(spawn(process.execPath, ['-e', '0']), 'close')));
    const start = performance.now();
    const brain = await launch(program.processedArgs[0]);
    await askTurn(brain, [...lines, `TURN ${centre}`]);
    times.brain.push(performance.now() - start);
    await brain.quit('END');
  }
  const [node, brain] = [median(times.node), median(times.brain)];
  print(
    `${rule.name.padEnd(17)} ${brain.toFixed(0)} ms, node ${node.toFixed(0)} ms: ${(brain / node).toFixed(1)} times`,
  );
  return brain / node;
}

for (const rule of RULES) {
  if ((await launchRatio(rule)) > MOST_TIMES_NODE) process.exitCode = 1;
}
