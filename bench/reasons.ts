/**
 * Reviews seeded games between low levels, in every family, and replays each reason on the referee.
 * Usage: tsx bench/reasons.ts [GAMES] [NODES A MOVE] [FIRST SEED]
 */

import { Engine } from '../src/engine/engine.js';
import { formatMoves } from '../src/game/notation.js';
import { nodeAssets } from '../src/hosts/assets.js';
import { reviewToJson } from '../src/review/model.js';
import { reviewGame } from '../src/review/review.js';
import { lowGame } from '../test/coach/low-games.js';
import { confirmReason } from '../test/coach/replay.js';
import { inProcessThreads } from '../test/support/in-process.js';

const LEAST_TACTICAL_SHARE = 0.8;

const [gameCount = 200, nodes = 10_000, firstSeed = 0] = process.argv.slice(2).map(Number);
const engine = new Engine(inProcessThreads(nodeAssets), { hash: 4 });
const kinds = new Map<string, number>();
const byRule = new Map<string, { blunders: number; tactical: number }>();
let [reasons, falsehoods] = [0, 0];

for (let seed = firstSeed; seed < firstSeed + gameCount; seed++) {
  const game = await lowGame(engine, seed);
  const counts = byRule.get(game.rule.name) ?? { blunders: 0, tactical: 0 };
  byRule.set(game.rule.name, counts);
  for (const move of reviewToJson(await reviewGame(engine, game, { nodes })).moves) {
    if (!move.reasonKind) continue;
    reasons++;
    const isTactic = await confirmReason(engine, game, move).catch(({ message }) => {
      falsehoods++;
      const moves = formatMoves(game.moves.slice(0, move.number + move.turn.length - 1), game.size);
      console.log(`FALSE in ${game.rule.name} ${moves}: ${move.reason} (${message})`);
    });
    if (move.flaw !== 'blunder') continue;
    kinds.set(move.reasonKind, (kinds.get(move.reasonKind) ?? 0) + 1);
    counts.blunders++;
    if (isTactic) counts.tactical++;
  }
}

const total = (field: 'blunders' | 'tactical'): number =>
  [...byRule.values()].reduce((sum, counts) => sum + counts[field], 0);
const share = total('tactical') / total('blunders');
console.table(Object.fromEntries(byRule));
console.log(Object.fromEntries(kinds));
console.log(
  `${gameCount} games, ${reasons} reasons, ${falsehoods} false; ${(100 * share).toFixed(1)}% of ${total('blunders')} blunders name a tactic`,
);
if (falsehoods > 0 || share < LEAST_TACTICAL_SHARE) process.exitCode = 1;
