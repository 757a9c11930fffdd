import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SprtBounds } from '../arena/statistics.js';
import { collectEngine, collectInfo, ENGINE_KEYS } from './arena/engine-spec.js';
import {
  ENGINE_FILES,
  INFO_FILES,
  logOption,
  SAVED_GAMES,
  STATE_KEPT,
  STATE_SHOWN,
} from './arena/match-files.js';
import type { MatchFlags } from './arena/match-flags.js';
import { fileOption } from './common/file-flags.js';
import { addGameFlags, addJsonFlag, addLimitFlags } from './common/flags.js';
import { examples } from './common/program.js';
import { parseDuration, wholeNumber } from './common/values.js';

export const MAX_OPENING_STONES = 40;

const ENGINE_HELP = `
An engine is a command, run without a shell. Settings for it alone go before the command, as key=value:
${ENGINE_KEYS}.
A key in capitals sets an environment variable. With no limit at all, a turn has 1 s.`;

export function registerMatch(program: Command): void {
  const command = program
    .command('match')
    .description('play games between engines, with Elo and SPRT')
    .addOption(
      fileOption('--engine <command>', 'an engine; give two or more', ENGINE_FILES).argParser(collectEngine),
    )
    .option('--games <n>', 'games for each pairing (default: 10, or 20000 with --sprt)', wholeNumber(1, 1e6))
    .option('--gauntlet', 'the first engine meets each other one (default: all meet all)')
    .option('--concurrency <n>', 'games at once (default: 1, or 64 with --queue)', wholeNumber(1, 4096));
  addLimitFlags(addGameFlags(command))
    .option(
      '--game-time <time>',
      "each side's time for the whole game; --time is for one turn",
      parseDuration,
    )
    .option('--increment <time>', "added to the game's time after each turn", parseDuration)
    .option('--tolerance <time>', 'how far a turn may overrun --time', parseDuration, 1000)
    .option('--memory <mb>', "the limit on each engine's memory that it is told", wholeNumber(1))
    .option('--strict-memory', 'an engine that goes over its memory loses the game (Linux only)')
    .addOption(
      fileOption(
        '--info <key=value>',
        'an INFO line for every engine; may be repeated',
        INFO_FILES,
      ).argParser(collectInfo),
    )
    .addOption(
      fileOption('--openings <file>', 'openings, each played from both sides; --seed shuffles them', 'read'),
    )
    .addOption(
      new Option('--random-opening <n>', 'start each pair of games from n random stones that leave it even')
        .argParser(wholeNumber(1, MAX_OPENING_STONES))
        .conflicts('openings'),
    )
    .option('--draw-after <n>', 'a game is drawn once this many stones are played', wholeNumber(1))
    .option('--excuse <name...>', 'leave out the games that this engine loses by time or a crash')
    .option('--sprt <elo0,elo1[,alpha,beta]>', 'stop once one of the two Elo gains is accepted', parseBounds)
    .addOption(
      fileOption(
        '--state <file>',
        'keep the match here as it goes, and resume it from here; alone, print its standing',
        STATE_SHOWN,
        STATE_KEPT,
      ),
    )
    .option('--allow-changes', "go on although an engine's weights, program or database have changed")
    .addOption(
      fileOption('--save <file>', 'write the games: as SGF, or by the name as .rif or .pos', SAVED_GAMES),
    )
    .addOption(logOption().conflicts('queue'))
    .option('--queue <url>', 'hand the games to the workers of a Redis queue');
  addJsonFlag(command)
    .addHelpText('after', ENGINE_HELP)
    .addHelpText(
      'after',
      examples(
        'tessera match --engine pbrain-tessera --engine ./pbrain-other --time 100ms --random-opening 4',
        'tessera match --engine "name=new info.weights=new.tnn pbrain-tessera" --engine "name=old pbrain-tessera" \\',
        '  --game-time 2s --openings openings/freestyle-15.txt --sprt 0,20 --state new.match',
        'tessera match --state new.match',
      ),
    )
    .action(async (flags: MatchFlags): Promise<void> => {
      const { playMatch, showMatch } = await import('./arena/play-match.js');
      await (flags.state && !flags.engine ? showMatch(flags.state, flags) : playMatch(flags));
    });
}

function parseBounds(text: string): SprtBounds {
  const numbers = text.split(',').map((part) => (part.trim() ? Number(part) : Number.NaN));
  const [elo0, elo1, alpha = 0.05, beta = alpha] = numbers;
  const areChances = [alpha, beta].every((chance) => chance > 0 && chance < 0.5);
  if (numbers.length > 4 || !numbers.every(Number.isFinite) || !(elo0 < elo1) || !areChances) {
    throw new InvalidArgumentError(
      'Give two Elo gains, the lower first, as in 0,20; then any chances of error.',
    );
  }
  return { elo0, elo1, alpha, beta };
}
