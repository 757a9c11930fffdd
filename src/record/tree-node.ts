import { InputError } from '../game/errors.js';
import type { Game } from '../game/game.js';
import type { Coords } from '../game/notation.js';
import type { Move } from '../game/types.js';
import { sameMove } from './lines.js';
import type { BoardEdit, RecordNode, Route } from './record.js';
import { gameAfter } from './replay.js';

/** The positions reached from each position, so that one keeps its `Game` through every edit of its tree. */
const REACHED = new WeakMap<Game, Map<string | BoardEdit | undefined, Game>>();

/** A node of a record with its position. Nodes are made as they are visited, so a huge library opens at once. */
export class TreeNode {
  /** How many nodes lie between the root and this one, itself included. */
  readonly depth: number;
  private readonly visited: TreeNode[] = [];

  constructor(
    readonly data: RecordNode,
    readonly game: Game,
    readonly parent: TreeNode | null = null,
    /** Its place among its parent's children. */
    readonly index: number = 0,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** From the root to this node. */
  get path(): TreeNode[] {
    const nodes: TreeNode[] = [];
    for (let node: TreeNode | null = this; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  get route(): Route {
    return this.path.slice(1).map(({ index }) => index);
  }

  /** Those that the referee accepts. */
  get children(): TreeNode[] {
    return this.data.children.flatMap((_, index) => this.child(index) ?? []);
  }

  /** Undefined if there is none, or if the file goes on with a move that the referee refuses. */
  child(index: number): TreeNode | undefined {
    const data = this.data.children[index];
    if (!data) return undefined;
    try {
      this.visited[index] ??= new TreeNode(data, positionAfter(this.game, data), this, index);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return this.visited[index];
  }

  childWith(move: Move): TreeNode | undefined {
    return this.child(this.data.children.findIndex((child) => sameMove(child.move, move)));
  }
}

/** As `gameAfter`, but the same `Game` every time. */
export function positionAfter(game: Game, node: RecordNode, coords?: Coords): Game {
  const isOutOfTurn = node.side !== undefined && node.side !== game.toMove;
  const known = isOutOfTurn ? undefined : REACHED.get(game)?.get(keyOf(node));
  return known ?? remember(game, node, gameAfter(game, node, coords));
}

/** Makes a tree that is built from a game hold that very game, and those before it. Returns the first. */
export function adoptHistory(last: Game): Game {
  let game = last;
  for (; game.previous && game.lastMove; game = game.previous)
    remember(game.previous, { move: game.lastMove }, game);
  return game;
}

function remember(before: Game, node: Pick<RecordNode, 'move' | 'edit'>, after: Game): Game {
  REACHED.set(before, (REACHED.get(before) ?? new Map()).set(keyOf(node), after));
  return after;
}

function keyOf({ move, edit }: Pick<RecordNode, 'move' | 'edit'>): string | BoardEdit | undefined {
  return typeof move === 'object' ? `${move.x},${move.y}` : (move ?? edit);
}
