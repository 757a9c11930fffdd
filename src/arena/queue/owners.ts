/**
 * Each job names its client, whose connection bears the same name. A client never reconnects, so a job is
 * abandoned as soon as that name has left the server's list.
 */

import { randomUUID } from 'node:crypto';
import type { Job, Queue, QueueBase } from 'bullmq';

export function newClientName(): string {
  return `tessera-client-${randomUUID()}`;
}

/** A job that names no client, or a server that hides its list, gives no proof. */
export async function abandoned(jobs: readonly Job[], queue: QueueBase): Promise<Job[]> {
  const connections = await (await queue.client).clientList().catch(() => undefined);
  return jobs.filter(({ data }) => data?.client && connections?.includes(` name=${data.client} `) === false);
}

/** Removes the jobs and results of clients that were killed. One that a worker holds is left for the next sweep. */
export async function sweep(queue: Queue): Promise<void> {
  const jobs = await queue.getJobs(['waiting', 'completed', 'failed']);
  for (const { id } of await abandoned(jobs.filter(Boolean), queue)) if (id) await queue.remove(id);
}
