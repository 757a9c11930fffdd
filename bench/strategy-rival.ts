/**
 * The brain plays Black from the empty board, at 1 s a move, against a Gomocup engine or else against itself:
 * `npx tsx bench/strategy-rival.ts [--rule standard] [--games 500] [--nodes 20000] [--seed 1] [RIVAL...]`.
 * White's first stone is drawn by lot in every other game, and its nodes in every move, so that games differ.
 */

import { parseArgs } from 'node:util';
import type { EngineProcess } from '../src/arena/players/process.js';
import { Game } from '../src/game/game.js';
import { distance } from '../src/game/geometry.js';
import { formatMoves } from '../src/game/notation.js';
import { pick, seededRandom } from '../src/game/random.js';
import { parseRule } from '../src/game/rules.js';
import type { Point } from '../src/game/types.js';
import { askTurn, launch, OWN_BRAIN } from './brain-process.js';

const TURN_MS = 1000;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rule: { type: 'string', default: 'freestyle' },
    games: { type: 'string', default: '500' },
    nodes: { type: 'string', default: '20000' },
    seed: { type: 'string', default: '1' },
  },
});
const rule = parseRule(values.rule);
const random = seededRandom(Number(values.seed));
const [black, white] = await Promise.all(
  [OWN_BRAIN, positionals.length > 0 ? positionals : OWN_BRAIN].map(launch),
);
const greeting = ['START 15', `INFO rule ${rule.overlineWins.first ? 0 : 1}`, 'INFO timeout_match 0'];

async function moveOf(engine: EngineProcess, game: Game, settings: readonly string[]): Promise<Point> {
  const moves = game.position.moves as Point[];
  const stones = moves.map(({ x, y }, index) => `${x},${y},${(moves.length - index) % 2 === 0 ? 1 : 2}`);
  const lines = [...(moves.length < 2 ? greeting : []), ...settings, 'BOARD', ...stones, 'DONE'];
  const [x, y] = (await askTurn(engine, lines)).split(',').map(Number);
  return { x, y };
}

async function play(isDrawn: boolean): Promise<Game> {
  let game = Game.start(rule);
  while (!game.result) {
    game = game.play(await moveOf(black, game, [`INFO timeout_turn ${TURN_MS}`]));
    if (game.result) break;
    const nodes = Math.ceil(Number(values.nodes) * (0.5 + random()));
    const chosen = await moveOf(white, game, ['INFO timeout_turn 30000', `INFO max_node ${nodes}`]);
    const near = (): Point[] =>
      game.legalPoints().filter((point) => distance(point, game.stones('first')[0]) <= 3);
    game = game.play(isDrawn && game.moveCount === 1 ? pick(random, near()) : chosen);
  }
  return game;
}

const games: Game[] = [];
while (games.length < Number(values.games)) games.push(await play(games.length % 2 === 1));
await Promise.all([black.quit('END'), white.quit('END')]);

const textOf = ({ position, size }: Game): string => formatMoves(position.moves, size);
const unwon = games.filter(({ result }) => result?.winner !== 'first');
const longest = Math.max(...games.map(({ moveCount }) => moveCount));
const distinct = new Set(games.map(textOf)).size;
console.log(
  `${games.length - unwon.length} of ${games.length} won; ${distinct} distinct, the longest of ${longest} stones`,
);
for (const game of unwon) console.log(`  not won: ${textOf(game)}`);
if (unwon.length > 0) process.exitCode = 1;
