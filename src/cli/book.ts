import type { Command } from 'commander';
import type { BookFlags, BuildFlags, OpeningsFlags } from './arena/book-flags.js';
import { fileOption } from './common/file-flags.js';
import {
  addGameFlags,
  addJsonFlag,
  addLimitFlags,
  addPositionFlags,
  addSeedFlag,
  positionArgument,
} from './common/flags.js';
import { examples } from './common/program.js';
import { wholeNumber } from './common/values.js';
import { MAX_OPENING_STONES } from './match.js';

const OWN_BOOK_HELP = "a book (default: the package's for the rule and size)";
const AVOID_HELP = 'keep out the openings of these files, in any orientation';

const EXAMPLES = {
  list: 'tessera book list --rule renju',
  query: 'tessera book query h8h9 --rule renju',
  build: 'tessera book build --file my.book --rule renju --positions 20 --time 2s',
  openings: 'tessera book openings --rule pente --stones 4,5,6 --count 20 --out pente.txt',
};

export function registerBook(program: Command): void {
  const book = program
    .command('book')
    .description('build, list and query opening books, and make balanced openings')
    .addHelpText('after', examples(...Object.values(EXAMPLES)));
  const subcommand = (name: keyof typeof EXAMPLES, description: string): Command =>
    book.command(name).description(description).addHelpText('after', examples(EXAMPLES[name]));

  addJsonFlag(addGameFlags(subcommand('list', 'every position of a book, with its turns')))
    .addOption(fileOption('--file <file>', OWN_BOOK_HELP, 'read'))
    .action(async (flags: BookFlags) => (await import('./arena/read-book.js')).listBook(flags));

  addJsonFlag(addPositionFlags(subcommand('query', "a book's turns for one position")))
    .addArgument(positionArgument())
    .addOption(fileOption('--file <file>', OWN_BOOK_HELP, 'read'))
    .action(async (position: string[], flags: BookFlags) =>
      (await import('./arena/read-book.js')).queryBook(position, flags),
    );

  addJsonFlag(addLimitFlags(addPositionFlags(subcommand('build', 'search new positions into a book'))))
    .addArgument(positionArgument('[position...]', 'where to grow the book from (default: the empty board)'))
    .addOption(
      fileOption('--file <file>', 'the book, which is extended if it exists', 'extend').makeOptionMandatory(),
    )
    .option(
      '--positions <n>',
      'how many to add; the limits are for each (default: 1s)',
      wholeNumber(1, 1e5),
      50,
    )
    .option('--lines <n>', 'turns to keep for each position', wholeNumber(1, 20), 2)
    .addOption(fileOption('--avoid <file...>', AVOID_HELP, 'read'))
    .action(async (position: string[], flags: BuildFlags) =>
      (await import('./arena/build-book.js')).buildBook(position, flags),
    );

  addSeedFlag(addGameFlags(subcommand('openings', 'random openings that leave the game even')))
    .option('--count <n>', 'how many', wholeNumber(1, 1e5), 20)
    .option(
      '--stones <n,...>',
      "their lengths, in turn (default: a swap rule's proposal, else 4,5,6)",
      parseLengths,
    )
    .option('--nodes <n>', 'the search that must find each even', wholeNumber(1), 50_000)
    .addOption(fileOption('--avoid <file...>', AVOID_HELP, 'read'))
    .addOption(fileOption('--out <file>', 'write them here (default: standard output)', 'write'))
    .action(async (flags: OpeningsFlags) => (await import('./arena/make-openings.js')).makeOpenings(flags));
}

function parseLengths(text: string): number[] {
  return text.split(',').map(wholeNumber(1, MAX_OPENING_STONES));
}
