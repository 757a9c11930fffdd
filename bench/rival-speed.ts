/**
 * Our nodes per second beside another Gomocup engine's, on one thread, position by position in one run.
 * The rival's speed is its own count, from the last MESSAGE line before its move that gives one.
 *
 *   npx tsx bench/rival-speed.ts ./pbrain-rival --time 2s
 */

import { Command } from 'commander';
import { EnginePlayer } from '../src/arena/players/engine-player.js';
import { type EngineSpec, entrantsOf } from '../src/arena/players/entrants.js';
import { keysToWithhold } from '../src/arena/players/probe.js';
import type { Entrant } from '../src/arena/players/settings.js';
import { openingsName } from '../src/book/book-file.js';
import { collectEngine } from '../src/cli/arena/engine-spec.js';
import { readOpenings } from '../src/cli/arena/opening-files.js';
import { addGameFlags, type GameFlags } from '../src/cli/common/flags.js';
import { runProgram } from '../src/cli/common/program.js';
import { parseDuration, wholeNumber } from '../src/cli/common/values.js';
import { Engine } from '../src/engine/engine.js';
import { InputError } from '../src/game/errors.js';
import type { Game } from '../src/game/game.js';
import { formatMoves } from '../src/game/notation.js';
import { FREESTYLE } from '../src/game/rules.js';
import { nodeThreads } from '../src/hosts/node-threads.js';
import { packagePath } from '../src/hosts/paths.js';
import { median } from './median.js';

interface Flags extends GameFlags {
  readonly time: number;
  readonly positions: number;
  readonly openings?: string;
}

const NODES = /\b(?:nodes?|nd)\b[\s:=]*([\d.]+)([kmg]?)/i;
const TIME = /\b(?:time|tm)\b[\s:=]*([\d.]+)(s?)/i;
const MULTIPLES: Readonly<Record<string, number>> = { '': 1, k: 1e3, m: 1e6, g: 1e9 };
const MEMORY_MB = 128;

/** An engine that gives no time with its count is timed by us. */
async function rivalSpeed(entrant: Entrant, withheld: string[], game: Game): Promise<number> {
  const { signal } = new AbortController();
  const player = new EnginePlayer(entrant, withheld);
  let report = '';
  try {
    await player.newGame(game, signal, (direction, line) => {
      if (direction === '<' && NODES.test(line)) report = line;
    });
    await player.turn(game);
  } finally {
    await player.quit();
  }
  const [, count, multiple] = NODES.exec(report) ?? [];
  if (!count) throw new InputError(`${entrant.settings.name} did not say how many nodes it searched`);
  const [, time, inSeconds] = TIME.exec(report) ?? [];
  const timeMs = time ? Number(time) * (inSeconds ? 1000 : 1) : player.usage.timeMs;
  return (1000 * Number(count) * MULTIPLES[multiple.toLowerCase()]) / timeMs;
}

async function ownSpeed(engine: Engine, game: Game, timeMs: number): Promise<number> {
  engine.clear();
  const analysis = await engine.analyse(game, { timeMs });
  return (1000 * analysis.nodes) / analysis.timeMs;
}

function printRow(label: string, ours: number, theirs: number, ratio: number): void {
  const speeds = [ours, theirs].map((speed) => Math.round(speed).toLocaleString('en').padStart(12));
  console.log(`${label.padEnd(32)}${speeds.join('')}${ratio.toFixed(2).padStart(8)}`);
}

async function compare(specs: EngineSpec[], flags: Flags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, time } = flags;
  const path = flags.openings ?? packagePath('openings', `${openingsName(rule, size)}.txt`);
  const games = (await readOpenings(path, flags)).slice(0, flags.positions).map(({ game }) => game);
  const limits = { turnMs: time, toleranceMs: 10_000, threads: 1, memoryMb: MEMORY_MB, info: {} };
  const [rival] = entrantsOf(specs, limits);
  const withheld = await keysToWithhold(rival, games[0], new AbortController().signal);
  const engine = new Engine(nodeThreads);
  // Compiling our search is start-up, which is measured elsewhere.
  await ownSpeed(engine, games[0], time);

  console.log(
    `${'Nodes a second'.padEnd(32)}${'tessera'.padStart(12)}${rival.settings.name.padStart(12)}   ratio`,
  );
  const rows: number[][] = [];
  for (const game of games) {
    const ours = await ownSpeed(engine, game, time);
    const theirs = await rivalSpeed(rival, withheld, game);
    rows.push([ours, theirs, ours / theirs]);
    printRow(formatMoves(game.moves, game.size), ours, theirs, ours / theirs);
  }
  const [ours, theirs, ratio] = [0, 1, 2].map((column) => median(rows.map((row) => row[column])));
  printRow('median', ours, theirs, ratio);
  await engine.close();
}

await runProgram(
  addGameFlags(new Command('rival-speed').exitOverride())
    .argument('<rival>', 'its command, written as for tessera match --engine', collectEngine)
    .option('--time <time>', 'for each engine and position', parseDuration, 2000)
    .option('--positions <n>', 'how many of the openings to use', wholeNumber(1), 8)
    .option('--openings <file>', "the positions (default: the package's openings for the rule)")
    .action(compare),
);
