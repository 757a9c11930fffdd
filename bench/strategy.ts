/**
 * Follows a strategy against seeded defenders until the referee ends each game:
 * `npx tsx bench/strategy.ts openings/freestyle-15.strategy [--games 500] [--seed 1]`.
 */

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Board } from '../src/board/board.js';
import { Strategy } from '../src/engine/strategy/strategy.js';
import { Game } from '../src/game/game.js';
import { pointOf } from '../src/game/geometry.js';
import { formatMoves } from '../src/game/notation.js';
import { seededRandom } from '../src/game/random.js';
import { parseRule } from '../src/game/rules.js';
import { loadKernels } from '../src/hosts/assets.js';
import { DEFENDERS, playStrategy } from '../test/support/strategy-games.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { games: { type: 'string', default: '500' }, seed: { type: 'string', default: '1' } },
});
const strategy = Strategy.read(readFileSync(positionals[0]), positionals[0]);
const { rule, width, height, moves } = strategy.header;
const size = { width, height };
const start = Game.start(parseRule(rule), size).playAll(moves.map((cell) => pointOf(size, cell)));
const board = new Board(loadKernels());
const random = seededRandom(Number(values.seed));

for (const [name, defender] of Object.entries(DEFENDERS)) {
  const played = Array.from({ length: Number(values.games) }, () =>
    playStrategy(strategy, board, start, defender, random),
  );
  const unwon = played.filter(({ game }) => game.result?.winner !== 'first');
  const longest = Math.max(...played.map(({ game }) => game.moveCount));
  const nodes = Math.max(...played.map(({ mostNodes }) => mostNodes));
  console.log(
    `${name}: ${played.length - unwon.length} of ${played.length} won, within ${longest} stones and ${nodes} nodes a move`,
  );
  for (const { game } of unwon) console.log(`  not won: ${formatMoves(game.position.moves, size)}`);
  if (unwon.length > 0) process.exitCode = 1;
}
