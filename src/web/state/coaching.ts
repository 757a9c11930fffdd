import { signal } from '@preact/signals';
import { endsTurn, type Warning } from '../../coach/warning.js';
import type { Move } from '../../game/types.js';
import { warningJob } from '../../library/coach-jobs.js';
import type { LiveGame } from '../../play/live-game.js';
import type { AppState } from './app-state.js';

/** The end of a turn that does not stand yet. */
export interface HeldTurn {
  readonly moves: readonly Move[];
  /** Absent while the coach thinks. */
  readonly warning?: Warning;
  play(): void;
}

/** The coach in the Play tab. No clock runs while it holds a turn, and any other work of the engine drops that turn. */
export class Coaching {
  readonly held = signal<HeldTurn | undefined>(undefined);
  private stop: (() => void) | undefined;

  constructor(private readonly state: AppState) {}

  get isOn(): boolean {
    return this.state.preferences.value.coach;
  }

  /** To switch it off lets a held turn stand. */
  switch(isOn: boolean): void {
    this.state.prefer({ coach: isOn });
    this.held.value?.play();
  }

  /** Calls `play` at once, or when the turn is found sound, or when the player insists. */
  check(before: LiveGame, after: LiveGame, play: () => void): void {
    if (!this.isOn || !endsTurn(before, after)) {
      play();
      return;
    }
    const turn = { moves: after.game.moves.slice(before.game.moveCount), play };
    this.stop = this.state.thinker.start(async (ask, signal) => {
      signal.addEventListener('abort', () => {
        this.held.value = undefined;
      });
      this.held.value = turn;
      const warning = await ask(warningJob(after), after.game, {});
      if (signal.aborted) return;
      if (warning) this.held.value = { ...turn, warning };
      else play();
    });
  }

  release(): void {
    this.stop?.();
  }
}
