import type { Engine } from '../../engine/engine.js';
import type { Notices } from './notices.js';

export type Thought = (engine: Engine, signal: AbortSignal) => Promise<void>;

/** Gives the engine one thing at a time to think about: each ends the one before. */
export class Thinker {
  private current: AbortController | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly notices: Notices,
  ) {}

  /** Returns what stops this thought, and no later one. */
  start(thought: Thought): () => void {
    this.stop();
    const controller = new AbortController();
    this.current = controller;
    // It starts a moment later, so that an effect which calls this does not follow what the thought reads.
    Promise.resolve()
      .then(() => (controller.signal.aborted ? undefined : thought(this.engine, controller.signal)))
      .catch((error) => this.notices.report(error));
    return () => controller.abort();
  }

  stop(): void {
    this.current?.abort();
  }
}
