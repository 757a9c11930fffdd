import { Board } from '../../board/board.js';
import { InputError } from '../../game/errors.js';
import type { Assets, JobContext } from './context.js';
import { JOBS, type JobKind } from './jobs.js';
import { Signals } from './signals.js';
import type { Outcome, Task } from './threads.js';

type AnyJob = (input: unknown, context: JobContext<unknown>) => unknown;

/** The worker's side of a `Thread`. */
export class JobRunner {
  private board: Board | undefined;
  private previous: Promise<unknown> = Promise.resolve();

  constructor(private readonly assets: Assets) {}

  /** Tasks share the board, so each waits for the one before. */
  run(task: Task, report: (progress: unknown) => void): Promise<Outcome> {
    const outcome = this.previous.then(() => this.perform(task, report));
    this.previous = outcome.catch(() => undefined);
    return outcome;
  }

  private async perform(task: Task, report: (progress: unknown) => void): Promise<Outcome> {
    const job = JOBS[task.kind as JobKind] as AnyJob;
    const signals = task.signals && new Signals(task.signals);
    try {
      this.board ??= new Board(await this.assets.kernels());
      return { output: await job(task.input, { board: this.board, assets: this.assets, signals, report }) };
    } catch (error) {
      if (error instanceof InputError) return { refusal: error.message };
      throw error;
    }
  }
}
