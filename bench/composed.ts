/**
 * Solves composed problems within a limit on processor time, and verifies every proof:
 * `npx tsx bench/composed.ts FILE --kind vct --mode any --seconds 1 [--depth N] [--every N [--skip N]] [--lines 3,17]`.
 */

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Engine } from '../src/engine/engine.js';
import type { Solution } from '../src/engine/solving/solve-types.js';
import type { Game } from '../src/game/game.js';
import { nodeAssets } from '../src/hosts/assets.js';
import { openProof } from '../src/proof/json.js';
import { verifyFile } from '../src/proof/verify-file.js';
import { gameFromJson } from '../src/record/position-json.js';
import type { SolveMode } from '../src/solver/types.js';
import { inProcessThreads } from '../test/support/in-process.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kind: { type: 'string', default: 'vct' },
    mode: { type: 'string', default: 'any' },
    seconds: { type: 'string', default: '1' },
    depth: { type: 'string' },
    every: { type: 'string', default: '1' },
    skip: { type: 'string', default: '0' },
    lines: { type: 'string' },
  },
});
const engine = new Engine(inProcessThreads(nodeAssets));

/** Of the whole process, so that other work on the machine does not count. */
function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function solve(game: Game): Promise<Solution> {
  const deadline = processorSeconds() + Number(values.seconds);
  const stop = new AbortController();
  const onProgress = (): void => void (processorSeconds() >= deadline && stop.abort());
  const depth = values.depth ? Number(values.depth) : undefined;
  return engine.solve(game, {
    mode: values.mode as SolveMode,
    depth,
    proofText: true,
    signal: stop.signal,
    onProgress,
  });
}

async function holds({ proofText = [] }: Solution): Promise<boolean> {
  let text = '';
  for await (const piece of proofText) text += piece;
  return verifyFile(openProof(text)).check.valid;
}

const problems = readFileSync(positionals[0], 'utf8')
  .trim()
  .split('\n')
  .map((text, index) => ({ line: index + 1, fields: JSON.parse(text) }))
  .filter(({ line, fields }) => values.lines?.split(',').includes(`${line}`) ?? fields.kind === values.kind)
  .filter((_, index) => index % Number(values.every) === Number(values.skip));

const outcomes: Record<string, number[]> = { win: [], none: [], unknown: [], 'bad proof': [] };
const times: number[] = [];
for (const { line, fields } of problems) {
  const startedAt = processorSeconds();
  const solution = await solve(gameFromJson(fields));
  times.push(processorSeconds() - startedAt);
  outcomes[solution.result === 'win' && !(await holds(solution)) ? 'bad proof' : solution.result].push(line);
}
times.sort((a, b) => a - b);
console.log(
  `${outcomes.win.length} of ${problems.length} proved; median ${times[times.length >> 1].toFixed(3)} s`,
);
for (const [outcome, lines] of Object.entries(outcomes))
  if (outcome !== 'win' && lines.length > 0) console.log(`${outcome}: lines ${lines.join(',')}`);
if (outcomes['bad proof'].length > 0) process.exitCode = 1;
