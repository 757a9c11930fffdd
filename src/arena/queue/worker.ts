import { once } from 'node:events';
import { hostname } from 'node:os';
import type { Worker as BullWorker, Job } from 'bullmq';
import { InputError } from '../../game/errors.js';
import { QueueRunner } from './client.js';
import { JOB_VERSION, loadBullMq, QUEUE_NAME, queueLabel, received } from './connection.js';
import { abandoned } from './owners.js';
import type { Service } from './runner.js';

export interface WorkerOptions {
  readonly concurrency: number;
  /** How long a job stays with a worker that has gone silent, before another may take it. */
  readonly leaseMs: number;
  readonly signal: AbortSignal;
  readonly report: (event: string) => void;
}

/** A job that has outlived this many workers is probably what kills them. */
const MAX_LOST_WORKERS = 10;
const MOST_MS_BETWEEN_SWEEPS = 60_000;

/** Does the queue's jobs until `signal`, then hands back those that are unfinished. */
export async function serveQueue(
  url: string,
  services: readonly Service[],
  { concurrency, leaseMs, signal, report }: WorkerOptions,
): Promise<void> {
  // Connecting sweeps the queue.
  const visit = async (): Promise<void> => (await QueueRunner.connect(url, services[0].kind)).close();
  // A running worker waits for a server that went away, but a wrong address should fail at once.
  await visit();
  const { Worker, WaitingError } = await loadBullMq();

  const process = async (job: Job, token?: string): Promise<unknown> => {
    if ((await abandoned([job], worker)).length > 0)
      return report(`dropped ${job.name} ${job.id}: its client has gone`);
    report(`started ${job.name} ${job.id}`);
    try {
      const output = await perform(job, services, AbortSignal.any([signal]));
      report(`finished ${job.name} ${job.id}`);
      return output;
    } catch (error) {
      if (!signal.aborted) throw new Error(`on ${hostname()}, ${(error as Error).message}`);
      await job.moveToWait(token);
      throw new WaitingError();
    }
  };
  const worker: BullWorker = new Worker(QUEUE_NAME, process, {
    connection: { url },
    concurrency,
    lockDuration: leaseMs,
    stalledInterval: Math.ceil(leaseMs / 2),
    maxStalledCount: MAX_LOST_WORKERS,
  });
  worker.on('error', (error: Error): void => report(`queue error: ${error.message}`));
  worker.on('failed', (_job: Job | undefined, error: Error): void => report(`failed ${error.message}`));
  report(`serving ${queueLabel(url)}`);

  const sweeper = setInterval(
    () => visit().catch(() => undefined),
    Math.min(leaseMs, MOST_MS_BETWEEN_SWEEPS),
  );
  if (!signal.aborted) await once(signal, 'abort');
  clearInterval(sweeper);
  // Handing jobs back to a server that is away would wait for ever, and their leases will free them.
  const isAway = (await worker.client).status !== 'ready';
  await worker.close(isAway);
}

function perform(job: Job, services: readonly Service[], signal: AbortSignal): Promise<unknown> {
  const service = services.find(({ kind }) => kind.name === job.name);
  if (!service) throw new InputError(`the worker does not do "${job.name}" jobs`);
  if (job.data?.version !== JOB_VERSION) {
    throw new InputError(`the worker reads jobs of version ${JOB_VERSION}, not ${job.data?.version}`);
  }
  return service.runner.run(received(service.kind.input, job.data.input, 'the job'), signal);
}
