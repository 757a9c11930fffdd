// Prints even openings at the edge of 20x20, such as Gomocup plays, for `match --openings`: tsx bench/edge-openings.ts [COUNT]
import { OPENING_REACH, OpeningMaker } from '../src/arena/openings/balanced.js';
import { drawOpening } from '../src/arena/openings/draw.js';
import { Engine } from '../src/engine/engine.js';
import { Game } from '../src/game/game.js';
import { formatMoves } from '../src/game/notation.js';
import type { Random } from '../src/game/random.js';
import { FREESTYLE } from '../src/game/rules.js';
import type { Move } from '../src/game/types.js';
import { nodeThreads } from '../src/hosts/node-threads.js';

const SIDE = 20;
const EDGE_LINES = 4;
const NODES = 50_000;

function isNearEdge(move: Move): boolean {
  return move !== 'pass' && Math.min(move.x, move.y, SIDE - 1 - move.x, SIDE - 1 - move.y) < EDGE_LINES;
}

function drawNearEdge(start: Game, stones: number, random: Random): Game {
  for (;;) {
    const game = drawOpening(start, stones, random, { first: Infinity, later: OPENING_REACH });
    if (game.moves.every(isNearEdge)) return game;
  }
}

const engine = new Engine(nodeThreads, { threads: 1 });
const start = Game.start(FREESTYLE, { width: SIDE, height: SIDE });
const maker = new OpeningMaker(engine, start, { seed: 1, nodes: NODES, draw: drawNearEdge });
let left = Number(process.argv[2] ?? 100);
for await (const game of maker.sound()) {
  console.log(formatMoves(game.moves, game.size));
  if (--left <= 0) break;
}
await engine.close();
