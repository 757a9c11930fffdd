import { solveJob } from '../solve.js';
import { searchJob } from './search-job.js';

/** The work that a thread can do. Input, progress and output are plain data. `Engine.run` starts one. */
export const JOBS = {
  search: searchJob,
  solve: solveJob,
};

export type JobKind = keyof typeof JOBS;
export type JobInput<Kind extends JobKind> = Parameters<(typeof JOBS)[Kind]>[0];
export type JobOutput<Kind extends JobKind> = Awaited<ReturnType<(typeof JOBS)[Kind]>>;
export type JobProgress<Kind extends JobKind> = Parameters<Parameters<(typeof JOBS)[Kind]>[1]['report']>[0];
