import type { Command } from 'commander';
import { FREESTYLE } from '../game/rules.js';
import { fileArgument, fileOption } from './common/file-flags.js';
import { addGameFlags, addJsonFlag, type GameFlags } from './common/flags.js';
import { grouped, print, printJson } from './common/output.js';
import { examples } from './common/program.js';
import { progressBar } from './common/progress.js';
import { wholeNumber } from './common/values.js';
import {
  addRunnerFlags,
  addSelfPlayEffortFlags,
  MAX_SEED,
  type RunnerFlags,
  type SelfPlayEffortFlags,
  seedFor,
} from './training/flags.js';

interface SelfPlayFlags extends GameFlags, RunnerFlags, SelfPlayEffortFlags {
  readonly games: number;
  readonly seed?: number;
  readonly weights?: string;
  readonly allowChanges?: boolean;
  readonly json?: boolean;
}

export function registerSelfPlay(program: Command): void {
  const command = program
    .command('selfplay')
    .description('play games against itself, as data for train')
    .addArgument(fileArgument('<file>', 'the data file; one that exists is resumed', 'extend'));
  addSelfPlayEffortFlags(addGameFlags(command))
    .option('--games <n>', 'games that the file should hold', wholeNumber(1, 2 ** 30), 1000)
    .option(
      '--seed <n>',
      "fixes the games (default: the file's, and a new file draws its own)",
      wholeNumber(0, MAX_SEED),
    )
    .addOption(
      fileOption(
        '--weights <file>',
        'play with these weights, or with "starter" (default: the rule\'s own)',
        'read',
      ),
    )
    .option('--allow-changes', 'add to a file that other weights began');
  addJsonFlag(addRunnerFlags(command))
    .addHelpText('after', examples('tessera selfplay renju.tsp --rule renju --games 5000'))
    .action(selfPlay);
}

async function selfPlay(path: string, flags: SelfPlayFlags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, games, nodes, branchNodes, allowChanges } = flags;
  const { collectGames } = await import('../training/collect.js');
  const { namedWeights } = await import('../training/named-weights.js');
  const { withGameRunner } = await import('./training/game-runner.js');
  const { seedOfData } = await import('../training/data-file.js');

  const seed = seedFor(flags.seed, seedOfData(path));
  const chosen = flags.queue && !flags.weights ? undefined : namedWeights(rule, flags.weights);
  const tally = await withGameRunner(flags, async (runner, signal) => {
    const weights = chosen && (await runner.offer(chosen));
    const settings = { rule: rule.name, size, nodes, branchNodes, seed, weights };
    const bar = progressBar('Games', games);
    const onProgress = (done: { games: number }): void => bar.update(done.games);
    return collectGames({ path, settings, games, runner, allowChanges, signal, onProgress }).finally(
      bar.stop,
    );
  });
  if (flags.json) printJson({ file: path, seed, ...tally });
  else
    print(
      `${path} holds ${grouped(tally.games)} games, with ${grouped(tally.positions)} positions, from --seed ${seed}.`,
    );
}
