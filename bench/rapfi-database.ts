/**
 * Rapfi writes a database, Tessera imports and exports it, and Rapfi opens the export. All three must
 * answer the same queries alike. Usage: tsx bench/rapfi-database.ts RAPFI [POSITIONS]
 */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { PositionKey } from '../src/database/key.js';
import { Game } from '../src/game/game.js';
import { pick, seededRandom, shuffled } from '../src/game/random.js';
import { RENJU } from '../src/game/rules.js';
import { SYMMETRIES, transform } from '../src/game/symmetry.js';
import type { Point } from '../src/game/types.js';
import { packagePath } from '../src/hosts/paths.js';

const RAPFI = [resolve(process.argv[2])];
const TESSERA = [process.execPath, packagePath('dist', 'tessera.js')];
const AREA = Array.from({ length: 81 }, (_, index) => ({ x: 4 + (index % 9), y: 2 + Math.floor(index / 9) }));

const random = seededRandom(1);
const below = (limit: number): number => Math.floor(limit * random());
const pair = ({ x, y }: Point): string => `${x},${y}`;
const block = (command: string, stones: readonly Point[]): string[] => [command, ...stones.map(pair), 'done'];

function run([program, ...args]: readonly string[], lines: readonly string[] = []): string {
  return execFileSync(program, args, {
    input: `${lines.join('\n')}\n`,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
}

/** A score, a win, a loss or a draw, with a comment and a point's text. */
function edits([free, ...stones]: readonly Point[], number: number): string[] {
  const values = [
    `-1 ${below(2000) - 1000}`,
    `119 ${2 * below(20) - 29_998}`,
    `108 ${29_999 - 2 * below(20)}`,
    '100 0',
  ];
  return [
    ...block(`yxedittvddatabase 7 ${pick(random, values)} ${below(40)}`, stones),
    ...block(`yxedittextdatabase "花月 \\"${number}\\""`, stones),
    ...block(`yxeditlabeldatabase ${pair(free)} t${number}`, stones),
  ];
}

/** In another orientation than that of the edit. */
function queries([, ...stones]: readonly Point[]): string[] {
  const symmetry = pick(random, SYMMETRIES);
  const turned = stones.map((stone) => transform(stone, symmetry, RENJU.size));
  return [...block('yxquerydatabaseone', turned), ...block('yxquerydatabaseallt', turned)];
}

/** Percentages are left out, as each engine has its own scale for them. */
function answers(engine: readonly string[], file: string, lines: readonly string[]): string[] {
  return run(engine, ['start 15', 'info rule 4', 'yxsetdatabase', file, ...lines])
    .split('\n')
    .filter((line) => /^MESSAGE DATABASE (ONE|TEXT|\d.* t\d+$)/.test(line))
    .map((line) => line.replace(/ \d+%$/, ''));
}

/** With no mirror image of its own, so that a point's text belongs to one point. */
function isAsymmetric([, ...stones]: readonly Point[]): boolean {
  const game = Game.start(RENJU).playAll(stones);
  const afters = game.legalPoints().map((point) => PositionKey.of(game.play(point)).hash);
  return new Set(afters).size === afters.length;
}

const positions = Array.from({ length: Number(process.argv[3] ?? 200) }, () =>
  shuffled(random, AREA).slice(0, 5 + below(4)),
).filter(isAsymmetric);
const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
const [theirs, ours, exported] = ['rapfi.db', 'our.tdb', 'export.db'].map((name) => join(folder, name));
try {
  answers(RAPFI, theirs, [...positions.flatMap(edits), 'yxsavedatabase']);
  const asked = positions.flatMap(queries);
  const expected = answers(RAPFI, theirs, asked);
  run([...TESSERA, 'db', 'import', theirs, '--db', ours]);
  run([...TESSERA, 'db', 'export', '--db', ours, '--to', 'rapfi', '--out', exported]);
  const rows = Object.entries({
    'Tessera, from the import': answers([...TESSERA, 'brain'], ours, asked),
    'Rapfi, from the export': answers(RAPFI, exported, asked),
  }).map(([who, found]) => ({
    who,
    positions: positions.length,
    answers: expected.length,
    alike: expected.filter((line, index) => line === found[index]).length,
  }));
  console.table(rows);
  if (rows.some(({ answers, alike }) => alike < answers || answers < 3 * positions.length))
    process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
