import { join } from 'node:path';
import type { Command } from 'commander';
import { parseSize } from '../game/notation.js';
import { FREESTYLE } from '../game/rules.js';
import type { Size } from '../game/types.js';
import type { Generation } from '../training/evolve.js';
import { BEST_FILE, STATE_FILE } from '../training/run-folder.js';
import { type FileUse, fileArgument, fileOption } from './common/file-flags.js';
import { addGameFlags, addJsonFlag, type GameFlags } from './common/flags.js';
import { grouped, print, printJson } from './common/output.js';
import { examples } from './common/program.js';
import { clearStatus, showStatus } from './common/progress.js';
import { wholeNumber } from './common/values.js';
import {
  addAllowanceFlags,
  addFitFlags,
  addRunnerFlags,
  addSelfPlayEffortFlags,
  allowanceOf,
  type FitFlags,
  fitChoicesOf,
  type RunnerFlags,
  type SelfPlayEffortFlags,
  seedFor,
} from './training/flags.js';

interface EvolveFlags extends GameFlags, RunnerFlags, FitFlags, SelfPlayEffortFlags {
  readonly from?: string;
  readonly generations: number;
  readonly games: number;
  readonly mixSize?: Size;
  readonly seed?: number;
  readonly window: number;
  readonly data?: readonly string[];
  readonly tuneGames: number;
  readonly trialGames: number;
  readonly trialNodes: number;
  readonly gameTime?: number;
  readonly json?: boolean;
}

/** Each stands for thousands of seeds of games. */
const MAX_FOLDER_SEED = 300;

/** The claim on its champion keeps the whole folder to one process. */
const RUN_FOLDER: FileUse = {
  access: 'write',
  makesFolder: true,
  pathsIn: (folder: string) => [join(folder, BEST_FILE)],
  isOwn: async (best) => (await import('../training/own-champion.js')).isOwnChampion(best),
};

export function registerEvolve(program: Command): void {
  const command = program
    .command('evolve')
    .description('improve weights by generations: play, train, test, and keep the winner')
    .addArgument(
      fileArgument(
        '<folder>',
        'for the games, the weights and the state; one that exists is resumed',
        RUN_FOLDER,
      ),
    )
    .addOption(
      fileOption(
        '--from <file>',
        'the first champion, or "starter" (default: the rule\'s own weights)',
        'read',
      ),
    )
    .option('--generations <n>', 'generations that the folder should hold', wholeNumber(1, 999), 5)
    .option('--games <n>', 'games of self-play in each', wholeNumber(1, 2 ** 30), 50_000)
    .option('--mix-size <size>', 'play a third of those games on this board', (text) => parseSize(text))
    .option('--window <n>', 'how many of the latest generations the learner draws on', wholeNumber(1), 6)
    .addOption(
      fileOption('--data <files...>', 'earlier self-play to learn from too, the newest last', 'read'),
    )
    .option('--tune-games <n>', "games to tune each candidate's margins", wholeNumber(0, 2 ** 24), 0)
    .option('--trial-games <n>', 'the most games for its SPRT against the champion', wholeNumber(2), 4000)
    .option(
      '--seed <n>',
      "fixes the games (default: the folder's, or a new one)",
      wholeNumber(0, MAX_FOLDER_SEED),
    );
  addAllowanceFlags(addSelfPlayEffortFlags(addGameFlags(command)), '--trial-nodes', 'tuning and trials');
  addJsonFlag(addRunnerFlags(addFitFlags(command)))
    .addHelpText('after', examples('tessera evolve renju-run --rule renju --generations 3'))
    .action(runGenerations);
}

function signed(elo: number): string {
  return `${elo < 0 ? '' : '+'}${Math.round(elo)}`;
}

function printGeneration({
  generation,
  positions,
  games,
  elo,
  eloError,
  totalElo,
  isKept,
}: Generation): void {
  const gain = `${signed(elo)} ± ${Math.round(eloError)} Elo in ${grouped(games)} games`;
  const curve = `${signed(totalElo)} in all, after ${grouped(positions)} positions`;
  clearStatus();
  print(`Generation ${generation}: ${gain}, ${isKept ? 'kept' : 'not kept'}; ${curve}.`);
}

async function runGenerations(folder: string, flags: EvolveFlags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, data = [] } = flags;
  const { evolve } = await import('../training/evolve.js');
  const { namedWeights } = await import('../training/named-weights.js');
  const { withGameRunner } = await import('./training/game-runner.js');
  const { seedOfRun } = await import('../training/run-state.js');

  const seed = seedFor(flags.seed, await seedOfRun(join(folder, STATE_FILE)), MAX_FOLDER_SEED);
  const start = namedWeights(rule, flags.from);
  const allowance = allowanceOf(flags.trialNodes, flags.gameTime);
  const plan = {
    ...flags,
    folder,
    rule,
    size,
    data,
    start,
    startName: flags.from,
    allowance,
    fit: fitChoicesOf(flags, seed),
  };
  const generations = await withGameRunner(flags, (runner, signal) =>
    evolve({
      ...plan,
      runner,
      signal,
      onProgress: (stage, done, total) => showStatus(`${stage}: ${grouped(done)} of ${grouped(total)}`),
      onGeneration: flags.json ? undefined : printGeneration,
    }),
  ).finally(clearStatus);
  const file = join(folder, BEST_FILE);
  if (flags.json) printJson({ file, seed, generations });
  else
    print(
      `${file} is the champion after ${generations.length} of ${flags.generations} generations, from --seed ${seed}.`,
    );
}
