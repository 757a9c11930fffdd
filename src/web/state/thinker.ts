import { signal } from '@preact/signals';
import type { Engine } from '../../engine/engine.js';
import { causeOf } from './notices.js';

export type Thought = (engine: Engine, signal: AbortSignal) => Promise<void>;

export interface Failure {
  readonly cause: string;
  retry(): void;
}

/** Gives the engine one thing at a time to think about: each ends the one before. */
export class Thinker {
  /** Why the thought in hand came to nothing. It stands until that thought is tried again, or ended. */
  readonly failure = signal<Failure | undefined>(undefined);
  private current: AbortController | undefined;

  constructor(private readonly engine: Engine) {}

  /** Returns what stops this thought, and no later one. */
  start(thought: Thought, threads = 1): () => void {
    this.stop();
    const controller = new AbortController();
    this.current = controller;
    controller.signal.addEventListener('abort', () => {
      this.failure.value = undefined;
    });
    void this.think(thought, threads, controller.signal);
    return () => controller.abort();
  }

  stop(): void {
    this.current?.abort();
  }

  private async think(thought: Thought, threads: number, signal: AbortSignal): Promise<void> {
    // It starts a moment later, so that an effect which calls this does not follow what the thought reads.
    await Promise.resolve();
    if (signal.aborted) return;
    try {
      this.engine.configure({ threads });
      await thought(this.engine, signal);
    } catch (error) {
      if (signal.aborted) return;
      const retry = (): void => {
        this.failure.value = undefined;
        void this.engine.close().then(() => this.think(thought, threads, signal));
      };
      this.failure.value = { cause: causeOf(error), retry };
    }
  }
}
