import { signal } from '@preact/signals';
import type { Engine } from '../../engine/engine.js';
import type { Notices } from './notices.js';

export type Thought = (engine: Engine, signal: AbortSignal) => Promise<void>;

/** Gives the engine one thing at a time to think about: each ends the one before. */
export class Thinker {
  private readonly current = signal<AbortController | undefined>(undefined);

  constructor(
    private readonly engine: Engine,
    private readonly notices: Notices,
  ) {}

  get isBusy(): boolean {
    return this.current.value !== undefined;
  }

  /** Returns what stops this thought, and no later one. */
  start(thought: Thought): () => void {
    this.stop();
    const controller = new AbortController();
    this.current.value = controller;
    // It starts a moment later, so that an effect which calls this does not follow what the thought reads.
    Promise.resolve()
      .then(() => (controller.signal.aborted ? undefined : thought(this.engine, controller.signal)))
      .catch((error) => this.notices.report(error))
      .finally(() => {
        if (this.current.peek() === controller) this.current.value = undefined;
      });
    return () => controller.abort();
  }

  stop(): void {
    this.current.peek()?.abort();
  }
}
