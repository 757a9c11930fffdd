import type { Game } from '../game/game.js';
import { samePoint } from '../game/geometry.js';
import { type Coords, formatMove } from '../game/notation.js';
import { type Flaw, joinComments, type RecordNode } from '../record/record.js';
import type { GameTree } from '../record/tree.js';
import type { TreeNode } from '../record/tree-node.js';
import { adviceFor, describeMove, type MoveReview, type Review, summarise } from './model.js';

/** Ends each line that a review adds to a comment, so that the next review replaces those and no others. */
const SIGNATURE = ' (Tessera)';
const BETTER_LABEL = 'A';

/**
 * The user's tree with a remark on each graded move, and the better lines as variations. Its own notes and
 * its place stay, and a move that has been deleted since the review does not come back.
 */
export function annotate(tree: GameTree, review: Review, coords?: Coords): GameTree {
  const grades = new Map(review.moves.map((move) => [move.number, move]));
  let annotated = withRemark(tree.goTo([]), summarise(review, coords));
  for (const { route, game } of reviewedLine(tree, review)) {
    const grade = grades.get(game.moveCount);
    if (grade)
      annotated = withGrade(annotated.goTo(route), grade, describeMove(review.game, grade, coords), coords);
  }
  return annotated.goTo(tree.line[tree.line.length - 1]).goTo(tree.here);
}

/** The nodes of the review's moves, as far as the tree still has them. */
export function reviewedLine(tree: GameTree, { game }: Review): TreeNode[] {
  // After stones set by hand in mid-game, the review's game starts there.
  const start = tree.line.findLast((node) => node.game.moveCount === 0 && sameStart(node.game, game));
  const nodes: TreeNode[] = [];
  let place: GameTree | undefined = start && tree.goTo(start);
  for (const move of game.moves) {
    place = place?.follow(move);
    if (place) nodes.push(place.here);
  }
  return nodes;
}

/** A comment without the remarks of earlier reviews. */
export function ownComment({ comment }: RecordNode): string | undefined {
  return comment
    ?.split('\n')
    .filter((line) => !line.endsWith(SIGNATURE))
    .join('\n');
}

/** A grade that an earlier review's remark names is that review's, and not the user's. */
function ownFlaw({ flaw, comment = '' }: RecordNode): Flaw | undefined {
  const remarks = comment.split('\n').filter((line) => line.endsWith(SIGNATURE));
  return flaw && remarks.some((line) => line.toLowerCase().includes(flaw)) ? undefined : flaw;
}

function sameStart(one: Game, other: Game): boolean {
  return JSON.stringify([one.size, one.setup]) === JSON.stringify([other.size, other.setup]);
}

function withGrade(tree: GameTree, grade: MoveReview, remark: string, coords?: Coords): GameTree {
  const { data, game } = tree.here;
  const advice = adviceFor(grade);
  const graded = withRemark(tree, [remark]).withNotes({ flaw: ownFlaw(data) ?? grade.flaw ?? undefined });
  if (advice.length === 0) return graded;
  const isTaken = data.labels?.some(
    ({ point, text }) => samePoint(point, advice[0]) || text === BETTER_LABEL,
  );
  const better = (isTaken ? graded : graded.withLabel(advice[0], BETTER_LABEL)).moveBy(-1).play(advice[0]);
  const comment = better.here.data.comment ?? `Better than ${formatMove(grade.move, game.size, coords)}.`;
  return better.withNotes({ comment }).playAll(advice.slice(1));
}

function withRemark(tree: GameTree, lines: readonly string[]): GameTree {
  return tree.withNotes({
    comment: joinComments(ownComment(tree.here.data), ...lines.map((line) => line + SIGNATURE)),
  });
}
