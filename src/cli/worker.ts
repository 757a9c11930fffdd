import type { Command } from 'commander';
import type { EngineSpec } from '../arena/players/entrants.js';
import type { Service } from '../arena/queue/runner.js';
import { collectEngine } from './arena/engine-spec.js';
import { ENGINE_FILES, logOption } from './arena/match-files.js';
import { fileOption } from './common/file-flags.js';
import { print } from './common/output.js';
import { examples, UsageError } from './common/program.js';
import { parseDuration, wholeNumber } from './common/values.js';

interface WorkerFlags {
  readonly queue: string;
  readonly engine?: readonly EngineSpec[];
  readonly concurrency: number;
  readonly lease: number;
  readonly log?: string;
  readonly weights?: string;
}

const SHORTEST_LEASE_MS = 500;

export function registerWorker(program: Command): void {
  program
    .command('worker')
    .description('do the jobs of a Redis queue, until stopped')
    .requiredOption('--queue <url>', 'the queue, such as redis://127.0.0.1:6379')
    .addOption(
      fileOption(
        '--engine <command>',
        'an engine that matches may name, written as for match',
        ENGINE_FILES,
      ).argParser(collectEngine),
    )
    .option('--concurrency <n>', 'jobs at once', wholeNumber(1, 1024), 1)
    .option('--lease <time>', "how long a silent worker's job waits to be taken over", parseDuration, 15_000)
    .addOption(
      fileOption('--weights <file>', "for self-play that names no weights (default: the rule's own)", 'read'),
    )
    .addOption(logOption())
    .addHelpText(
      'after',
      examples(
        'tessera worker --queue redis://127.0.0.1:6379 --engine "name=new pbrain-tessera" --engine ./old',
      ),
    )
    .action(work);
}

async function work(flags: WorkerFlags): Promise<void> {
  if (flags.lease < SHORTEST_LEASE_MS) throw new UsageError(`--lease is at least ${SHORTEST_LEASE_MS}ms`);
  const { serveQueue } = await import('../arena/queue/worker.js');
  const { untilStopped } = await import('./arena/session.js');
  const services = await servicesFor(flags);
  try {
    const options = { concurrency: flags.concurrency, leaseMs: flags.lease, report: print };
    await untilStopped((signal) => serveQueue(flags.queue, services, { ...options, signal }));
  } finally {
    await Promise.all(services.map(({ runner }) => runner.close()));
  }
}

async function servicesFor({
  queue,
  engine = [],
  log,
  concurrency,
  weights,
}: WorkerFlags): Promise<Service[]> {
  if (engine.some(({ limits }) => Object.keys(limits).length > 0)) {
    throw new UsageError("an engine's limits are set by the match, not by a worker");
  }
  const { hostedPrograms } = await import('../arena/players/entrants.js');
  const { GAME_JOB } = await import('../arena/match/job.js');
  const { proofStepService } = await import('../arena/queue/proof-steps.js');
  const { trainingServices } = await import('../training/games/queue-runner.js');
  const { localGames } = await import('./arena/session.js');
  return [
    { kind: GAME_JOB, runner: localGames(hostedPrograms(engine), log) },
    proofStepService(),
    ...trainingServices(queue, concurrency, weights),
  ];
}
