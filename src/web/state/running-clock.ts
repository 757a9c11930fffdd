import { computed, effect, signal, untracked } from '@preact/signals';
import type { LiveGame } from '../../play/live-game.js';
import { type ClockReading, caughtUp, msToNextSecond, readingOf } from '../../play/timekeeping.js';
import type { ClockStore } from '../storage/clock-store.js';
import type { AppState } from './app-state.js';

/** A stretch of time in which one player's clock runs in this window. */
interface Run {
  readonly gameId: string;
  /** As it was charged last, and when. */
  readonly live: LiveGame;
  readonly chargedAt: number;
}

/**
 * A game has one clock, however many windows show it. The window that was used last keeps it: it charges real
 * time while `runs` says so, and stores each reading for the other windows, and for the next.
 */
export class RunningClock {
  private readonly isClosed = signal(false);
  private run: Run | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The time of the last reading that another window was heard to store. */
  private heardAt: number | undefined;

  constructor(
    private readonly state: AppState,
    private readonly store: ClockStore,
    runs: () => boolean,
  ) {
    const round = computed(() =>
      state.live?.isTimed && state.live.toAct !== null ? state.live.round : undefined,
    );
    const isRunning = computed(runs);
    effect(() => {
      void [state.gameId.value, round.value, state.tab.value];
      const [isClosed, isElsewhere, shouldRun] = [
        this.isClosed.value,
        state.isElsewhere.value,
        isRunning.value,
      ];
      untracked(() => {
        this.stop(isClosed ? 'closed' : 'waiting');
        if (isElsewhere) this.showReading();
        else if (!isClosed) this.take(shouldRun);
      });
    });
  }

  /** Brings the clocks up to this moment. */
  charge(): void {
    const { run, state } = this;
    if (!run || run.live.round !== state.live?.round || state.live.toAct === null) return;
    const chargedAt = performance.now();
    this.run = { ...run, live: state.live.spend(chargedAt - run.chargedAt), chargedAt };
    this.show(this.run.live);
  }

  /** Call it when another window has written to the store. */
  follow(): void {
    const reading = this.store.read(this.state.gameId.value);
    if (!reading || reading.isOwn) return;
    this.heardAt = reading.at;
    this.state.isElsewhere.value = true;
    this.showReading();
  }

  /** A browser may show a page again that it has closed. */
  setClosed(isClosed: boolean): void {
    this.isClosed.value = isClosed;
  }

  private take(shouldRun: boolean): void {
    const { live: before, gameId } = this.state;
    if (!before?.isTimed) return;
    const reading = this.store.read(gameId.value);
    // A clock that this window saw stop has not run since.
    const hasStopped = reading?.state === 'closed' ? reading.at === this.heardAt : reading?.isOwn;
    const live = reading ? caughtUp(before, reading, hasStopped ? reading.at : Date.now()) : before;
    this.show(live);
    if (live.toAct === null) {
      this.store.remove(gameId.value);
      return;
    }
    this.store.write(gameId.value, readingOf(live, shouldRun ? 'running' : 'waiting', Date.now()));
    if (!shouldRun) return;
    this.run = { gameId: gameId.value, live, chargedAt: performance.now() };
    this.timer = setTimeout(() => this.tick(), msToNextSecond(live));
  }

  private tick(): void {
    this.follow();
    this.charge();
    const { run } = this;
    if (!run) return;
    this.store.write(run.gameId, readingOf(run.live, 'running', Date.now()));
    this.timer = setTimeout(() => this.tick(), msToNextSecond(run.live));
  }

  /** The game of the run may have left the board already. */
  private stop(state: ClockReading['state']): void {
    clearTimeout(this.timer);
    this.charge();
    const { run, store } = this;
    this.run = undefined;
    if (!run || !store.read(run.gameId)?.isOwn) return;
    store.write(run.gameId, readingOf(run.live.spend(performance.now() - run.chargedAt), state, Date.now()));
  }

  private showReading(): void {
    const { live, gameId } = this.state;
    const reading = this.store.read(gameId.value);
    if (live && reading) this.show(caughtUp(live, reading));
  }

  /** Only the window that keeps the clock lets a flag fall. */
  private show(live: LiveGame): void {
    const { state } = this;
    if (live === state.live || state.live?.toAct === null) return;
    if (!live.forfeit) state.tick(live);
    else if (!state.isElsewhere.value) state.advance(live);
  }
}
