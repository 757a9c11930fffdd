import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Move, Setup } from '../game/types.js';
import type { GameRecord, Label } from '../record/record.js';
import { inventOrder } from '../record/setup.js';
import type { KeptHashes } from './kept-hashes.js';
import { PositionKey } from './key.js';
import type { Sql } from './store.js';
import { commentWithValue, TREE_NAME } from './tree-notes.js';
import { visitsOf } from './visits.js';
import { walkBranch } from './walk.js';

interface Node {
  readonly move?: Move;
  readonly hash: number;
  children: Node[];
  comment?: string;
  labels?: readonly Label[];
}

/** What the trees of one export share. */
export interface TreeWalk {
  readonly sql: Sql;
  readonly kept: KeptHashes;
  /** The hash of each kept position that is in a tree. */
  readonly written: Set<number>;
  /** Is called for each node that is added. */
  readonly onNode: () => void;
}

/** Gathers lines of play and kept positions, in whatever orientation, into one record with variations. */
export class ExportTree {
  private readonly root: Node;

  constructor(
    private readonly start: Game,
    private readonly walk: TreeWalk,
  ) {
    this.root = { hash: PositionKey.of(start).hash, children: [] };
  }

  get record(): GameRecord {
    const { rule, size, setup } = this.start;
    return { rule, ruleAssumed: false, size, setup, info: { tags: { GN: TREE_NAME } }, root: this.root };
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
      if (depth > 0) line[depth] = childOf(line[depth - 1], game.lastMove as Move, key.hash);
      const node = line[depth];
      onNode();
      if (!summary) continue;
      const comment = commentWithValue(summary, key.variant);
      if (comment) node.comment = comment;
      if (summary.labels.length > 0) node.labels = summary.labels;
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
  private graft(end: Game): { node: Node; moves: Move[] } | undefined {
    const [first, ...hashes] = visitsOf(end)
      .map(({ hash }) => hash)
      .reverse();
    if (first !== this.root.hash) return undefined;
    let node = this.root;
    const moves: Move[] = [];
    for (const hash of hashes) {
      const child = node.children.find((known) => known.hash === hash);
      if (!child) break;
      node = child;
      moves.push(child.move as Move);
    }
    let fork = end;
    while (fork.moveCount > moves.length) fork = fork.previous as Game;
    const [from, to] = [fork, this.start.playAll(moves)].map(PositionKey.of);
    for (const move of end.moves.slice(moves.length)) {
      const turned = move === 'pass' ? move : to.point(from.code(move));
      node = childOf(node, turned, hashes[moves.length]);
      moves.push(turned);
    }
    return { node, moves };
  }
}

function childOf(parent: Node, move: Move, hash: number): Node {
  const isSame = (other?: Move): boolean =>
    typeof other === 'object' && move !== 'pass' ? samePoint(other, move) : other === move;
  const known = parent.children.find((child) => isSame(child.move));
  if (known) return known;
  const child = { move, hash, children: [] };
  // Not by `push`, which reserves room for 17.
  parent.children = parent.children.concat(child);
  return child;
}
