import type { Engine } from '../engine/engine.js';

/** Lends a fixed number of engines to jobs, in the order of their asking. */
export class EngineQueue {
  private readonly engines: readonly Engine[];
  /** The one that worked last is lent first, so no thread starts before it is needed. */
  private readonly idle: Engine[];
  private readonly waiting = new Set<(engine: Engine) => void>();

  constructor(
    count: number,
    private readonly create: () => Engine,
  ) {
    this.engines = Array.from({ length: count }, create);
    this.idle = [...this.engines];
  }

  /** A job that is stopped waits no longer. It gets an engine of its own, which then has no cause to search. */
  async run<T>(signal: AbortSignal, job: (engine: Engine) => Promise<T>): Promise<T> {
    const lent = await this.borrow(signal);
    const engine = lent ?? this.create();
    try {
      return await job(engine);
    } finally {
      if (lent) this.takeBack(lent);
      else void engine.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.engines.map((engine) => engine.close()));
  }

  private borrow(signal: AbortSignal): Engine | undefined | Promise<Engine | undefined> {
    if (this.idle.length > 0 || signal.aborted) return this.idle.pop();
    return new Promise((resolve) => {
      const endWait = (engine?: Engine): void => {
        this.waiting.delete(endWait);
        resolve(engine);
      };
      this.waiting.add(endWait);
      signal.addEventListener('abort', () => endWait(), { once: true });
    });
  }

  private takeBack(engine: Engine): void {
    const [next] = this.waiting;
    if (next) next(engine);
    else this.idle.push(engine);
  }
}
