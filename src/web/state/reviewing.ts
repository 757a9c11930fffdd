import { computed, signal } from '@preact/signals';
import type { Move } from '../../game/types.js';
import { reviewJob } from '../../library/jobs.js';
import { nodeOfLiveGame } from '../../play/game-tree.js';
import type { Flaw } from '../../record/record.js';
import type { GameTree } from '../../record/tree.js';
import type { TreeNode } from '../../record/tree-node.js';
import { annotate } from '../../review/annotate.js';
import { withoutEarlierReview } from '../../review/earlier-review.js';
import { DEFAULT_REVIEW_MS } from '../../review/examiner.js';
import { adviceFor, betterTurn, describeMove, type MoveReview, type Review } from '../../review/model.js';
import { resultOfLine, withResult } from '../../review/result.js';
import { gradedNodes, reviewedLine } from '../../review/reviewed-line.js';
import { reviewFor, shelved } from '../../review/shelf.js';
import type { Download } from './files.js';
import type { Mode, Suggestion } from './mode.js';
import { withReviews } from './open-game.js';
import { Studying } from './studying.js';

/** A review, as it bears on a tree. */
interface Report {
  readonly review: Review;
  /** The tree at the last move that was reviewed, if it still has that move. */
  readonly end?: GameTree;
  readonly grades: ReadonlyMap<TreeNode, MoveReview>;
}

/** The Review tab: grades the line shown, from its last move back. Its findings lie beside the user's tree. */
export class Reviewing extends Studying {
  readonly timeMs = signal(DEFAULT_REVIEW_MS);
  /** From 0 to 1 while a review runs. */
  readonly progress = signal<number | undefined>(undefined);

  /** The move whose refutation is drawn on the board. */
  private readonly refuted = signal<MoveReview | undefined>(undefined);

  private readonly report = computed((): Report | undefined => {
    const { tree, reviews } = this.state;
    const review = reviewFor(reviews, tree);
    return review && reportOn(tree, review);
  });

  /** Absent once the tree no longer has all the moves that were reviewed. */
  get review(): Review | undefined {
    const report = this.report.value;
    return report?.end && report.review;
  }

  /** Some move of the game has a grade. */
  get hasGrades(): boolean {
    return Boolean(this.report.value?.grades.size);
  }

  /** Where the last move should have gone. */
  get candidates(): Suggestion[] {
    const grade = this.gradeOf(this.tree.here);
    const better = grade && this.preview.length === 0 ? betterTurn(grade) : [];
    return better.map((point) => ({ point, text: '★', look: 'best' }));
  }

  get marked(): Mode['marked'] {
    return this.gradeOf(this.tree.here)?.explanation?.stones;
  }

  get preview(): Move[] {
    const grade = this.gradeOf(this.tree.here);
    const isShown = grade?.explanation && grade === this.refuted.value;
    return isShown ? [...grade.turn.slice(1), ...grade.explanation.refutation] : [];
  }

  toggleRefutation(): void {
    this.refuted.value = this.preview.length > 0 ? undefined : this.gradeOf(this.tree.here);
  }

  /** The next move that had a better one, or else the first. */
  get nextFault(): TreeNode | undefined {
    const faults = [...(this.report.value?.grades.keys() ?? [])].filter(
      (node) => this.adviceAt(node).length > 0,
    );
    return faults.find(({ depth }) => depth > this.tree.here.depth) ?? faults[0];
  }

  gradeOf(node: TreeNode): MoveReview | undefined {
    return this.report.value?.grades.get(node);
  }

  /** The user's own grade comes first. */
  flawOf(node: TreeNode): Flaw | undefined {
    return node.data.flaw ?? this.gradeOf(node)?.flaw ?? undefined;
  }

  remarkOn(node: TreeNode): string | undefined {
    const grade = this.gradeOf(node);
    return grade && describeMove(node.game, grade, this.state.coords);
  }

  adviceAt(node: TreeNode): ReturnType<typeof adviceFor> {
    const grade = this.gradeOf(node);
    return grade ? adviceFor(grade) : [];
  }

  start(): void {
    const { thinker, preferences, standing } = this.state;
    const [tree, gameId] = [this.atLastMove, this.state.gameId.value];
    thinker.start(async (ask) => {
      this.progress.value = 0;
      const review = await ask(reviewJob(tree), tree.here.game, {
        timeMs: this.timeMs.value,
        standing,
        onProgress: ({ done, total }) => {
          this.progress.value = done / total;
        },
      }).finally(() => {
        this.progress.value = undefined;
      });
      if (review.moves.length > 0 && gameId === this.state.gameId.value) this.keep(review);
    }, preferences.value.threads);
  }

  goToNextFault(): void {
    const { nextFault } = this;
    if (nextFault) this.show((this.report.value?.end ?? this.tree).goTo(nextFault));
  }

  /** Shows the first stone of the advice for the last move. */
  tryBetter(): void {
    const { tree } = this;
    const advice = this.adviceAt(tree.here);
    this.show(
      tree
        .moveBy(-1)
        .playAll(advice)
        .moveBy(1 - advice.length),
    );
  }

  /** For a file: the tree with the reviews written into it. The one on show has the last word. */
  writtenInto(tree: GameTree): GameTree {
    const { reviews, coords } = this.state;
    const shown = reviewFor(reviews, this.tree);
    const inOrder = reviews.toSorted((one, other) => Number(one === shown) - Number(other === shown));
    return inOrder.reduce((annotated, each) => {
      const { review, grades } = reportOn(annotated, each);
      return grades.size > 0 ? annotate(annotated, review, coords) : annotated;
    }, tree);
  }

  async page(stem = 'review'): Promise<Download | undefined> {
    const { end, review } = this.report.value ?? {};
    if (!end || !review) return undefined;
    const { writeReviewPage } = await import('../../render/review-page.js');
    return { name: `${stem}.html`, content: writeReviewPage(end, review, this.state.coords) };
  }

  /** The end of the line shown, or of the game being played if only moves that were taken back follow it. */
  private get atLastMove(): GameTree {
    const { tree, live } = this.state;
    const head = live && nodeOfLiveGame(tree, live);
    return head?.parent && tree.line.includes(head) && tree.here.depth <= head.depth
      ? tree.goTo(head)
      : tree.toEnd();
  }

  private keep(review: Review): void {
    const { tree, reviews, current, notices } = this.state;
    const kept = shelved(reviews, review);
    if (kept === reviews) notices.show({ text: 'The review was stopped, so the earlier one stays.' });
    else current.value = withReviews(current.value, kept, withoutEarlierReview(tree, review));
  }
}

/** The game's result is read each time, because a resignation or a flag can follow its review. */
function reportOn(tree: GameTree, kept: Review): Report {
  const last = reviewedLine(tree, kept).at(kept.game.moveCount - 1);
  const end = last && tree.goTo(last);
  const review = withResult(kept, end && resultOfLine(end));
  return { review, end, grades: gradedNodes(tree, review) };
}
