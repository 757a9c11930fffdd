/** The reviews of one game's lines, kept beside its record. The latest is the last. */

import { sameMove } from '../record/lines.js';
import type { GameTree } from '../record/tree.js';
import type { Review } from './model.js';
import { gradedNodes, sameStart } from './reviewed-line.js';

/** A review replaces those that it covers. One that was stopped is left out if another covers more. */
export function shelved(reviews: readonly Review[], review: Review): readonly Review[] {
  const isSurpassed =
    review.partial && reviews.some((other) => covers(other, review) && !covers(review, other));
  return isSurpassed ? reviews : [...reviews.filter((other) => !covers(review, other)), review];
}

/** The one that grades most of the tree's line, and of those the latest. */
export function reviewFor(reviews: readonly Review[], tree: GameTree): Review | undefined {
  const counts = reviews.map(
    (review) => [...gradedNodes(tree, review).keys()].filter((node) => tree.line[node.depth] === node).length,
  );
  return reviews[counts.lastIndexOf(Math.max(...counts))];
}

/** Whether one grades every move that the other does. */
function covers({ game, moves }: Review, other: Review): boolean {
  const played = game.moves;
  return (
    sameStart(game, other.game) &&
    moves[0].number <= other.moves[0].number &&
    other.game.moves.every((move, index) => sameMove(played[index], move))
  );
}
