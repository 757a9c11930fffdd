/**
 * What the reasons add to a review at its default setting, and how long the coach takes over a turn.
 * The engine is on this thread. Its limits run by the clock, so on a shared core the coach is judged by the clock too.
 * Usage: tsx bench/coach.ts [GAMES REVIEWED] [GAMES COACHED] [FIRST SEED]
 */

import { warningFor } from '../src/coach/warning.js';
import { Engine } from '../src/engine/engine.js';
import { nodeAssets } from '../src/hosts/assets.js';
import { LiveGame } from '../src/play/live-game.js';
import { reviewGame } from '../src/review/review.js';
import { lowGame } from '../test/coach/low-games.js';
import { inProcessThreads } from '../test/support/in-process.js';

const MOST_ADDED = 0.25;
const MOST_MS = 300;

const [reviewed = 30, coached = 30, firstSeed = 0] = process.argv.slice(2).map(Number);
const engine = new Engine(inProcessThreads(nodeAssets));

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

let [gradingMs, reasonsMs, mostAdded] = [0, 0, 0];
for (let seed = firstSeed; seed < firstSeed + reviewed; seed++) {
  const game = await lowGame(engine, seed);
  const startedAt = processorMs();
  // The reasons are found after the last move has been graded.
  let gradedAt = startedAt;
  await reviewGame(engine, game, { onProgress: () => (gradedAt = processorMs()) });
  gradingMs += gradedAt - startedAt;
  const explainingMs = processorMs() - gradedAt;
  reasonsMs += explainingMs;
  mostAdded = Math.max(mostAdded, explainingMs / (gradedAt - startedAt));
}
const added = reasonsMs / gradingMs;
console.log(
  `reasons add ${(100 * added).toFixed(1)}% to ${(gradingMs / 1000).toFixed(0)} s of review, and ${(100 * mostAdded).toFixed(0)}% at most to one game`,
);

const turns: { processor: number; wall: number }[] = [];
let warnings = 0;
for (let seed = firstSeed; seed < firstSeed + coached; seed++) {
  for (let game = await lowGame(engine, seed); game.previous; game = game.previous) {
    if (game.toMove === game.previous.toMove) continue;
    const [processor, wall] = [processorMs(), performance.now()];
    if (await warningFor(engine, LiveGame.start(game))) warnings++;
    turns.push({ processor: processorMs() - processor, wall: performance.now() - wall });
  }
}
const [processor, wall] = (['processor', 'wall'] as const).map((clock) =>
  Math.round(turns.map((turn) => turn[clock]).sort((a, b) => a - b)[Math.floor(0.95 * turns.length)]),
);
console.log(
  `the coach warns of ${warnings} in ${turns.length} turns; 95% take at most ${processor} ms (${wall} ms by the clock)`,
);
if (added > MOST_ADDED || Math.max(processor, wall) > MOST_MS) process.exitCode = 1;
