import { DatabaseEngine } from '../../database/database-engine.js';
import { type DeepenProgress, deepen } from '../../database/deepen.js';
import { withSomeLimit } from '../../engine/limits.js';
import { Deadline } from '../../engine/time.js';
import { formatMoves } from '../../game/notation.js';
import { nodeThreads } from '../../hosts/node-threads.js';
import { DEFAULT_STUDY_MS } from '../../play/study.js';
import { limitsOf } from '../common/flags.js';
import { untilInterrupted } from '../common/interrupt.js';
import { counted, print } from '../common/output.js';
import { readPosition } from '../common/position.js';
import { clearStatus, showStatus } from '../common/progress.js';
import type { DeepenFlags } from './flags.js';
import { open } from './open.js';
import { printExploration } from './query.js';

/** A night's work should outlast another command's long removal. */
const PATIENCE_MS = 300_000;

export async function runDeepen(words: readonly string[], flags: DeepenFlags): Promise<void> {
  const { lines, positions, threads, hash, coords } = flags;
  const position = await readPosition(words, flags);
  const database = open(flags.db, { create: true, patienceMs: PATIENCE_MS });
  const { game } = position;
  const onProgress = ({ searched, latest }: DeepenProgress): void =>
    showStatus(
      `${counted(searched, 'position')} kept; the last: ${formatMoves(latest.moves, game.size, coords)}`,
    );
  const options = {
    ...withSomeLimit(limitsOf(flags), { timeMs: DEFAULT_STUDY_MS }),
    lines,
    positions,
    onProgress,
  };

  const engine = new DatabaseEngine(database, nodeThreads, { threads, hash });
  const searched = await untilInterrupted((interrupt) => {
    const deadline = new Deadline(flags.for, interrupt);
    return deepen(engine, game, { ...options, signal: deadline.signal }).finally(() => deadline.release());
  }).finally(() => {
    clearStatus();
    return engine.close();
  });
  printExploration(database, position, flags, { searched });
  if (!flags.json)
    print('', `Searched and kept ${counted(searched, 'position')}; the same command goes on from here`);
}
