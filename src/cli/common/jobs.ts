/** The library's jobs, under a command's flags. */

import type { Command } from 'commander';
import { InputError, OptionError } from '../../game/errors.js';
import type { Done, Host, Job, RunnerOptions } from '../../library/job-runner.js';
import type { JobOptions } from '../../library/options.js';
import type { PositionInput } from '../../library/positions.js';
import { fileOption } from './file-flags.js';
import { type LimitFlags, limitsOf } from './flags.js';
import { untilInterrupted } from './interrupt.js';

export interface JobFlags extends LimitFlags {
  readonly weights?: string;
  readonly book?: boolean;
}

/** Runs a job within the command's limits, until Ctrl-C. */
export type RunJob = <Options, Progress, Result>(
  job: Job<Options, Progress, Result>,
  position: PositionInput,
  options: Options & JobOptions<Progress>,
) => Promise<Done<Result>>;

/** Every other option has its flag's name. */
const FLAG_NAMES: Readonly<Record<string, string>> = { standing: 'score', timeMs: 'time' };

export function addWeightsFlag(command: Command): Command {
  return command.addOption(
    fileOption('--weights <file>', "a weights file, in place of the rule's own", 'read'),
  );
}

export async function withJobs<T>(
  flags: JobFlags,
  options: RunnerOptions,
  work: (run: RunJob, interrupt: AbortSignal) => Promise<T>,
): Promise<T> {
  const { threads, hash, weights, book } = flags;
  const [{ JobRunner }, host] = await Promise.all([import('../../library/job-runner.js'), hostFor(flags)]);
  const runner = new JobRunner(host, { threads, hash, weights, book }, options);
  try {
    return await untilInterrupted((signal) => {
      const run: RunJob = (job, position, own) =>
        runner.run(job, position, { ...limitsOf(flags), signal, ...own }).catch(inTermsOfFlags);
      return work(run, signal);
    });
  } finally {
    await runner.close();
  }
}

async function hostFor({ db }: LimitFlags): Promise<Host> {
  const { nodeHost } = await import('../../hosts/node-host.js');
  if (db === undefined) return nodeHost;
  const { engineWithDatabase } = await import('../db/engine.js');
  return { ...nodeHost, createEngine: () => engineWithDatabase(db, {}) };
}

function inTermsOfFlags(error: unknown): never {
  if (!(error instanceof OptionError)) throw error;
  throw new InputError(`--${FLAG_NAMES[error.option] ?? error.option}: ${error.reason}`);
}
