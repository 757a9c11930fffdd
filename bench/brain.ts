/** The brain as a manager sees it: launch to first move against `node -e 0`, and peak memory over ten games. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Command } from 'commander';
import { EngineProcess } from '../src/arena/players/process.js';
import { print } from '../src/cli/common/output.js';
import { wholeNumber } from '../src/cli/common/values.js';
import { benchGames } from '../src/engine/bench.js';
import type { Game } from '../src/game/game.js';
import { FREESTYLE, RULES } from '../src/game/rules.js';
import { opponent } from '../src/game/sides.js';
import type { Rule } from '../src/game/types.js';
import { packagePath } from '../src/hosts/paths.js';
import { CoordinateFormat } from '../src/protocol/gomocup/wire.js';
import { median } from './median.js';

const MOST_TIMES_NODE = 10;
const MEMORY_LIMITS_MB = [128, 350];
const MEMORY_BOARD = { width: 20, height: 20 };
const MOST_TURNS = 60;
const PATIENCE_MS = 60_000;

const program = new Command('brain')
  .argument('[command...]', 'the brain to measure', [
    process.execPath,
    packagePath('dist', 'pbrain-tessera.cjs'),
  ])
  .option('--launches <n>', 'launches in each rule', wholeNumber(0), 9)
  .option('--games <n>', 'games under each memory limit', wholeNumber(0), 10)
  .option('--turn <ms>', 'time for a turn in those games', wholeNumber(1), 100)
  .option('--threads <n>', 'threads asked for in those games', wholeNumber(1), 1)
  .parse();
const flags = program.opts<Record<'launches' | 'games' | 'turn' | 'threads', number>>();

for (const name of Object.keys(process.env)) if (name.startsWith('NODE_')) delete process.env[name];

function launch(): Promise<EngineProcess> {
  const argv = program.processedArgs[0];
  return EngineProcess.start({
    argv,
    environment: {},
    protocol: 'gomocup',
    startupMs: PATIENCE_MS,
    info: {},
  });
}

function askTurn(brain: EngineProcess, lines: readonly string[]): Promise<string> {
  const read = (line: string): string | undefined => {
    if (/^(ERROR|UNKNOWN)/.test(line)) throw new Error(line);
    return /^\d/.test(line) ? line : undefined;
  };
  return brain.ask({ lines, read }, PATIENCE_MS);
}

function boardLines(game: Game): string[] {
  const fields = [game.toMove, opponent(game.toMove)].flatMap((side, index) =>
    game.stones(side).map(({ x, y }) => `${x},${y},${index + 1}`),
  );
  return ['BOARD', ...fields, 'DONE'];
}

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
    const brain = await launch();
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

/** One process plays both sides of every game. */
async function peakMb(limitMb: number): Promise<number> {
  const brain = await launch();
  const coordinates = new CoordinateFormat(MEMORY_BOARD);
  const openings = benchGames(FREESTYLE, MEMORY_BOARD);
  brain.send([
    `INFO max_memory ${limitMb * 2 ** 20}`,
    `INFO timeout_turn ${flags.turn}`,
    `INFO thread_num ${flags.threads}`,
  ]);
  for (let number = 0; number < flags.games; number++) {
    brain.send([`START ${MEMORY_BOARD.width}`]);
    let game = openings[number % openings.length];
    while (!game.result && game.moveCount < MOST_TURNS)
      game = game.play(coordinates.point(await askTurn(brain, boardLines(game))));
  }
  const peak = brain.peakMemory() / 2 ** 20;
  await brain.quit('END');
  if (peak === 0) throw new Error('only Linux tells the peak memory of a process');
  print(`max_memory ${limitMb} MB: peak ${peak.toFixed(0)} MB over ${flags.games} games`);
  return peak;
}

for (const rule of flags.launches > 0 ? RULES : []) {
  if ((await launchRatio(rule)) > MOST_TIMES_NODE) process.exitCode = 1;
}
for (const limitMb of flags.games > 0 ? MEMORY_LIMITS_MB : []) {
  if ((await peakMb(limitMb)) >= limitMb) process.exitCode = 1;
}
