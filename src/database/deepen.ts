/** Grows the kept analysis of an opening, the likeliest lines first. */

import { isInOpening } from '../engine/opening-worth.js';
import type { Control, Limits } from '../engine/types.js';
import type { Game } from '../game/game.js';
import type { Point } from '../game/types.js';
import type { DatabaseEngine } from './database-engine.js';
import {
  type Branch,
  branchesOf,
  choiceAt,
  endsAtProof,
  type Fork,
  screenedFourths,
} from './deepening-plan.js';
import { PositionKey } from './key.js';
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

interface Node extends Fork {
  readonly parent?: Node;
  /** The moves to follow. Undefined while the position needs a search. */
  branches?: readonly Branch[];
  readonly children: Map<string, Node | null>;
}

/** Ends when it is stopped, when the position is proven, or after `positions` searches, which it counts. */
export async function deepen(engine: DatabaseEngine, game: Game, options: DeepenOptions): Promise<number> {
  const { signal, onProgress, positions = Infinity, lines, ...limits } = options;
  const { database } = engine;
  const recall = (node: Node): void => {
    const known = new Recall(database, node.game, choiceAt(node.game, lines));
    const settled = known.settledLines(limits);
    if (endsAtProof(node.game) && known.isProven) node.branches = [];
    else if (settled) node.branches = branchesOf(database, node, settled);
    else if (node.branches?.some(({ stone }) => known.isRefuted(stone)) && !node.fourths)
      node.branches = undefined;
  };
  const tree = new OpeningTree(game);
  let searched = 0;
  for (let node = tree.next(); node && searched < positions && !signal?.aborted; node = tree.next()) {
    if (isInOpening(node.game, 3))
      node.fourths ??= await screenedFourths(engine, node.game, { ...limits, signal });
    recall(node);
    if (node.branches) {
      // Going over an earlier run's work must not keep a signal waiting.
      await new Promise((resolve) => setTimeout(resolve));
      continue;
    }
    const found = await engine.analyse(node.game, { ...limits, ...choiceAt(node.game, lines), signal });
    if (signal?.aborted) break;
    recall(node);
    const open = found.lines.filter(({ mate }) => mate === null);
    node.branches ??= branchesOf(database, node, open);
    database.read(() => {
      for (let above = node.parent; above; above = above.parent) recall(above);
    });
    searched++;
    onProgress?.({ searched, latest: node.game });
  }
  return searched;
}

/** The positions of one run. Each stands in it once, under the first line that reached it. */
class OpeningTree {
  private readonly root: Node;
  private readonly hashes = new Set<number>();

  constructor(game: Game) {
    this.root = { game, children: new Map() };
  }

  /** The unsearched position that is nearest. */
  next(): Node | undefined {
    let nearest: { node: Node; cost: number } | undefined;
    const visit = (node: Node, cost: number): void => {
      if (nearest && cost >= nearest.cost) return;
      if (!node.branches) nearest = { node, cost };
      for (const branch of node.branches ?? []) {
        const child = this.childOf(node, branch.stone);
        if (child) visit(child, cost + branch.cost);
      }
    };
    visit(this.root, 0);
    return nearest?.node;
  }

  private childOf(parent: Node, stone: Point): Node | null | undefined {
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
