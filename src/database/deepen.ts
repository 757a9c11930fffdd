/** Grows the kept analysis of an opening, the likeliest lines first, and carries the scores back up. */

import type { Control, Limits } from '../engine/types.js';
import type { Game } from '../game/game.js';
import type { DatabaseEngine } from './database-engine.js';
import { keepAnalysis } from './keep.js';
import { PositionKey } from './key.js';
import { lineAt, plainLine, type ValuedLine, valuedLines } from './knowledge.js';
import { Recall } from './recall.js';

export interface DeepenProgress {
  /** Positions searched in this run. Each is on the disk. */
  readonly searched: number;
  readonly latest: Game;
}

/** The limits are those of each position. */
export interface DeepenOptions extends Limits, Control<DeepenProgress> {
  /** How many moves of each position are followed: at least 2. */
  readonly lines: number;
  /** Stop after this many searches. */
  readonly positions?: number;
}

interface Node {
  readonly game: Game;
  readonly parent?: Node;
  /** Undefined until it is searched, and again when one of them is refuted. */
  lines?: readonly ValuedLine[];
  readonly children: Map<string, Node | null>;
}

/** A move that is this much worse than the best is followed one stone less far. */
const SCORE_PER_STONE = 40;

/** Ends when it is stopped, when the position is proven, or after `positions` searches, which it counts. */
export async function deepen(engine: DatabaseEngine, game: Game, options: DeepenOptions): Promise<number> {
  const { signal, onProgress, positions = Infinity, ...search } = options;
  const { database } = engine;
  const request = { ...search, distinct: true };
  const tree = new OpeningTree(game);
  let searched = 0;
  for (let node = tree.next(); node && searched < positions && !signal?.aborted; node = tree.next()) {
    const { ownLines } = new Recall(database, node.game, request);
    const isSettled = ownLines.length >= request.lines && ownLines[0].depth >= (request.depth ?? 0);
    if (isSettled || ownLines[0]?.proven) {
      node.lines = ownLines.slice(0, request.lines);
      // Going over an earlier run's work must not keep a signal waiting.
      await new Promise((resolve) => setTimeout(resolve));
      continue;
    }
    const { lines, depth } = await engine.analyse(node.game, { ...request, signal });
    if (signal?.aborted) break;
    node.lines = valuedLines(lines, depth);
    database.transaction(() => {
      for (let above = node.parent; above; above = above.parent) backUp(engine, above);
    });
    searched++;
    onProgress?.({ searched, latest: node.game });
  }
  return searched;
}

/** Scores each line by the position that it leads to, wherever that is known at least as deeply. */
function backUp({ database }: DatabaseEngine, node: Node): void {
  const before = node.lines;
  if (!before) return;
  const ranked = new Recall(database, node.game, {}).ranked(before);
  const isRefuted = ({ moves, proven }: ValuedLine): boolean =>
    !proven && lineAt(ranked, moves[0])?.proven === 'loss';
  if (before.some(isRefuted)) {
    node.lines = undefined;
    return;
  }
  const lines = ranked.slice(0, before.length);
  const open = lines.filter(({ proven }) => !proven);
  const depth = Math.min(...(open.length > 0 ? open : lines).map((line) => line.depth));
  node.lines = lines;
  keepAnalysis(database, node.game, { lines: lines.map(plainLine), depth, mate: lines[0].mate });
}

/** The positions of one run. Each stands in it once, under the first line that reached it. */
class OpeningTree {
  private readonly root: Node;
  private readonly hashes = new Set<number>();

  constructor(game: Game) {
    this.root = { game, children: new Map() };
  }

  /** The unsearched position that is nearest, counting the stones to it and the score that they give away. */
  next(): Node | undefined {
    let nearest: { node: Node; cost: number } | undefined;
    const visit = (node: Node, cost: number): void => {
      if (nearest && cost >= nearest.cost) return;
      if (!node.lines) nearest = { node, cost };
      if (!node.lines || node.lines[0].proven) return;
      for (const line of node.lines) {
        const child = !line.proven && this.childOf(node, line);
        if (child) visit(child, cost + 1 + (node.lines[0].score - line.score) / SCORE_PER_STONE);
      }
    };
    visit(this.root, 0);
    return nearest?.node;
  }

  private childOf(parent: Node, { moves: [stone] }: ValuedLine): Node | null | undefined {
    const name = `${stone.x},${stone.y}`;
    if (!parent.children.has(name)) {
      const game = parent.game.play(stone);
      const { hash } = PositionKey.of(game);
      parent.children.set(
        name,
        game.result || this.hashes.has(hash) ? null : { game, parent, children: new Map() },
      );
      this.hashes.add(hash);
    }
    return parent.children.get(name);
  }
}
