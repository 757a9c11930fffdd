/** Each level should beat the one below. Usage: tsx bench/levels.ts [RULE] [PAIRS] [MS A TURN AT FULL STRENGTH] */

import { rate, sum } from '../src/arena/statistics.js';
import { openingsName } from '../src/book/book-file.js';
import { readOpenings } from '../src/cli/arena/opening-files.js';
import { Engine } from '../src/engine/engine.js';
import { parseRule } from '../src/game/rules.js';
import { bySide, SIDES } from '../src/game/sides.js';
import type { Side } from '../src/game/types.js';
import { nodeThreads } from '../src/hosts/node-threads.js';
import { packagePath } from '../src/hosts/paths.js';
import { chooseAtLevel, DEFAULT_TURN_MS, LEVELS } from '../src/play/levels.js';

const DRAW_AFTER = 150;

const rule = parseRule(process.argv[2] ?? 'gomoku');
const pairCount = Number(process.argv[3] ?? 10);
const timeMs = Number(process.argv[4] ?? DEFAULT_TURN_MS);

/** Even ones: from the empty board the first player's lead is more than the gap between two strong levels. */
const openings = await readOpenings(packagePath('openings', `${openingsName(rule, rule.size)}.txt`), {
  rule,
});

/** One each, so that the weaker level gains nothing from the stronger one's table. */
const engines = bySide(() => new Engine(nodeThreads));

/** 1, ½ or 0 for `level`, which has this side against the level below. */
async function scoreOfGame(level: number, side: Side, seed: number): Promise<number> {
  for (const each of SIDES) engines[each].clear();
  let { game } = openings[(seed - 1) % openings.length];
  while (!game.result && game.moveCount < DRAW_AFTER) {
    const options = { level: game.toMove === side ? level : level - 1, seed, timeMs };
    game = game.playAll((await chooseAtLevel(engines[game.toMove], game, options)).best);
  }
  const winner = game.result?.winner;
  return winner ? Number(winner === side) : 0.5;
}

for (let level = 2; level <= LEVELS.length; level++) {
  const pairs: number[][] = [];
  for (let seed = 1; seed <= pairCount; seed++) {
    pairs.push([await scoreOfGame(level, 'first', seed), await scoreOfGame(level, 'second', seed)]);
  }
  const score = sum(pairs.flat());
  const { elo, eloError } = rate(pairs);
  console.log(
    `level ${level} against ${level - 1}: ${score} of ${2 * pairCount}, Elo ${elo.toFixed(0)} ± ${eloError.toFixed(0)}`,
  );
  if (score <= pairCount) process.exitCode = 1;
}
await Promise.all(SIDES.map((side) => engines[side].close()));
