/** Imports a tenth of the games and then all, each in a process of its own, and times queries and exports. Usage: tsx bench/database.ts [GAMES] */

import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explore } from '../src/database/explorer.js';
import { Game } from '../src/game/game.js';
import { NAMED_OPENINGS } from '../src/game/named-openings.js';
import { formatMoves } from '../src/game/notation.js';
import { pick, type Random, seededRandom } from '../src/game/random.js';
import { RENJU } from '../src/game/rules.js';
import type { Point } from '../src/game/types.js';
import { openDatabase } from '../src/hosts/database.js';
import { median } from './median.js';
import { meteredDb } from './metered.js';

const PLAYERS = 5000;
const EVENTS = 2000;
const QUERY_RUNS = 5;
const STEPS = [-2, -1, -1, 0, 1, 1, 2];
const GAMES_EXPORTED = 3000;

/** Legal, from a named opening, with 40 moves on average. */
function randomGame(random: Random): Game {
  const stones: Point[] = [...pick(random, NAMED_OPENINGS).stones];
  let game = Game.start(RENJU).playAll(stones);
  for (const length = 15 + 52 * random(); !game.result && stones.length < length; ) {
    const near = pick(random, stones);
    const point = { x: near.x + pick(random, STEPS), y: near.y + pick(random, STEPS) };
    if (game.whyIllegal(point)) continue;
    stones.push(point);
    game = game.play(point);
  }
  return game;
}

/** In the layout of RenjuNet's database. */
function collection(games: readonly string[]): string {
  const rows = (count: number, row: (id: number) => string): string =>
    Array.from({ length: count }, (_, id) => row(id)).join('\n');
  const game = (id: number): string =>
    `<game id="${id}" tournament="${id % EVENTS}" rule="1" black="${id % PLAYERS}" white="${(7 * id + 1) % PLAYERS}"
      bresult="${(id % 3) / 2}"><move>${games[id]}</move></game>`;
  return `<database><rules><rule id="1" category="1"/></rules>
    <players>${rows(PLAYERS, (id) => `<player id="${id}" name="Player" surname="${id}"/>`)}</players>
    <tournaments>${rows(EVENTS, (id) => `<tournament id="${id}" name="Event ${id}"/>`)}</tournaments>
    <games>${rows(games.length, game)}</games></database>`;
}

function measureImport(games: readonly string[], path: string): Record<string, number> {
  writeFileSync(`${path}.rif`, collection(games));
  const figures = meteredDb('import', `${path}.rif`, '--db', path);
  return { ...figures, fileMb: Math.round(statSync(path).size / 2 ** 20) };
}

function measureExports(games: readonly string[], path: string): object[] {
  measureImport(games, path);
  return ['sgf', 'renlib'].map((to) => ({
    to,
    ...meteredDb('export', '--db', path, '--to', to, '--out', `${path}.${to}`),
  }));
}

/** On Linux, this thread's processor time. The process's would count V8's compiler beside it. */
function threadMs(): number {
  if (process.platform !== 'linux') return Number.NaN;
  return Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;
}

function measureQueries(path: string, sample: Game): object[] {
  const database = openDatabase(path);
  return [0, 1, 2, 3, 5, sample.moveCount - 1].map((moves) => {
    const game = Game.start(RENJU).playAll(sample.moves.slice(0, moves));
    const runs = Array.from({ length: QUERY_RUNS }, () => {
      const [startedAt, used] = [performance.now(), threadMs()];
      const { games } = explore(database, game);
      return { games, ms: Math.round(performance.now() - startedAt), cpuMs: Math.round(threadMs() - used) };
    });
    const [{ games, ms: firstMs, cpuMs: firstCpuMs }] = runs;
    const [medianMs, medianCpuMs] = (['ms', 'cpuMs'] as const).map((unit) =>
      median(runs.map((run) => run[unit])),
    );
    return { moves, games, firstMs, firstCpuMs, medianMs, medianCpuMs };
  });
}

const count = Number(process.argv[2] ?? 100_000);
const random = seededRandom(1);
const games = Array.from({ length: count }, () => formatMoves(randomGame(random).moves, RENJU.size));
const folder = mkdtempSync(join(tmpdir(), 'tessera-'));
try {
  const [tenth, all] = [count / 10, count].map((part) =>
    measureImport(games.slice(0, part), join(folder, `${part}.tdb`)),
  );
  console.table([tenth, all]);
  console.log(
    `Ten times the games took ${(all.cpuSeconds / tenth.cpuSeconds).toFixed(1)} times the processor time.`,
  );
  console.table(measureQueries(join(folder, `${count}.tdb`), randomGame(seededRandom(1))));
  console.table(measureExports(games.slice(0, GAMES_EXPORTED), join(folder, 'few.tdb')));
} finally {
  rmSync(folder, { recursive: true });
}
