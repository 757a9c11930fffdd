import { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import type { Coords } from '../game/notation.js';
import type { Move, Point } from '../game/types.js';
import { changeAt, promote, routeToStart, sameMove, withoutResult } from './lines.js';
import {
  type GameInfo,
  type GameRecord,
  type Notes,
  type RecordNode,
  type Route,
  recordOf,
} from './record.js';
import { adoptHistory, positionAfter, TreeNode } from './tree-node.js';

/**
 * A record, and a place in it. It never changes: a step or an edit returns the next tree, which shares
 * all else with this one, so to undo an edit is to keep the tree from before it.
 */
export class GameTree {
  readonly here: TreeNode;
  private wholeLine: readonly TreeNode[] | undefined;

  private constructor(
    readonly record: GameRecord,
    readonly root: TreeNode,
    /** The variation that was entered last. It can go on past `here`, and stepping forward follows it. */
    private readonly followed: Route,
    depth: number,
  ) {
    let node = root;
    for (const index of followed.slice(0, depth)) {
      const child = node.child(index);
      if (!child) break;
      node = child;
    }
    this.here = node;
  }

  /** At the start of the record. */
  static open(record: GameRecord, coords?: Coords): GameTree {
    const start = Game.start(record.rule, record.size, record.setup, coords);
    return new GameTree(record, new TreeNode(record.root, start), [], 0);
  }

  /** One line of play, at its end. */
  static of(game: Game, info?: GameInfo): GameTree {
    const record = recordOf(game.position, info);
    return new GameTree(record, new TreeNode(record.root, adoptHistory(game)), [], 0).toEnd();
  }

  /** From the root, through `here`, to the end of the variation, or to a move that the referee refuses. */
  get line(): readonly TreeNode[] {
    if (this.wholeLine) return this.wholeLine;
    const nodes: TreeNode[] = [];
    for (let node: TreeNode | undefined = this.root; node; node = node.child(this.followed[node.depth] ?? 0))
      nodes.push(node);
    this.wholeLine = nodes;
    return nodes;
  }

  /** A route is followed as far as the record has it. */
  goTo(place: TreeNode | Route): GameTree {
    const route = place instanceof TreeNode ? place.route : place;
    const isOnLine = route.every((index, depth) => index === (this.followed[depth] ?? 0));
    const followed = isOnLine && route.length < this.followed.length ? this.followed : route;
    return new GameTree(this.record, this.root, followed, route.length);
  }

  /** Along the line, as far as it goes. */
  moveBy(steps: number): GameTree {
    const { line } = this;
    return this.goTo(line[Math.max(0, Math.min(line.length - 1, this.here.depth + steps))]);
  }

  toEnd(): GameTree {
    return this.moveBy(Infinity);
  }

  /** Where a file is opened: at the position that it stores for that, as RenLib's do, or else at its end. */
  toStoredStart(): GameTree {
    const route = routeToStart(this.record);
    return route ? this.goTo(route) : this.toEnd();
  }

  /** To the next or the previous alternative to the last move. */
  switchVariation(way: 1 | -1): GameTree {
    const siblings = this.here.parent?.children ?? [];
    const sibling = siblings[siblings.indexOf(this.here) + way];
    return sibling ? this.goTo(sibling) : this;
  }

  /** One step on, if the record has this move here. Of two variations that start with it, the one followed. */
  follow(move: Move): GameTree | undefined {
    const next = this.here.child(this.followed[this.here.depth] ?? 0);
    const child = sameMove(next?.data.move, move) ? next : this.here.childWith(move);
    return child && this.goTo(child);
  }

  /** Follows the move if the record has it, and otherwise adds it as the last variation. */
  play(move: Move, coords?: Coords): GameTree {
    const known = this.follow(move);
    if (known) return known;
    const { data, game, route } = this.here;
    const child: RecordNode = { move, side: game.toMove, children: [] };
    positionAfter(game, child, coords);
    const record = changeAt(this.record, route, (node) => ({ ...node, children: [...node.children, child] }));
    return this.edited(record, [...route, data.children.length]);
  }

  playAll(moves: readonly Move[], coords?: Coords): GameTree {
    return moves.reduce((tree: GameTree, move) => tree.play(move, coords), this);
  }

  /** Makes the way to `here` the record's main line. */
  promote(): GameTree {
    const { route } = this.here;
    const followed = [...route.map(() => 0), ...this.followed.slice(route.length)];
    return this.edited(promote(this.record, route), followed, route.length);
  }

  /** Deletes the last move and all that follows it. The result goes with the end of the main line. */
  deleteHere(): GameTree {
    const { parent, index, route } = this.here;
    if (!parent) return this;
    const record = changeAt(this.record, parent.route, (node) => ({
      ...node,
      children: node.children.toSpliced(index, 1),
    }));
    return this.edited(route.some(Boolean) ? record : withoutResult(record), parent.route);
  }

  /** Replaces these notes of `here`. An undefined one is removed. */
  withNotes(notes: Notes): GameTree {
    const record = changeAt(this.record, this.here.route, (node) => ({ ...node, ...notes }));
    return this.edited(record, this.followed, this.here.depth);
  }

  /** Empty text removes the point's label. */
  withLabel(point: Point, text: string): GameTree {
    const others = (this.here.data.labels ?? []).filter((label) => !samePoint(label.point, point));
    const labels = text ? [...others, { point, text }] : others;
    return this.withNotes({ labels: labels.length > 0 ? labels : undefined });
  }

  /** Replaces these facts of the game. */
  withInfo(info: GameInfo): GameTree {
    const record = { ...this.record, info: { ...this.record.info, ...info } };
    return new GameTree(record, this.root, this.followed, this.here.depth);
  }

  private edited(record: GameRecord, followed: Route, depth: number = followed.length): GameTree {
    return new GameTree(record, new TreeNode(record.root, this.root.game), followed, depth);
  }
}
