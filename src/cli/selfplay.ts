import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { FREESTYLE } from '../game/rules.js';
import type { Rule, Size } from '../game/types.js';
import { addGameFlags, addJsonFlag } from './common/flags.js';
import { grouped, print, printJson } from './common/output.js';
import { examples, UsageError } from './common/program.js';
import { progressBar } from './common/progress.js';
import { wholeNumber } from './common/values.js';

interface SelfPlayFlags {
  readonly rule?: Rule;
  readonly size?: Size;
  readonly games: number;
  readonly nodes: number;
  readonly seed: number;
  readonly weights?: string;
  readonly threads?: number;
  readonly queue?: string;
  readonly json?: boolean;
}

export function registerSelfPlay(program: Command): void {
  const command = program
    .command('selfplay')
    .description('play games against itself, as data for train')
    .argument('<file>', 'the data file; one that exists is resumed');
  addGameFlags(command)
    .option('--games <n>', 'games that the file should hold', wholeNumber(1, 2 ** 30), 1000)
    .option('--nodes <n>', 'nodes for each turn', wholeNumber(100), 4000)
    .option('--seed <n>', 'fixes the games; give each file its own', wholeNumber(0, 2 ** 20), 1)
    .option('--weights <file>', 'play with these weights, or with "starter" (default: the rule\'s own)')
    .option('--threads <n>', 'games at once (default: one for each core)', wholeNumber(1, 1024))
    .option('--queue <url>', 'hand the games to the workers of a Redis queue');
  addJsonFlag(command)
    .addHelpText('after', examples('tessera selfplay renju.tsp --rule renju --games 5000'))
    .action(selfPlay);
}

async function selfPlay(path: string, flags: SelfPlayFlags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, games, nodes, seed, weights, queue } = flags;
  if (queue && weights) throw new UsageError('with --queue, give --weights to each worker');
  const { collectGames } = await import('../training/collect.js');
  const { localSelfPlay, SELF_PLAY_JOB } = await import('../training/self-play-job.js');
  const { QUEUED_JOBS, QueueRunner } = await import('../arena/queue/client.js');
  const { untilStopped } = await import('./arena/session.js');

  const threads = flags.threads ?? (queue ? QUEUED_JOBS : availableParallelism());
  const runner = queue ? await QueueRunner.connect(queue, SELF_PLAY_JOB) : localSelfPlay(threads, weights);
  const bar = progressBar('Games', games);
  const tally = await untilStopped((signal) =>
    collectGames({
      path,
      settings: { rule: rule.name, size, nodes, seed },
      games,
      runner,
      // A second game waits for each local thread, so that none stands idle.
      concurrency: queue ? threads : 2 * threads,
      signal,
      onProgress: (done) => bar.update(done.games),
    }),
  ).finally(() => {
    bar.stop();
    return runner.close();
  });
  if (flags.json) printJson({ file: path, ...tally });
  else print(`${path} holds ${grouped(tally.games)} games, with ${grouped(tally.positions)} positions.`);
}
