import { Piscina } from 'piscina';
import { z } from 'zod';
import type { JobKind, JobRunner } from '../arena/queue/runner.js';
import { readWeights } from '../hosts/assets.js';
import { packagePath } from '../hosts/paths.js';
import { PLAYED_GAME, type PlayedGame, SETTINGS } from './data-file.js';

/** In place of a weights file: the rule of thumb that needs no training. */
export const STARTER = 'starter';

const ORDER = z.object({ settings: SETTINGS, number: z.int().min(0) });
export type SelfPlayOrder = z.infer<typeof ORDER>;

/** An order names no file: whoever plays the game chooses the weights. */
export const SELF_PLAY_JOB: JobKind<SelfPlayOrder, PlayedGame> = {
  name: 'selfplay',
  input: ORDER,
  output: PLAYED_GAME,
};

export function localSelfPlay(threads: number, weightsFile?: string): JobRunner<SelfPlayOrder, PlayedGame> {
  // An error loses its kind on the way from a thread, so a bad file is refused here.
  if (weightsFile !== undefined && weightsFile !== STARTER) readWeights(weightsFile);
  const pool = new Piscina({
    filename: packagePath('dist', 'self-play-worker.cjs'),
    minThreads: 0,
    maxThreads: threads,
    idleTimeout: 60_000,
    execArgv: [],
  });
  return {
    run: (order, signal) => pool.run({ order, weightsFile }, { signal }),
    close: () => pool.destroy(),
  };
}
