import type { Command } from 'commander';
import { realPathOf } from '../hosts/real-paths.js';
import { DEFAULT_LEVEL, MAX_LEVEL } from '../play/levels.js';
import { fileOption } from './common/file-flags.js';
import { addDatabaseFlag, addLimitFlags, addPositionFlags, positionArgument } from './common/flags.js';
import { addWeightsFlag } from './common/jobs.js';
import { examples } from './common/program.js';
import { oneOf, parseCounts, parseDuration, wholeNumber } from './common/values.js';
import type { PlayFlags } from './play/start.js';

export function registerPlay(program: Command): void {
  const command = program
    .command('play')
    .description('a game in the terminal, against the engine or another person (default rule: gomoku)')
    .addArgument(positionArgument('[position...]', 'where to start: moves such as h8i9j10, or a file'))
    .option(
      '--side <side>',
      'first, second, black or white (in a swap opening, first opens); both for two people; none to watch (default: by lot)',
      oneOf('first', 'second', 'black', 'white', 'both', 'none'),
    )
    .option(
      '--level <n>',
      `from 1, for a beginner, to ${MAX_LEVEL}, full strength (default: ${DEFAULT_LEVEL})`,
      wholeNumber(1, MAX_LEVEL),
    )
    .option('--turn-time <time>', 'limit for each turn, such as 30s', parseDuration)
    .option('--game-time <time>', "limit for all of a player's turns, such as 10m", parseDuration)
    .option('--increment <time>', 'added to the game clock after each turn', parseDuration)
    .option('--score <a,b>', "under +points, the totals so far: yours, then your opponent's", parseCounts)
    .addOption(
      fileOption('--save <file>', 'save the game to this new file after every move', {
        access: 'write',
        isOwn: isResumedGame,
      }),
    )
    .addOption(fileOption('--resume <file>', 'go on with a saved game', 'read'))
    .option('--coach', 'before a blunder stands, say why and offer to take it back')
    .option('--no-book', 'the engine plays without its opening book');
  addDatabaseFlag(addWeightsFlag(addLimitFlags(addPositionFlags(command))))
    .addHelpText(
      'after',
      examples(
        'tessera play --level 1',
        'tessera play --rule pente --coords go --side white --game-time 10m --increment 5s',
        'tessera play --rule ninuki+points --side both --save match.json',
      ),
    )
    .action(async (words: string[], flags: PlayFlags) => {
      const { play } = await import('./play/session.js');
      await play(words, flags);
    });
}

async function isResumedGame(path: string, flags: PlayFlags, words: readonly string[]): Promise<boolean> {
  const resumed = (await import('./play/start.js')).savedGameIn(words, flags);
  return resumed !== undefined && realPathOf(resumed) === realPathOf(path);
}
