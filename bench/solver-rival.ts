/**
 * Our solver and quintet on the Renju VCT wins of a puzzle file, each puzzle by one and then the other:
 * `npx tsx bench/solver-rival.ts QUINTET FILE`. A puzzle that is not solved counts as the whole time limit.
 */

import { spawnSync } from 'node:child_process';
import { formatPoint } from '../src/game/notation.js';
import { SIDES } from '../src/game/sides.js';
import { type Puzzle, readPuzzles, solvePuzzle, TIME_LIMIT_MS } from './solving.js';

const QUINTET_SETTINGS = ['vct_dfpns', '255', '3'];
const UNIT_MS: Readonly<Record<string, number>> = { ns: 1e-6, µs: 1e-3, ms: 1, s: 1000 };

/** The time that quintet itself reports, which leaves out its start. Undefined: it found no win in time. */
function timeOfQuintet(command: string, { game }: Puzzle): number | undefined {
  const stones = SIDES.map((side) => game.stones(side).map((point) => formatPoint(point, game.size)));
  const board = stones.map((names) => names.join(',').toUpperCase()).join('/');
  const args = [...QUINTET_SETTINGS, game.toMove === 'first' ? 'o' : 'x', board];
  const { stdout, stderr, error, signal } = spawnSync(command, args, {
    encoding: 'utf8',
    timeout: TIME_LIMIT_MS,
  });
  if (signal === 'SIGTERM') return undefined;
  const [, amount, unit] = /Elapsed: ([\d.]+)(\S+)/.exec(stdout ?? '') ?? [];
  if (!amount) throw new Error(`${command} did not answer: ${error?.message ?? stderr}`);
  return stdout.includes('Moves:') ? Number(amount) * UNIT_MS[unit] : undefined;
}

async function timeOfTessera(puzzle: Puzzle): Promise<number | undefined> {
  const start = performance.now();
  const { result } = await solvePuzzle(puzzle);
  return result === 'win' ? performance.now() - start : undefined;
}

function totalOf(times: readonly (number | undefined)[]): { solved: number; ms: number } {
  const ms = times.reduce((sum: number, time) => sum + (time ?? TIME_LIMIT_MS), 0);
  return { solved: times.filter((time) => time !== undefined).length, ms: Math.round(ms) };
}

const [command, file] = process.argv.slice(2);
if (!file) throw new Error("give quintet's command and a file of puzzles");
const puzzles = readPuzzles(file).filter(
  ({ game, mode, label }) => game.rule.renjuBans && mode === 'vct' && label === 'win',
);
const ours: (number | undefined)[] = [];
const theirs: (number | undefined)[] = [];
for (const puzzle of puzzles) {
  ours.push(await timeOfTessera(puzzle));
  theirs.push(timeOfQuintet(command, puzzle));
}
const [tessera, quintet] = [totalOf(ours), totalOf(theirs)];
console.table({ tessera, quintet });
console.log(
  `${puzzles.length} puzzles; Tessera takes ${(tessera.ms / quintet.ms).toFixed(2)} times quintet's time`,
);
