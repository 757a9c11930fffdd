import { Board } from '../../board/board.js';
import { InputError } from '../../game/errors.js';
import type { Assets, JobContext } from './context.js';
import { JOBS, type JobName } from './jobs.js';
import { Signals } from './signals.js';
import type { JobMessage, JobOutcome } from './threads.js';

type AnyJob = (input: unknown, context: JobContext<unknown>) => unknown;

/** The worker's side of a `Thread`. */
export class JobWorker {
  private board: Board | undefined;
  private previous: Promise<unknown> = Promise.resolve();

  constructor(private readonly assets: Assets) {}

  /** Jobs share the board, so each waits for the one before. */
  run(message: JobMessage, report: (progress: unknown) => void): Promise<JobOutcome> {
    const outcome = this.previous.then(() => this.perform(message, report));
    this.previous = outcome.catch(() => undefined);
    return outcome;
  }

  private async perform(message: JobMessage, report: (progress: unknown) => void): Promise<JobOutcome> {
    const job = JOBS[message.kind as JobName] as AnyJob;
    const signals = message.signals && new Signals(message.signals);
    try {
      this.board ??= new Board(await this.assets.kernels());
      return {
        output: await job(message.input, { board: this.board, assets: this.assets, signals, report }),
      };
    } catch (error) {
      if (error instanceof InputError) return { refusal: error.message, code: error.code };
      throw error;
    }
  }
}
