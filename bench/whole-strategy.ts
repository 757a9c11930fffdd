/**
 * Visits every node of a strategy, and runs the short solve after every reply that the node leaves to it:
 * `npx tsx bench/whole-strategy.ts openings/freestyle-15.strategy [--reach 2]`.
 */

import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Board } from '../src/board/board.js';
import { shortSolve } from '../src/engine/strategy/short-solve.js';
import { edgeFor, Strategy } from '../src/engine/strategy/strategy.js';
import { Game } from '../src/game/game.js';
import { cellOf, distance, pointOf } from '../src/game/geometry.js';
import { formatMoves } from '../src/game/notation.js';
import { parseRule } from '../src/game/rules.js';
import type { Point } from '../src/game/types.js';
import { loadKernels } from '../src/hosts/assets.js';
import { type Mirror, rowsOfFive } from '../src/proof/rows-of-five.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  /** Of the replies that lie further than this from every stone, only the furthest is tried. */
  options: { reach: { type: 'string', default: 'Infinity' } },
});
const [path] = positionals;
const strategy = Strategy.read(readFileSync(path), path);
const { rule, width, height, moves, open, root } = strategy.header;
const size = { width, height };
const { mirrors } = rowsOfFive(size);
const board = new Board(loadKernels());
const visited = new Set<number>();
let [solves, failures, mostNodes] = [0, 0, 0];

function solve(game: Game, turns: number): void {
  const { result, nodes } = shortSolve(board, game, { depth: turns });
  solves++;
  mostNodes = Math.max(mostNodes, nodes);
  if (result === 'win') return;
  failures++;
  console.log(`not found: ${formatMoves(game.position.moves, size)}`);
}

function furthestFirst(game: Game): { point: Point; gap: number }[] {
  const stones = [...game.stones('first'), ...game.stones('second')];
  return game
    .legalPoints()
    .map((point) => ({ point, gap: Math.min(...stones.map((stone) => distance(stone, point))) }))
    .sort((a, b) => b.gap - a.gap);
}

/** The defender is to move. `paired` holds the cells that the attacker answers at their partners. */
function visit(node: number, game: Game, mirror: Mirror, paired: readonly number[]): void {
  if (visited.has(node) || game.result) return;
  visited.add(node);
  const stored = strategy.nodeAt(node);
  const inGame = (cell: number): number => mirrors[mirror.inverse].cells[cell];
  for (const [index, { point, gap }] of furthestFirst(game).entries()) {
    const reply = mirror.cells[cellOf(size, point)];
    if (paired.includes(inGame(reply)) || (node === root && open.includes(reply))) continue;
    const edge = edgeFor(stored, reply);
    if (!edge && (index === 0 || gap <= Number(values.reach)))
      solve(game.play(point), stored.turns + paired.length / 2);
    else if (edge && !visited.has(edge.node)) {
      const next = game.playAll([point, pointOf(size, inGame(edge.cell))]);
      visit(edge.node, next, mirrors[mirror.followedBy[edge.symmetry]], [
        ...paired,
        ...edge.pairs.map(inGame),
      ]);
    }
  }
}

visit(
  root,
  Game.start(parseRule(rule), size).playAll(moves.map((cell) => pointOf(size, cell))),
  mirrors[0],
  [],
);
const nodes = new Set([root]);
for (const node of nodes) for (const edge of strategy.nodeAt(node).edges) nodes.add(edge.node);
console.log(`${visited.size} of ${nodes.size} nodes visited`);
console.log(`${solves - failures} of ${solves} short solves won, within ${mostNodes} nodes`);
if (failures > 0) process.exitCode = 1;
