/** Takes out of a record what an earlier review wrote into it, so that two reviews never contradict each other. */

import type { Game } from '../game/game.js';
import { sameMove } from '../record/lines.js';
import type { GameTree } from '../record/tree.js';
import type { TreeNode } from '../record/tree-node.js';
import { type Additions, additionsTo, BETTER_LABEL, ownNotes } from './additions.js';
import type { Review } from './model.js';
import { gradedNodes } from './reviewed-line.js';

/** Only from the moves that `review` grades. The tree keeps its place, and its record if nothing is to go. */
export function withoutEarlierReview(tree: GameTree, review: Review): GameTree {
  const graded = [...gradedNodes(tree, review).keys()];
  const inUse = new Set([...tree.here.path, ...graded].map(({ game }) => game));
  // From the last node back, so that no deletion changes the route to a node that is still to come.
  const own = graded.reduceRight((each, node) => withoutGrade(each, node, inUse), tree);
  const cleared = without(own.goTo([]), additionsTo(tree.root.data));
  return goingTo(goingTo(cleared, tree.line[tree.line.length - 1]), tree.here);
}

function withoutGrade(tree: GameTree, node: TreeNode, inUse: ReadonlySet<Game>): GameTree {
  const { remarks, others } = additionsTo(node.data);
  const siblings = remarks.length > 0 ? (node.parent?.children ?? []) : [];
  const betterMoves = siblings.filter((other) => other !== node && isBetterMove(other));
  // Where nothing is listed, the label is known by the move that it points at.
  const label = node.data.properties?.XC
    ? undefined
    : node.data.labels?.find(({ text }) => text === BETTER_LABEL);
  const isLabelAdded = label && betterMoves.some(({ data }) => sameMove(data.move, label.point));
  const own = without(tree.goTo(node), { remarks, others: isLabelAdded ? [...others, 'label'] : others });
  return betterMoves.reduceRight((each, move) => withoutBetterLine(each, move, inUse), own);
}

/** A move stays if the user has written on it, played on from it, or made it the main line. */
function withoutBetterLine(tree: GameTree, node: TreeNode, inUse: ReadonlySet<Game>): GameTree {
  const additions = additionsTo(node.data);
  const sequels = node.children.filter(isBetterMove);
  const shortened = sequels.reduceRight((each, move) => withoutBetterLine(each, move, inUse), tree);
  const own = without(shortened.goTo(node), additions);
  const { move: _move, side: _side, children, ...notes } = own.here.data;
  const isBare = children.length === 0 && !Object.values(notes).some(Boolean);
  const isUnused = isBare && !inUse.has(node.game) && node.route.some(Boolean);
  return isUnused && additions.others.includes('move') ? own.deleteHere() : own;
}

function isBetterMove({ data }: TreeNode): boolean {
  return additionsTo(data).others.includes('line');
}

function without(tree: GameTree, additions: Additions): GameTree {
  const isUntouched = additions.remarks.length + additions.others.length === 0;
  return isUntouched ? tree : tree.withNotes(ownNotes(tree.here.data, additions));
}

/** To a node of an earlier version of the tree, or as near to it as this one goes. */
function goingTo(tree: GameTree, { path }: TreeNode): GameTree {
  const next = (node: TreeNode, { index, game }: TreeNode): TreeNode =>
    [node.child(index), ...node.children].find((child) => child?.game === game) ?? node;
  return tree.goTo(path.slice(1).reduce(next, tree.root));
}
