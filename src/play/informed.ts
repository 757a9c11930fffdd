import { PATIENCE_MS } from '../engine/limits.js';
import { now } from '../engine/time.js';
import type { AnalyseOptions, Patience } from '../engine/types.js';

/** Enough for the several searches of an opening's step to tell a clear lead, in a few hundredths of a second. */
const LEAST_NODES = 10_000;

/**
 * Makes a decision within its limits. If they left it no score to go by, it is made once more with a small
 * number of nodes, since a wrong side or offer can lose the game before it begins.
 */
export async function informed<Options extends AnalyseOptions & Patience, Result>(
  options: Options,
  decide: (limits: Options) => Promise<Result>,
  isInformed: (result: Result) => boolean,
): Promise<Result> {
  const startedAt = now();
  const first = await decide(options);
  const { patienceMs = now() - startedAt + PATIENCE_MS } = options;
  const timeMs = startedAt + patienceMs - now();
  const signal = options.outlastsStop ? undefined : options.signal;
  if (isInformed(first) || signal?.aborted || timeMs <= 0) return first;
  return decide({ ...options, timeMs, nodes: LEAST_NODES, signal });
}
