import { availableParallelism } from 'node:os';
import { QUEUED_JOBS } from '../../arena/queue/client.js';
import type { GameRunner } from '../../training/games/game-runner.js';
import { LocalGameRunner } from '../../training/games/local-runner.js';
import { QueueGameRunner } from '../../training/games/queue-runner.js';
import { noteIfUnserved, untilStopped } from '../arena/session.js';
import type { RunnerFlags } from './flags.js';

async function open({ queue, threads }: RunnerFlags): Promise<GameRunner> {
  if (!queue) return new LocalGameRunner(threads ?? availableParallelism());
  const runner = await QueueGameRunner.connect(queue, threads ?? QUEUED_JOBS);
  noteIfUnserved(await runner.workerCount());
  return runner;
}

/** Runs `work` with the runner that the flags name, until it ends or the command is told to stop. */
export async function withGameRunner<Result>(
  flags: RunnerFlags,
  work: (runner: GameRunner, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const runner = await open(flags);
  return untilStopped((signal) => work(runner, signal)).finally(() => runner.close());
}
