/** What the commands that run engines for a long time have in common. */

import { LocalGames } from '../../arena/match/local-games.js';
import type { Program } from '../../arena/players/settings.js';
import { QueueRunner } from '../../arena/queue/client.js';
import type { JobKind, JobRunner } from '../../arena/queue/runner.js';
import { untilInterrupted } from '../common/interrupt.js';
import { note } from '../common/output.js';
import { logTo } from './engine-log.js';

const ENDING_SIGNALS = ['SIGTERM', 'SIGHUP'] as const;

/** Engines run in process groups of their own, so every way of being told to stop must end them too. */
export async function untilStopped<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  for (const name of ENDING_SIGNALS) process.once(name, end);
  try {
    return await untilInterrupted((interrupted) => work(AbortSignal.any([interrupted, ended.signal])));
  } finally {
    for (const name of ENDING_SIGNALS) process.off(name, end);
  }
}

/** Says so when nobody serves the queue, because the wait would look like a hang. */
export function noteIfUnserved(workers: number): void {
  if (workers === 0)
    process.stderr.write('No worker serves the queue yet. Waiting for a "tessera worker".\n');
}

export async function queueRunner<Input, Output>(
  url: string,
  kind: JobKind<Input, Output>,
): Promise<JobRunner<Input, Output>> {
  const runner = await QueueRunner.connect(url, kind);
  noteIfUnserved(await runner.workerCount());
  return runner;
}

export function localGames(programs: ReadonlyMap<string, Program>, logPath?: string): LocalGames {
  return new LocalGames(programs, { note, log: logPath === undefined ? undefined : logTo(logPath) });
}
