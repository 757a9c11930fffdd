import type { Command } from 'commander';
import type { Speed } from '../engine/bench.js';
import { MAX_SIDE } from '../game/geometry.js';
import { formatSize } from '../game/notation.js';
import { CONNECT6, RULES } from '../game/rules.js';
import type { Rule, Size } from '../game/types.js';
import {
  addGameFlags,
  addJsonFlag,
  addLimitFlags,
  type GameFlags,
  type LimitFlags,
  limitsOf,
  type OutputFlags,
} from './common/flags.js';
import { untilInterrupted } from './common/interrupt.js';
import { grouped, print, printJson } from './common/output.js';
import { examples } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';

type BenchFlags = GameFlags & LimitFlags & OutputFlags;

export function registerBench(program: Command): void {
  const command = program
    .command('bench')
    .description('measure the speed of the search on fixed positions, in every rule or in one');
  addJsonFlag(addLimitFlags(addGameFlags(command)))
    .addHelpText('after', examples('tessera bench', 'tessera bench --rule renju --time 1s --threads 2'))
    .action(runBench);
}

async function runBench(flags: BenchFlags): Promise<void> {
  const { measureSpeed, speedOf } = await import('../engine/bench.js');
  const rules: (Speed & { rule: string; size: string })[] = [];
  if (!flags.json) print(row('rule', 'size', 'nodes', 'ms', 'nodes/s'));
  const engine = (await import('../hosts/node-host.js')).nodeHost.createEngine();
  engine.configure({ threads: flags.threads, hash: flags.hash });
  await untilInterrupted(async (signal) => {
    for (const [rule, size] of subjects(flags)) {
      if (signal.aborted) return;
      showStatus(`searching ${rule.name}`);
      const speed = await measureSpeed(engine, rule, size, { ...limitsOf(flags), signal });
      clearStatus();
      rules.push({ rule: rule.name, size: formatSize(size), ...speed });
      if (!flags.json) print(speedRow(rule.name, formatSize(size), speed));
    }
  }).finally(() => engine.close());
  if (flags.json) printJson({ ...speedOf(rules), rules });
  else print(speedRow('total', '', speedOf(rules)));
}

function subjects({ rule, size }: GameFlags): [Rule, Size][] {
  const usual = (rule ? [rule] : RULES).map((each): [Rule, Size] => [each, size ?? each.size]);
  return rule || size ? usual : [...usual, [CONNECT6, { width: MAX_SIDE, height: MAX_SIDE }]];
}

function speedRow(rule: string, size: string, { nodes, timeMs, nodesPerSecond }: Speed): string {
  return row(rule, size, ...[nodes, timeMs, nodesPerSecond].map(grouped));
}

function row(rule: string, size: string, ...figures: string[]): string {
  return `${rule.padEnd(17)} ${size.padEnd(5)}${figures.map((figure) => figure.padStart(13)).join('')}`;
}
