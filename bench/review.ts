/**
 * Times `tessera review` at its default setting, on the start of a real game with a blunder planted at its end.
 * Usage: tsx bench/review.ts GAME, where move 40 of GAME answers a threat, in a position that is not yet lost.
 */

import { spawnSync } from 'node:child_process';
import { readPosition } from '../src/cli/common/position.js';
import { writeSgf } from '../src/formats/sgf/write.js';
import type { Game } from '../src/game/game.js';
import { centreOf, distance } from '../src/game/geometry.js';
import { packagePath } from '../src/hosts/paths.js';
import { recordOf } from '../src/record/record.js';
import type { MoveReview } from '../src/review/model.js';

const MOVES = 40;
const LIMIT_SECONDS = 30;

/** A stone in a far corner, which leaves the threat standing. */
function withBlunder(game: Game): Game {
  const centre = centreOf(game.size);
  const [farthest] = game.legalPoints().sort((a, b) => distance(b, centre) - distance(a, centre));
  return game.play(farthest);
}

const { game, record } = await readPosition(process.argv.slice(2), { move: MOVES - 1 });
const input = writeSgf(recordOf(withBlunder(game).position, record.info));
const start = performance.now();
const run = spawnSync(process.execPath, [packagePath('dist', 'tessera.js'), 'review', '-', '--json'], {
  input,
  stdio: ['pipe', 'pipe', 'inherit'],
});
const seconds = (performance.now() - start) / 1000;
const { flaw, loss }: MoveReview = JSON.parse(String(run.stdout)).moves[MOVES - 1];
console.log(
  `${MOVES} moves in ${seconds.toFixed(1)} s; the planted move: ${flaw ?? 'no flaw'}, loss ${loss?.toFixed(2)}`,
);
if (seconds >= LIMIT_SECONDS || flaw !== 'blunder') process.exitCode = 1;
