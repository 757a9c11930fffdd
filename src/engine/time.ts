/** Milliseconds on a steady clock that every thread reads alike. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** A longer delay overflows `setTimeout`, which then fires at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1;

/** Calls `action` after `delayMs`, unless the function returned is called first. */
export function after(delayMs: number, action: () => void): () => void {
  const timer = setTimeout(action, Math.min(Math.max(delayMs, 0), LONGEST_DELAY_MS));
  return () => clearTimeout(timer);
}

/** Ends a piece of work when its time is up or its caller stops it. Release it when the work is done. */
export class Deadline {
  private readonly controller = new AbortController();
  private readonly cancelTimer: (() => void) | undefined;
  readonly signal: AbortSignal = this.controller.signal;

  constructor(
    delayMs: number | undefined,
    private readonly stop?: AbortSignal,
  ) {
    if (stop?.aborted) this.end();
    stop?.addEventListener('abort', this.end);
    this.cancelTimer = delayMs === undefined ? undefined : after(delayMs, this.end);
  }

  /** What `work` gives, or undefined as soon as the deadline passes, however long the work goes on. */
  race<T>(work: Promise<T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => resolve(undefined);
      if (this.signal.aborted) giveUp();
      this.signal.addEventListener('abort', giveUp);
      work.then(resolve, reject).finally(() => this.signal.removeEventListener('abort', giveUp));
    });
  }

  release(): void {
    this.cancelTimer?.();
    this.stop?.removeEventListener('abort', this.end);
  }

  private readonly end = (): void => this.controller.abort();
}
