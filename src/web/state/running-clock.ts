import { computed, effect, untracked } from '@preact/signals';
import type { Round } from '../../game/round.js';
import type { AppState } from './app-state.js';

const SECOND_MS = 1000;

/** Charges real time to the player to act, for as long as their round is the one that `running` gives. */
export class RunningClock {
  private run: { readonly round: Round; chargedAt: number } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly state: AppState,
    running: () => Round | undefined,
  ) {
    const timed = computed(() => (state.live?.isTimed ? running() : undefined));
    effect(() => {
      const round = timed.value;
      untracked(() => {
        this.charge();
        this.run = round && { round, chargedAt: performance.now() };
        this.wait();
      });
    });
  }

  /** Brings the clocks up to this moment. */
  charge(): void {
    const { run, state } = this;
    if (!run || run.round !== state.live?.round || state.live.toAct === null) return;
    const now = performance.now();
    const live = state.live.spend(now - run.chargedAt);
    run.chargedAt = now;
    if (live.forfeit) state.advance(live);
    else state.tick(live);
  }

  /** Until the clock shows another second. */
  private wait(): void {
    clearTimeout(this.timer);
    const { live } = this.state;
    if (!this.run || !live || live.toAct === null) return;
    const tick = (): void => {
      this.charge();
      this.wait();
    };
    this.timer = setTimeout(tick, Math.ceil(live.timeLeftMs(live.toAct) % SECOND_MS) || SECOND_MS);
  }
}
