/** A live game within a tree that its players also study. */

import { changeAt } from '../record/lines.js';
import type { GameInfo } from '../record/record.js';
import { infoOf } from '../record/saved-round.js';
import { GameTree } from '../record/tree.js';
import type { TreeNode } from '../record/tree-node.js';
import type { LiveGame } from './live-game.js';

/** The node that the game has reached, if the tree has it. */
export function nodeOfLiveGame({ root }: GameTree, { game }: LiveGame): TreeNode | undefined {
  return game.moves.reduce((node: TreeNode | undefined, move) => node?.childWith(move), root);
}

/**
 * The tree at the game's latest position, with its moves as the main line and its result. Moves that were taken
 * back stay in it. The record is the same one if it says all this already.
 */
export function withLiveGame(tree: GameTree, live: LiveGame): GameTree {
  let shown = tree.goTo([]);
  for (const move of live.game.moves) {
    const known = shown.here.childWith(move);
    shown = known ? shown.goTo(known) : shown.play(move);
  }
  if (shown.here.route.some(Boolean)) shown = shown.promote();
  if (live.forfeit) shown = endingHere(shown);
  const info = infoOf(live);
  const isNews = (key: keyof GameInfo): boolean =>
    JSON.stringify(info[key]) !== JSON.stringify(shown.record.info[key]);
  return (Object.keys(info) as (keyof GameInfo)[]).some(isNews) ? shown.withInfo(info) : shown;
}

/** The tree with the main line ending where the game stands, if it goes on there with moves that were not played. */
export function asPlayed(tree: GameTree, live: LiveGame): GameTree {
  const head = nodeOfLiveGame(tree, live);
  return head && !head.route.some(Boolean) ? endingHere(tree.goTo(head)) : tree;
}

/** What follows the last move becomes a variation which repeats that move. */
function endingHere(tree: GameTree): GameTree {
  const { data, parent, route } = tree.here;
  if (!parent || data.children.length === 0) return tree;
  const { move, side, children } = data;
  const record = changeAt(tree.record, parent.route, (node) => ({
    ...node,
    children: [{ ...data, children: [] }, ...node.children.slice(1), { move, side, children }],
  }));
  return GameTree.open(record).goTo(route);
}
