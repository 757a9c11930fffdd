import { batch, computed, effect, signal, untracked } from '@preact/signals';
import {
  type Attempt,
  begin,
  checkedStones,
  isOver,
  isWholeTurn,
  withAnswerShown,
  withHint,
} from '../../coach/attempt.js';
import { Progress } from '../../coach/progress.js';
import type { Puzzle, Turn } from '../../coach/puzzle.js';
import { peopleIn, type Slip, slipsIn } from '../../coach/setting.js';
import { type Picture, pictureOf } from '../../coach/words.js';
import { InputError } from '../../game/errors.js';
import type { Move } from '../../game/types.js';
import { answerJob, puzzleJob } from '../../library/coach-jobs.js';
import { GameTree } from '../../record/tree.js';
import type { ProgressStore } from '../storage/progress-store.js';
import type { AppState } from './app-state.js';
import type { Mode } from './mode.js';
import { causeOf } from './notices.js';
import type { Reviewing } from './reviewing.js';
import { Studying } from './studying.js';
import type { Thought } from './thinker.js';

/** The Retry tab. A puzzle is a tree of its own, which the board shows in place of the game. */
export class Retrying extends Studying {
  readonly attempt = signal<Attempt | undefined>(undefined);
  /** A slip becomes a puzzle when its turn comes. */
  readonly waiting = signal<readonly (Slip | Puzzle)[]>([]);
  readonly isThinking = signal(false);
  readonly progress = signal(new Progress());
  /** Why tries are not being kept. */
  readonly fault = signal<string | undefined>(undefined);
  /** The stones of the turn in hand. */
  private readonly placed = signal<Turn>([]);
  private readonly walked = signal<GameTree | undefined>(undefined);

  private readonly picture = computed(
    (): Picture | undefined => this.attempt.value && pictureOf(this.attempt.value),
  );
  private readonly latest = computed((): GameTree | undefined => {
    const picture = this.picture.value;
    return picture && GameTree.of(picture.game.playAll(this.placed.value));
  });

  constructor(
    state: AppState,
    private readonly review: Reviewing,
    private readonly store: ProgressStore,
  ) {
    super(state);
    effect(() => {
      if (state.tab.value === 'retry') untracked(() => this.keep(() => store.read()));
    });
  }

  override get tree(): GameTree {
    const [latest, walked] = [this.latest.value, this.walked.value];
    if (!latest) return this.state.tree;
    return walked?.root === latest.root ? walked : latest;
  }

  override get ghost(): Mode['ghost'] {
    return this.attempt.value && this.obstacle ? null : super.ghost;
  }

  get preview(): Mode['preview'] {
    return this.isLookingBack ? [] : this.picture.value?.line;
  }

  get marked(): Mode['marked'] {
    return this.isLookingBack ? [] : this.picture.value?.marked;
  }

  /** Seeing them is the exercise. */
  get hidesThreats(): boolean {
    return this.attempt.value !== undefined;
  }

  /** The people's mistakes in the review, after the move shown if that is anybody's. */
  get slips(): Slip[] {
    const { review } = this.review;
    const { here, record } = this.state.tree;
    const [shown, people] = [this.review.gradeOf(here), peopleIn(record)];
    const all = review ? slipsIn(review) : [];
    return [
      ...all.filter(({ move }) => move === shown),
      ...all.filter(({ move }) => move !== shown && people.includes(move.side)),
    ];
  }

  start(positions: readonly (Slip | Puzzle)[]): void {
    this.state.openTab('retry');
    this.waiting.value = positions;
    this.next();
  }

  next(): void {
    this.leave(this.waiting.value);
    this.think(async (ask, signal) => {
      for (const each of this.waiting.value) {
        const puzzle = 'solutions' in each ? each : await ask(puzzleJob(each), each.game, {});
        if (signal.aborted) return;
        this.waiting.value = this.waiting.value.slice(1);
        if (puzzle) return this.change(begin(puzzle));
      }
      this.state.notices.show({ text: 'On a closer look, the moves that were left are as good as any.' });
    });
  }

  leave(waiting: readonly (Slip | Puzzle)[] = []): void {
    this.state.thinker.stop();
    batch(() => {
      this.attempt.value = undefined;
      this.waiting.value = waiting;
    });
  }

  override show(tree: GameTree): void {
    if (this.attempt.value) this.walked.value = tree;
    else super.show(tree);
  }

  override take(moves: readonly Move[]): void {
    const attempt = this.attempt.value;
    if (!attempt) {
      super.take(moves);
      return;
    }
    if (this.obstacle) throw new InputError(this.obstacle);
    const stones = checkedStones(attempt.game, [...this.placed.value, ...moves], this.state.coords);
    this.placed.value = stones;
    if (!isWholeTurn(attempt.game, stones)) return;
    this.think(async (ask, signal) => {
      const judged = await ask(answerJob(attempt, stones), attempt.game, {});
      if (!signal.aborted) this.change(judged);
    });
  }

  /** Takes back a wrong answer, or the first stone of a turn. */
  tryAgain(): void {
    this.apply((attempt) => ({ ...attempt, outcome: undefined }));
  }

  hint(): void {
    this.apply(withHint);
  }

  showAnswer(): void {
    this.apply(withAnswerShown);
  }

  get canTryAgain(): boolean {
    return (
      this.attempt.value?.outcome?.kind === 'wrong' ||
      (this.placed.value.length > 0 && !this.isThinking.value)
    );
  }

  private get isLookingBack(): boolean {
    return this.tree.here !== this.latest.value?.here;
  }

  /** Why no stone can be placed in the puzzle now. */
  private get obstacle(): string | undefined {
    const attempt = this.attempt.value;
    if (this.isThinking.value) return 'Tessera is looking at your answer';
    if (attempt && isOver(attempt)) return 'this puzzle is over';
    if (attempt?.outcome?.kind === 'wrong') return 'press Try again to take that answer back';
    return this.isLookingBack ? 'go to the last move to answer' : undefined;
  }

  private apply(change: (attempt: Attempt) => Attempt): void {
    this.state.thinker.stop();
    if (this.attempt.value) this.change(change(this.attempt.value));
  }

  /** A try is stored once, as soon as its grade is certain. */
  private change(attempt: Attempt): void {
    const isGraded = (each?: Attempt): boolean => !!each && (isOver(each) || each.grade === 'missed');
    if (isGraded(attempt) && !isGraded(this.attempt.value))
      this.keep(() =>
        this.store.update((progress) => progress.withTry(attempt.puzzle, attempt.grade, new Date())),
      );
    batch(() => {
      this.placed.value = [];
      this.attempt.value = attempt;
    });
  }

  private keep(load: () => Progress): void {
    try {
      this.progress.value = load();
      this.fault.value = undefined;
    } catch (error) {
      this.fault.value = causeOf(error);
    }
  }

  /** An answer whose judging is stopped comes off the board. */
  private think(thought: Thought): void {
    this.state.thinker.start(async (ask, signal) => {
      const end = (): void => {
        this.isThinking.value = false;
        this.placed.value = [];
      };
      this.isThinking.value = true;
      signal.addEventListener('abort', end);
      await thought(ask, signal).finally(() => {
        signal.removeEventListener('abort', end);
        if (!signal.aborted) end();
      });
    });
  }
}
