import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { excerpt } from '../../formats/printable.js';
import { InputError } from '../../game/errors.js';
import {
  databaseOf,
  impatientConnection,
  isOutOfMemory,
  JOB_VERSION,
  loadBullMq,
  QUEUE_NAME,
  queueLabel,
  received,
} from './connection.js';
import { newClientName, sweep } from './owners.js';
import type { JobKind, JobRunner } from './runner.js';

/** How many jobs to keep in a queue unless told: enough for a roomful of workers. */
export const QUEUED_JOBS = 64;

const POLL_MS = 200;
const CHECK_EVERY_MS = 2000;
const SHELF_SECONDS = 7 * 24 * 3600;
/** For results that no sweep can tell are abandoned. */
const KEEP_RESULTS = { age: 24 * 3600 };

/** The client's end of a queue: it hands jobs to whichever workers serve it. */
export class QueueRunner<Input, Output> implements JobRunner<Input, Output> {
  private connectionError?: Error;
  private checkedAt = -Infinity;

  private constructor(
    private readonly queue: Queue,
    private readonly label: string,
    private readonly kind: JobKind<Input, Output>,
    private readonly name: string,
    private readonly database: number,
  ) {
    queue.on('error', (error: Error): void => {
      this.connectionError ??= error;
    });
  }

  static async connect<Input, Output>(
    url: string,
    kind: JobKind<Input, Output>,
  ): Promise<QueueRunner<Input, Output>> {
    const label = queueLabel(url);
    const { Queue } = await loadBullMq();
    const name = newClientName();
    const connection = { ...impatientConnection(url), connectionName: name };
    const runner = new QueueRunner(new Queue(QUEUE_NAME, { connection }), label, kind, name, databaseOf(url));
    try {
      await runner.reach(runner.enter());
      return runner;
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  /** For another kind of job, over the same connection. Closing either closes both. */
  alsoFor<Other, Answer>(kind: JobKind<Other, Answer>): QueueRunner<Other, Answer> {
    return new QueueRunner(this.queue, this.label, kind, this.name, this.database);
  }

  /** The server lists the workers of all its databases. */
  async workerCount(): Promise<number> {
    const workers = await this.reach(this.queue.getWorkers());
    return workers.filter(({ db }) => db === undefined || Number(db) === this.database).length;
  }

  /** A job may be started again when its worker dies, but it has one result, which is read once. */
  async run(input: Input, signal: AbortSignal): Promise<Output> {
    const jobId = randomUUID();
    const options = { jobId, removeOnComplete: KEEP_RESULTS, removeOnFail: KEEP_RESULTS };
    await this.reach(
      this.queue.add(this.kind.name, { version: JOB_VERSION, client: this.name, input }, options),
    );
    try {
      return await this.resultOf(jobId, signal);
    } finally {
      // If the server is gone, so is the job, and the first error says why.
      await this.queue.remove(jobId).catch((): void => {});
    }
  }

  /** Leaves bytes that are too many for each job to carry where workers can fetch them, for a week. */
  async shelve(name: string, bytes: Uint8Array): Promise<void> {
    const client = await this.reach(this.queue.client);
    await this.reach(
      client.set(this.queue.toKey(name), Buffer.from(bytes).toString('base64'), { EX: SHELF_SECONDS }),
    );
  }

  async shelved(name: string): Promise<Uint8Array | undefined> {
    const client = await this.reach(this.queue.client);
    const text = await this.reach(client.get(this.queue.toKey(name)));
    return text === null ? undefined : Buffer.from(text, 'base64');
  }

  async close(): Promise<void> {
    await this.queue.close().catch((): void => {});
  }

  private async enter(): Promise<void> {
    await this.queue.waitUntilReady();
    // A connection whose database does not exist reports that, and then carries on in database 0.
    if (this.connectionError) throw this.connectionError;
    await sweep(this.queue);
  }

  /** Polling, unlike listening for events, also notices a server that fell silent or lost the job. */
  private async resultOf(jobId: string, signal: AbortSignal): Promise<Output> {
    for (;;) {
      await sleep(POLL_MS, undefined, { signal });
      const job = await this.reach(this.queue.getJob(jobId));
      if (!job?.finishedOn) await this.checkServer({ atOnce: !job });
      if (!job) throw new InputError(`a job was removed from the queue at ${this.label}`);
      if (!job.finishedOn) continue;
      if (job.failedReason) throw new InputError(`a job failed: ${excerpt(job.failedReason, 400)}`);
      return received(this.kind.output, job.returnvalue, "a worker's result");
    }
  }

  /** A server that is full or read-only still answers our polls, while no worker can take or finish a job. */
  private async checkServer({ atOnce }: { atOnce: boolean }): Promise<void> {
    if (!atOnce && performance.now() < this.checkedAt + CHECK_EVERY_MS) return;
    this.checkedAt = performance.now();
    const client = await this.reach(this.queue.client);
    if (isOutOfMemory(await this.reach(client.info()))) throw this.outOfMemory();
    await this.reach(client.set(this.queue.toKey('writable'), '', { EX: 1 }));
  }

  private outOfMemory(): InputError {
    return new InputError(
      `the queue at ${this.label} is out of memory: raise Redis's maxmemory, or free some`,
    );
  }

  private async reach<Value>(request: Promise<Value>): Promise<Value> {
    try {
      return await request;
    } catch (error) {
      const cause = this.connectionError ?? (error as NodeJS.ErrnoException);
      if (/\bOOM\b/.test(cause.message)) throw this.outOfMemory();
      if (cause.name === 'ReplyError')
        throw new InputError(`the queue at ${this.label} refuses: ${excerpt(cause.message, 400)}`);
      throw new InputError(
        `cannot reach the queue at ${this.label}: ${cause.message || 'connection refused'}`,
      );
    }
  }
}
