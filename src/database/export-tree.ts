import { InputError } from '../game/errors.js';
import { Game } from '../game/game.js';
import type { Move, Setup } from '../game/types.js';
import type { GameRecord, Label } from '../record/record.js';
import { inventOrder } from '../record/setup.js';
import { walkBranch } from './branch.js';
import { PositionKey } from './key.js';
import type { Sql } from './store.js';
import { commentWithValue, TREE_NAME } from './tree-notes.js';
import { visitsOf } from './visits.js';

interface Node {
  readonly move?: Move;
  readonly hash: number;
  readonly children: Node[];
  comment?: string;
  labels?: readonly Label[];
}

/** Gathers lines of play and kept positions, in whatever orientation, into one record with variations. */
export class ExportTree {
  private readonly root: Node;

  /** `written` gets the hash of each kept position that is in a tree. Trees may share it. */
  constructor(
    private readonly sql: Sql,
    private readonly start: Game,
    private readonly written: Set<number>,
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
    const nodes = new WeakMap([[top, grafted.node]]);
    for (const { game, key, summary } of walkBranch(this.sql, top, this.written)) {
      const node =
        nodes.get(game) ?? childOf(nodes.get(game.previous as Game) as Node, game.lastMove as Move, key.hash);
      nodes.set(game, node);
      if (!summary) continue;
      node.comment = commentWithValue(summary, key.variant) || undefined;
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
  const name = JSON.stringify(move);
  const known = parent.children.find((child) => JSON.stringify(child.move) === name);
  return known ?? parent.children[parent.children.push({ move, hash, children: [] }) - 1];
}
