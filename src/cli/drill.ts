import type { Command } from 'commander';
import { fileOption } from './common/file-flags.js';
import { addJsonFlag, addLimitFlags, addPositionFlags, positionArgument } from './common/flags.js';
import { addWeightsFlag } from './common/jobs.js';
import { examples } from './common/program.js';
import { oneOf, wholeNumber } from './common/values.js';
import { DEFAULT_GAMES, DEFAULT_PROGRESS, type DrillFlags, onlyLists } from './drill/flags.js';

export function registerDrill(program: Command): void {
  const progress = fileOption('--progress <file>', 'where the tries are kept', {
    access: 'extend',
    pathsIn: (path: string, flags: DrillFlags) => (onlyLists(flags) ? [] : [path]),
  });
  const command = program
    .command('drill')
    .description('practise the positions where a player went wrong; with no game, those that are due again')
    .addArgument(positionArgument('[file...]', 'games: files, moves or a link'))
    .addOption(fileOption('--db <file>', 'take the games from this database', 'read'))
    .option('--limit <n>', `how many of its latest games (default: ${DEFAULT_GAMES})`, wholeNumber(1))
    .option('--player <name>', "only this player's mistakes")
    .option(
      '--side <side>',
      "only this side's: first, second, black or white",
      oneOf('first', 'second', 'black', 'white'),
    )
    .option('--all', 'also set the positions that were tried before and are not due')
    .option('--list', 'only print the puzzles, with their answers')
    .addOption(progress.default(DEFAULT_PROGRESS));
  addJsonFlag(addWeightsFlag(addLimitFlags(addPositionFlags(command))))
    .addHelpText(
      'after',
      examples(
        'tessera drill game.psq --side white',
        'tessera drill --db games.tdb --player alpha',
        'tessera drill',
      ),
    )
    .action(async (words: string[], flags: DrillFlags) => {
      const { drill } = await import('./drill/drill.js');
      await drill(words, flags);
    });
}
