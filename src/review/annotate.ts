/** A review written into a record, for a file. */

import { samePoint } from '../game/geometry.js';
import { type Coords, formatMoves } from '../game/notation.js';
import type { Point } from '../game/types.js';
import type { GameTree } from '../record/tree.js';
import { type Additions, adding, BETTER_LABEL } from './additions.js';
import { withoutEarlierReview } from './earlier-review.js';
import { adviceFor, describeMove, type MoveReview, type Review, summarise } from './model.js';
import { gradedNodes } from './reviewed-line.js';

/** Tells a reader whose words they are. */
const SIGNATURE = ' (Tessera)';

/**
 * The user's tree with a remark on each graded move, and the better lines as variations. Its own notes and
 * its place stay, and a move that has been deleted since the review does not come back.
 */
export function annotate(tree: GameTree, review: Review, coords?: Coords): GameTree {
  const own = withoutEarlierReview(tree, review);
  const summary = summarise(review, coords).map((line) => line + SIGNATURE);
  let annotated = withAdditions(own.goTo([]), { remarks: summary });
  for (const [node, grade] of gradedNodes(own, review))
    annotated = withGrade(annotated.goTo(node), grade, describeMove(review.game, grade, coords), coords);
  return annotated.goTo(own.line[own.line.length - 1]).goTo(own.here);
}

function withGrade(tree: GameTree, grade: MoveReview, remark: string, coords?: Coords): GameTree {
  const { data, game } = tree.here;
  let graded = withAdditions(tree, { remarks: [remark + SIGNATURE] });
  if (grade.flaw && !data.flaw)
    graded = withAdditions(graded.withNotes({ flaw: grade.flaw }), { others: ['flaw'] });

  const [first, ...sequel] = adviceFor(grade);
  if (!first) return graded;
  const isTaken = data.labels?.some(({ point, text }) => samePoint(point, first) || text === BETTER_LABEL);
  if (!isTaken) graded = withAdditions(graded.withLabel(first, BETTER_LABEL), { others: ['label'] });
  const better = withBetterMove(graded.moveBy(-1), first);
  const remarks = better.here.data.comment
    ? []
    : [`Better than ${formatMoves(grade.turn, game.size, coords)}.`];
  return sequel.reduce(withBetterMove, withAdditions(better, { remarks }));
}

function withBetterMove(tree: GameTree, move: Point): GameTree {
  return withAdditions(tree.play(move), { others: tree.follow(move) ? ['line'] : ['line', 'move'] });
}

function withAdditions(tree: GameTree, additions: Partial<Additions>): GameTree {
  return tree.withNotes(adding(tree.here.data, additions));
}
