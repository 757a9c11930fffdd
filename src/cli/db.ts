import { type Command, InvalidArgumentError } from 'commander';
import type { GameFilter } from '../database/game-filter.js';
import { fileArgument, fileOption } from './common/file-flags.js';
import {
  addGameFlags,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  POSITION_HELP,
  positionArgument,
} from './common/flags.js';
import { examples } from './common/program.js';
import { oneOf, parseDuration, wholeNumber } from './common/values.js';
import type {
  DbFlags,
  DeepenFlags,
  ExportFlags,
  FilterFlags,
  NoteFlags,
  QueryFlags,
  RemoveFlags,
} from './db/flags.js';

const EXAMPLES = {
  import: 'tessera db import games.rif old-games/ rapfi.db --db my.tdb',
  games: 'tessera db games --db my.tdb --opening kagetsu --player lee --result won',
  query: 'tessera db query h8h9i9 --db my.tdb --rule renju --player lee --side first',
  deepen: 'tessera db deepen kagetsu --db my.tdb --rule renju+soosyrv-8 --time 20s --for 8h',
  export: 'tessera db export --db my.tdb --to rapfi --out rapfi.db',
  imports: 'tessera db imports --db my.tdb',
  remove: 'tessera db remove --db my.tdb --import 3',
  note: 'tessera db note h8h9i9 --db my.tdb --comment "Avoid this against strong defenders"',
};

export function registerDb(program: Command): void {
  const db = program
    .command('db')
    .description('keep games and analysis in a database, and explore openings')
    .addHelpText('after', examples(...Object.values(EXAMPLES)));
  const subcommand = (name: keyof typeof EXAMPLES, description: string): Command =>
    addJsonFlag(db.command(name))
      .description(description)
      .addOption(fileOption('--db <file>', 'the database', 'share').makeOptionMandatory())
      .addHelpText('after', examples(EXAMPLES[name]));

  addGameFlags(
    subcommand('import', 'add games, libraries and analysis; the database is made if it is missing'),
  )
    .option('--encoding <name>', "the files' code page, such as gbk (default: guessed)")
    .addArgument(
      fileArgument(
        '<file...>',
        "files in any format, folders, ZIPs, Rapfi's .db, books, other databases, or -",
        'read',
      ),
    )
    .action(async (paths: string[], flags: DbFlags) =>
      (await import('./db/import.js')).runImport(paths, flags),
    );

  addFilterFlags(subcommand('games', 'list the games that fit, the latest first'))
    .option('--limit <n>', 'how many to list (default: 100)', wholeNumber(0))
    .action(async (words: string[], flags: FilterFlags) =>
      (await import('./db/games.js')).runGames(words, flags),
    );

  addRepertoireFlags(
    subcommand('query', 'each next move of a position, with its games, results and kept value'),
  )
    .addArgument(positionArgument())
    .action(async (words: string[], flags: QueryFlags) =>
      (await import('./db/query.js')).runQuery(words, flags),
    );

  addLimitFlags(addPositionFlags(subcommand('deepen', 'analyse an opening ever further, until Ctrl-C')))
    .addArgument(positionArgument())
    .option('--lines <n>', 'moves to follow from each position', wholeNumber(2, 50), 3)
    .option('--positions <n>', 'stop after this many; the limits are for each (default: 5s)', wholeNumber(1))
    .option('--for <time>', 'stop after this long, such as 8h', parseDuration)
    .action(async (words: string[], flags: DeepenFlags) =>
      (await import('./db/deepen.js')).runDeepen(words, flags),
    );

  addFilterFlags(subcommand('export', 'write the database, or a part of it, for another program'))
    .requiredOption('--to <format>', 'rapfi, renlib or sgf', oneOf('rapfi', 'renlib', 'sgf'))
    .addOption(fileOption('--out <file>', 'the file to write', 'write').makeOptionMandatory())
    .action(async (words: string[], flags: ExportFlags) =>
      (await import('./db/export.js')).runExport(words, flags),
    );

  subcommand('imports', 'list the imports, each of which can be undone').action(async (flags: DbFlags) =>
    (await import('./db/upkeep.js')).runImports(flags),
  );

  addFilterFlags(subcommand('remove', 'undo an import, or remove the games that fit'))
    .option('--import <n>', 'the import to undo, as db imports numbers it', wholeNumber(1))
    .action(async (words: string[], flags: RemoveFlags) =>
      (await import('./db/upkeep.js')).runRemove(words, flags),
    );

  addPositionFlags(subcommand('note', 'write your own note on a position'))
    .addArgument(positionArgument())
    .requiredOption('--comment <text>', 'it replaces your earlier note; an empty one clears it')
    .action(async (words: string[], flags: NoteFlags) =>
      (await import('./db/upkeep.js')).runNote(words, flags),
    );
}

function addRepertoireFlags(command: Command): Command {
  return addPositionFlags(command)
    .option('--player <words>', "words of a player's name")
    .option('--side <side>', 'first or second: the side that the player had', oneOf('first', 'second'))
    .option('--event <words>', "words of the event's name")
    .option('--since <date>', 'games of this year, month or day and later, such as 2024-03', parseDate)
    .option('--until <date>', 'games of this year, month or day and earlier', parseDate);
}

function addFilterFlags(command: Command): Command {
  return addRepertoireFlags(command)
    .addArgument(positionArgument('[position...]', `only what reached this position: ${POSITION_HELP}`))
    .option('--opening <name>', 'one of the 26 openings, such as kagetsu')
    .option(
      '--result <result>',
      "black, white, first, second or draw; or the player's won or lost",
      parseResult,
    );
}

/** Scores are written as in a table of results, the first side's first. */
function parseResult(text: string): GameFilter['result'] {
  const scores: Record<string, string> = { '1-0': 'first', '0-1': 'second', '1/2-1/2': 'draw' };
  return oneOf('black', 'white', 'first', 'second', 'draw', 'won', 'lost')(scores[text.trim()] ?? text);
}

function parseDate(text: string): string {
  if (/^\d{4}([-./]\d\d?){0,2}$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('Write a year, a month or a day, such as 2024, 2024-03 or 2024-03-31.');
}
