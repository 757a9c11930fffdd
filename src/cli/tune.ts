import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { FREESTYLE } from '../game/rules.js';
import { MARGIN_NAMES, type MarginName, marginNamed, marginsFrom } from '../search/margins.js';
import { fileOption } from './common/file-flags.js';
import { addGameFlags, addJsonFlag, type GameFlags } from './common/flags.js';
import { grouped, print, printJson } from './common/output.js';
import { examples } from './common/program.js';
import { progressBar } from './common/progress.js';
import { wholeNumber } from './common/values.js';
import {
  addAllowanceFlags,
  addRunnerFlags,
  allowanceOf,
  MAX_SEED,
  type RunnerFlags,
  seedFor,
} from './training/flags.js';

interface TuneFlags extends GameFlags, RunnerFlags {
  readonly out: string;
  readonly weights?: string;
  readonly state?: string;
  readonly keep?: string;
  readonly games: number;
  readonly nodes: number;
  readonly gameTime?: number;
  readonly only?: readonly MarginName[];
  readonly seed?: number;
  readonly json?: boolean;
}

export function registerTune(program: Command): void {
  const command = program
    .command('tune')
    .description("fit the search's margins to some weights, by games")
    .addOption(
      fileOption('-o, --out <file>', 'the same weights, with the new margins', {
        access: 'write',
        isOwn: isEarlierResult,
      }).makeOptionMandatory(),
    )
    .addOption(fileOption('--weights <file>', "the weights to tune for (default: the rule's own)", 'read'))
    .addOption(
      fileOption('--state <file>', 'where the run keeps its place (default: beside --out)', 'extend'),
    )
    .addOption(fileOption('--keep <file>', 'add the games to this file, as data for train', 'extend'))
    .option('--games <n>', 'games to play in all', wholeNumber(2, 2 ** 24), 10_000)
    .option('--only <names>', 'tune just these margins', (text) =>
      text
        .trim()
        .split(/[\s,]+/)
        .map(marginNamed),
    )
    .option(
      '--seed <n>',
      "fixes the openings and the nudges (default: the state's, or a new one)",
      wholeNumber(0, MAX_SEED),
    );
  addAllowanceFlags(addGameFlags(command), '--nodes', 'the games');
  addJsonFlag(addRunnerFlags(command))
    .addHelpText('after', examples('tessera tune --weights new.tnn --game-time 1s --out tuned.tnn'))
    .action(tuneMargins);
}

function statePathOf({ state, out }: TuneFlags): string {
  return state ?? `${out}.json`;
}

/** A run that is stopped writes its weights so far, whose note is that of `--weights` and a line more. */
async function isEarlierResult(path: string, flags: TuneFlags): Promise<boolean> {
  if (!existsSync(statePathOf(flags))) return false;
  const { namedWeights } = await import('../training/named-weights.js');
  const { rule = FREESTYLE, weights } = flags;
  return namedWeights(rule, path).note.startsWith(`${namedWeights(rule, weights).note}\ntessera tune `);
}

async function tuneMargins(flags: TuneFlags): Promise<void> {
  const { rule = FREESTYLE, size = rule.size, out, games, only } = flags;
  const { tune } = await import('../training/tune.js');
  const { namedWeights } = await import('../training/named-weights.js');
  const { encodeWeights } = await import('../eval/weights.js');
  const { writeFileAtomically } = await import('../hosts/files.js');
  const { keepingGames } = await import('../training/games/kept-games.js');
  const { withGameRunner } = await import('./training/game-runner.js');
  const { seedOfRun } = await import('../training/run-state.js');

  const seed = seedFor(flags.seed, await seedOfRun(statePathOf(flags)));
  const weights = namedWeights(rule, flags.weights);
  const allowance = allowanceOf(flags.nodes, flags.gameTime);
  const plan = { weights, rule, size, allowance, games, only, seed, statePath: statePathOf(flags) };
  const tuned = await withGameRunner(flags, async (plain, signal) => {
    const runner = flags.keep === undefined ? plain : await keepingGames(plain, flags.keep, rule, size);
    const bar = progressBar('Games', games);
    return tune({ ...plan, runner, signal, onProgress: bar.update }).finally(bar.stop);
  });
  await writeFileAtomically(out, encodeWeights(tuned.weights));

  const [before, after] = [weights, tuned.weights].map(({ margins }) => marginsFrom(margins));
  if (flags.json) return printJson({ file: out, seed, games: tuned.games, margins: after });
  for (const name of MARGIN_NAMES.filter((each) => after[each] !== before[each]))
    print(`${name.padEnd(24)}${String(before[name]).padStart(5)} to ${after[name]}`);
  print(`Wrote ${out}, after ${grouped(tuned.games)} games from --seed ${seed}.`);
}
