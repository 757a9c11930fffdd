import { signal } from '@preact/signals';
import { type GameRecord, recordOf } from '../../record/record.js';
import { adviceFor, firstSideRate, type MoveReview, type Review } from '../../review/model.js';
import { DEFAULT_REVIEW_MS, reviewGame } from '../../review/review.js';
import type { Candidate } from './mode.js';
import type { Step } from './step.js';
import { Studying } from './studying.js';

export interface Report {
  readonly review: Review;
  /** The line that was reviewed, alone, with its comments. */
  readonly record: GameRecord;
  readonly grades: ReadonlyMap<Step, MoveReview>;
}

/** The Review tab: grades the line shown, from its last move back. */
export class Reviewing extends Studying {
  readonly timeMs = signal(DEFAULT_REVIEW_MS);
  /** From 0 to 1 while a review runs. */
  readonly progress = signal<number | undefined>(undefined);
  private readonly latest = signal<{ root: Step; report: Report } | undefined>(undefined);

  get report(): Report | undefined {
    const latest = this.latest.value;
    return latest?.root === this.study.root ? latest.report : undefined;
  }

  /** Where the last move should have gone. */
  get candidates(): Candidate[] {
    const grade = this.report?.grades.get(this.study.here);
    const better = grade ? adviceFor(grade).slice(0, 1) : [];
    return better.map((point) => ({ point, text: '★', isBest: true }));
  }

  start(): void {
    const { root, record, line } = this.study;
    const steps = line.value;
    const { game } = steps[steps.length - 1];
    this.desk.thinker.start(async (engine, signal) => {
      this.progress.value = 0;
      const review = await reviewGame(engine, game, {
        timeMs: this.timeMs.value,
        openingStones: record.info.openingStones,
        signal,
        onProgress: ({ done, total }) => {
          this.progress.value = done / total;
        },
      }).finally(() => {
        this.progress.value = undefined;
      });
      if (review.moves.length === 0) return;
      const grades = new Map(
        steps.slice(-review.moves.length).map((step, index) => [step, review.moves[index]]),
      );
      for (const [step, grade] of grades) step.winRate.value = firstSideRate(grade);
      const comments = steps.slice(-game.moveCount).map(({ node }) => node.comment);
      const report = { review, grades, record: recordOf(game.position, record.info, comments) };
      this.latest.value = { root, report };
    });
  }

  /** Adds the advice for a move as a variation, and shows its first stone. */
  tryBetter({ parent }: Step, grade: MoveReview): void {
    if (!parent) return;
    const advice = adviceFor(grade);
    this.study.goTo(parent);
    this.playLine(advice);
    this.study.moveBy(1 - advice.length);
  }
}
