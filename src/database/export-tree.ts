import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import type { Move, Setup } from '../game/types.js';
import type { GameRecord } from '../record/record.js';
import { inventOrder } from '../record/setup.js';
import type { HashSet } from './hash-set.js';
import type { KeptHashes } from './kept-hashes.js';
import { PositionKey } from './key.js';
import { PackedTree, ROOT } from './packed-tree.js';
import type { Sql } from './store.js';
import { commentWithValue, TREE_NAME } from './tree-notes.js';
import { visitsOf } from './visits.js';
import { walkBranch } from './walk.js';

/** What the trees of one export share. */
export interface TreeWalk {
  readonly sql: Sql;
  readonly kept: KeptHashes;
  /** The hash of each kept position that is in a tree. */
  readonly written: HashSet;
  /** Is called for each node that is added. */
  readonly onNode: () => void;
}

/** Gathers lines of play and kept positions, in whatever orientation, into one record with variations. */
export class ExportTree {
  private readonly tree: PackedTree;

  constructor(
    private readonly start: Game,
    private readonly walk: TreeWalk,
  ) {
    this.tree = new PackedTree(PositionKey.of(start).hash);
  }

  get record(): GameRecord {
    const { rule, size, setup } = this.start;
    const root = this.tree.recordNode();
    return { rule, ruleAssumed: false, size, setup, info: { tags: { GN: TREE_NAME } }, root };
  }

  /** False if the game does not begin where the tree does. */
  addLine(end: Game): boolean {
    return this.graft(end) !== undefined;
  }

  /** The moves to a position, and all that is kept from there on. */
  addBranch(position: Game): boolean {
    const grafted = this.graft(position);
    if (!grafted) return false;
    const top = this.start.playAll(grafted.moves);
    const { sql, written, kept, onNode } = this.walk;
    const line = [grafted.node];
    for (const { game, key, summary } of walkBranch(sql, top, written, kept)) {
      const depth = game.moveCount - top.moveCount;
      if (depth > 0) line[depth] = this.tree.childWith(line[depth - 1], game.lastMove as Move, key.hash);
      onNode();
      if (!summary) continue;
      const comment = commentWithValue(summary, key.variant);
      const labels = summary.labels.length > 0 ? summary.labels : undefined;
      if (comment || labels) this.tree.notes.set(line[depth], { comment, labels });
    }
    return true;
  }

  /** For a position that no kept moves lead to. False if no order of its stones is legal. */
  addStones(setup: Setup): boolean {
    const { rule, size } = this.start;
    try {
      return this.addBranch(Game.start(rule, size).playAll(inventOrder({ rule, size, setup })));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  /** Follows a game while the tree has its positions, and adds the rest, turned to the tree's orientation. */
  private graft(end: Game): { node: number; moves: Move[] } | undefined {
    const { tree } = this;
    const [first, ...hashes] = visitsOf(end)
      .map(({ hash }) => hash)
      .reverse();
    if (first !== tree.hashOf(ROOT)) return undefined;
    let node = ROOT;
    const moves: Move[] = [];
    for (const hash of hashes) {
      const child = tree.childrenOf(node).find((known) => tree.hashOf(known) === hash);
      if (child === undefined) break;
      node = child;
      moves.push(tree.moveOf(child));
    }
    let fork = end;
    while (fork.moveCount > moves.length) fork = fork.previous as Game;
    const [from, to] = [fork, this.start.playAll(moves)].map(PositionKey.of);
    for (const move of end.moves.slice(moves.length)) {
      const turned = move === 'pass' ? move : to.point(from.code(move));
      node = tree.childWith(node, turned, hashes[moves.length]);
      moves.push(turned);
    }
    return { node, moves };
  }
}
