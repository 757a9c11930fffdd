import type { Engine } from '../../engine/engine.js';
import type { Limits } from '../../engine/types.js';
import type { LimitFlags } from './flags.js';
import { untilInterrupted } from './interrupt.js';

/** Lends `work` an engine set up by the flags, and a signal that Ctrl-C aborts. */
export async function withEngine<T>(
  { threads, hash, db }: LimitFlags,
  work: (engine: Engine, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const [{ Engine }, { nodeThreads }] = await Promise.all([
    import('../../engine/engine.js'),
    import('../../hosts/node-threads.js'),
  ]);
  const engine =
    db === undefined
      ? new Engine(nodeThreads, { threads, hash })
      : (await import('../db/engine.js')).engineWithDatabase(db, { threads, hash });
  try {
    return await untilInterrupted((signal) => work(engine, signal));
  } finally {
    await engine.close();
  }
}

export function limitsOf({ time, depth, nodes, seed }: LimitFlags): Limits {
  return { timeMs: time, depth, nodes, seed };
}
