import { stepJob } from '../solving/long-proof/step-job.js';
import { solveJob } from '../solving/solve.js';
import { winsJob } from '../solving/winning-turns.js';
import { strategyJob } from '../strategy/strategy-job.js';
import { prepareJob, searchJob } from './search-job.js';

/** The work that a thread can do. Input, progress and output are plain data. `Engine.run` starts one. */
export const JOBS = {
  prepare: prepareJob,
  search: searchJob,
  solve: solveJob,
  step: stepJob,
  strategy: strategyJob,
  wins: winsJob,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Kind extends JobName> = Parameters<(typeof JOBS)[Kind]>[0];
export type JobOutput<Kind extends JobName> = Awaited<ReturnType<(typeof JOBS)[Kind]>>;
export type JobProgress<Kind extends JobName> = Parameters<Parameters<(typeof JOBS)[Kind]>[1]['report']>[0];
