/** Where a review's moves stand in a tree, which may have changed since. */

import type { Game } from '../game/game.js';
import { sameMove } from '../record/lines.js';
import type { GameTree } from '../record/tree.js';
import type { TreeNode } from '../record/tree-node.js';
import type { MoveReview, Review } from './model.js';

/** The nodes of the review's moves, as far as the tree still has them. */
export function reviewedLine({ line }: GameTree, { game }: Review): TreeNode[] {
  // After stones set by hand in mid-game, the review's game starts there.
  let node = line.findLast((each) => each.game.moveCount === 0 && sameStart(each.game, game));
  const nodes: TreeNode[] = [];
  for (const move of game.moves) {
    const followed: TreeNode | undefined = node && line[node.depth + 1];
    node =
      followed?.parent === node && sameMove(followed?.data.move, move) ? followed : node?.childWith(move);
    if (node) nodes.push(node);
  }
  return nodes;
}

/** In playing order. */
export function gradedNodes(tree: GameTree, review: Review): Map<TreeNode, MoveReview> {
  const nodes = reviewedLine(tree, review);
  return new Map(
    review.moves.filter(({ number }) => number <= nodes.length).map((move) => [nodes[move.number - 1], move]),
  );
}

export function sameStart(one: Game, other: Game): boolean {
  return JSON.stringify([one.size, one.setup]) === JSON.stringify([other.size, other.setup]);
}
