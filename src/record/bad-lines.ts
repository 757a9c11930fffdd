/** Lines of a tree that cannot be played. One slip among a million moves must not close a library. */

import { Game } from '../game/game.js';
import { cellOf } from '../game/geometry.js';
import { type Coords, formatMove, formatMoves } from '../game/notation.js';
import type { Move, Size } from '../game/types.js';
import { allNodes, type GameRecord, type RecordNode, withWarnings } from './record.js';

const MOVES_SHOWN = 4;

/** Counts what is left out, and keeps the first cause. */
export class BadLines {
  first: string | undefined;
  private lines = 0;
  private moves = 0;

  /** A move that cannot be played. */
  add(describe: () => string): void {
    this.first ??= describe();
    this.lines++;
    this.moves++;
  }

  /** A move that follows one of those. */
  addFollower(): void {
    this.moves++;
  }

  get warnings(): string[] {
    const { first, lines } = this;
    const moves = this.moves === 1 ? '1 move' : `${this.moves} moves`;
    if (lines === 1) return [`a line that cannot be played is left out (${moves}): ${first}`];
    return lines > 1
      ? [`${lines} lines that cannot be played are left out (${moves}); the first: ${first}`]
      : [];
  }
}

export function describeBadMove(
  before: readonly Move[],
  move: Move,
  cause: string,
  size: Size,
  coords?: Coords,
): string {
  const way = formatMoves(before.slice(-MOVES_SHOWN), size, coords) || 'the start';
  return `move ${before.length + 1}, ${formatMove(move, size, coords)} after ${way}: ${cause}`;
}

/** A node on the way through the tree. */
interface Visit {
  readonly node: RecordNode;
  readonly parent?: Visit;
  readonly depth: number;
  /** Kept up only under captures. */
  readonly game: Game;
}

/**
 * The record without the variations that play on a taken point, and with a warning of them.
 * Without captures that needs no referee, so a library is quick. The main line is the caller's to check.
 */
export function withoutBadLines(record: GameRecord, coords?: Coords): GameRecord {
  const { rule, size, setup, root } = record;
  const top: Visit = { node: root, depth: 0, game: Game.start(rule, size, setup, coords) };
  const { cells } = top.game.grid();
  const line: Move[] = [];
  const bad: Visit[] = [];
  const badLines = new BadLines();
  const waiting: Visit[] = [];
  const queueChildren = (parent: Visit, depth: number, game: Game): void => {
    for (const node of parent.node.children.toReversed()) waiting.push({ node, parent, depth, game });
  };
  queueChildren(top, 0, top.game);
  for (let visit = waiting.pop(); visit; visit = waiting.pop()) {
    const { node, depth, game } = visit;
    const { move } = node;
    for (const taken of line.splice(depth)) if (taken !== 'pass') cells[cellOf(size, taken)] = 0;
    // What follows an edit or the end of the game is kept as it is.
    if (!move || game.result) continue;
    const isTaken = move !== 'pass' && (rule.captures ? game.at(move) : cells[cellOf(size, move)]);
    const cause = isTaken ? 'the point is taken' : rule.captures && game.whyIllegal(move);
    if (cause) {
      bad.push(visit);
      badLines.add(() => describeBadMove(line, move, cause, size, coords));
      for (const follower of allNodes(node)) if (follower !== node) badLines.addFollower();
      continue;
    }
    line.push(move);
    if (move !== 'pass') cells[cellOf(size, move)] = 1;
    queueChildren(visit, depth + 1, rule.captures ? game.play(move) : game);
  }
  return bad.length === 0 ? record : withWarnings({ ...record, root: pruned(top, bad) }, badLines.warnings);
}

/** Copies the nodes above the bad ones, each once, and shares the rest. */
function pruned(top: Visit, bad: readonly Visit[]): RecordNode {
  const copies = new Map<RecordNode, RecordNode & { children: RecordNode[] }>();
  for (const { parent } of bad) {
    for (let visit = parent; visit && !copies.has(visit.node); visit = visit.parent)
      copies.set(visit.node, { ...visit.node, children: [] });
  }
  const dropped = new Set(bad.map(({ node }) => node));
  for (const [{ children }, copy] of copies)
    copy.children = children
      .filter((child) => !dropped.has(child))
      .map((child) => copies.get(child) ?? child);
  return copies.get(top.node) ?? top.node;
}
