import { signal } from '@preact/signals';
import type { Game } from '../../game/game.js';
import { nodeOfLiveGame } from '../../play/game-tree.js';
import type { GameTree } from '../../record/tree.js';
import type { TreeNode } from '../../record/tree-node.js';
import { annotate } from '../../review/annotate.js';
import { adviceFor, firstSideRate, type MoveReview, type Review } from '../../review/model.js';
import { DEFAULT_REVIEW_MS, reviewTree } from '../../review/review.js';
import type { Download } from './files.js';
import type { Suggestion } from './mode.js';
import { Studying } from './studying.js';

interface Report {
  readonly review: Review;
  /** The positions of the line that was reviewed, from the start. */
  readonly line: readonly Game[];
  readonly grades: ReadonlyMap<Game, MoveReview>;
}

/** The Review tab: grades the line shown, from its last move back, and writes its findings into the tree. */
export class Reviewing extends Studying {
  readonly timeMs = signal(DEFAULT_REVIEW_MS);
  /** From 0 to 1 while a review runs. */
  readonly progress = signal<number | undefined>(undefined);
  private readonly latest = signal<Report | undefined>(undefined);

  /** Absent once the tree no longer has all the moves that were reviewed. */
  get review(): Review | undefined {
    return this.reviewed && this.latest.value?.review;
  }

  /** Where the last move should have gone. */
  get candidates(): Suggestion[] {
    const grade = this.gradeOf(this.tree.here);
    const better = grade ? adviceFor(grade).slice(0, 1) : [];
    return better.map((point) => ({ point, text: '★', look: 'best' }));
  }

  /** The next move that had a better one, or else the first. */
  get nextFault(): TreeNode | undefined {
    const faults = (this.reviewed?.here.path ?? []).filter((node) => this.adviceAt(node).length > 0);
    return faults.find(({ depth }) => depth > this.tree.here.depth) ?? faults[0];
  }

  gradeOf({ game }: TreeNode): MoveReview | undefined {
    return this.latest.value?.grades.get(game);
  }

  adviceAt(node: TreeNode): ReturnType<typeof adviceFor> {
    const grade = this.gradeOf(node);
    return grade ? adviceFor(grade) : [];
  }

  start(): void {
    const { thinker, preferences } = this.state;
    const tree = this.atLastMove;
    thinker.start(async (engine, signal) => {
      this.progress.value = 0;
      const review = await reviewTree(engine, tree, {
        timeMs: this.timeMs.value,
        signal,
        onProgress: ({ done, total }) => {
          this.progress.value = done / total;
        },
      }).finally(() => {
        this.progress.value = undefined;
      });
      if (review.moves.length > 0)
        this.report(
          review,
          tree.here.path.map(({ game }) => game),
        );
    }, preferences.value.threads);
  }

  goToNextFault(): void {
    const { reviewed, nextFault } = this;
    if (reviewed && nextFault) this.show(reviewed.goTo(nextFault));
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

  async page(): Promise<Download | undefined> {
    const { reviewed, review } = this;
    if (!reviewed || !review) return undefined;
    const { writeReviewPage } = await import('../../render/review-page.js');
    return { name: 'review.html', content: writeReviewPage(reviewed, review, this.state.coords) };
  }

  /** The end of the line shown, or of the game being played if only moves that were taken back follow it. */
  private get atLastMove(): GameTree {
    const { tree, live } = this.state;
    const head = live && nodeOfLiveGame(tree, live);
    return head?.parent && tree.line.includes(head) && tree.here.depth <= head.depth
      ? tree.goTo(head)
      : tree.toEnd();
  }

  /** The tree as it is now, at the last move that was reviewed. */
  private get reviewed(): GameTree | undefined {
    const { tree } = this;
    const [start, ...later] = this.latest.value?.line ?? [];
    const next = (node: TreeNode | undefined, game: Game): TreeNode | undefined =>
      node?.children.find((child) => child.game === game);
    const end = later.reduce(next, start === tree.root.game ? tree.root : undefined);
    return end && tree.goTo(end);
  }

  private report(review: Review, line: readonly Game[]): void {
    const { state } = this;
    const grades = new Map(
      line.slice(-review.moves.length).map((game, index) => [game, review.moves[index]]),
    );
    for (const [game, grade] of grades) state.winRateOf(game).value = firstSideRate(grade);
    this.latest.value = { review, line, grades };
    const { reviewed } = this;
    if (reviewed) state.show(annotate(reviewed, review, state.coords).goTo(state.tree.here), 'the review');
  }
}
