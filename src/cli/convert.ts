import type { Command } from 'commander';
import { FORMATS, formatOfFileName, WRITABLE_FORMATS, type WritableFormat } from '../formats/table.js';
import { fileOption } from './common/file-flags.js';
import {
  addJsonFlag,
  addPositionFlags,
  type OutputFlags,
  type PositionFlags,
  positionArgument,
} from './common/flags.js';
import { note, printJson } from './common/output.js';
import { examples, UsageError } from './common/program.js';
import { oneOf } from './common/values.js';

interface ConvertFlags extends PositionFlags, OutputFlags {
  readonly to?: WritableFormat | 'lib';
  readonly out?: string;
  readonly all?: boolean;
}

const NAMES = WRITABLE_FORMATS.join(', ');

export function registerConvert(program: Command): void {
  const collections = WRITABLE_FORMATS.filter((format) => FORMATS[format].holdsMany).join(', ');
  const command = program
    .command('convert')
    .description('write a game in another format')
    .addArgument(positionArgument('<file...>'))
    .option('--to <format>', `${NAMES} (default: the ending of --out)`, oneOf(...WRITABLE_FORMATS, 'lib'))
    .addOption(
      fileOption('--out <file>', 'write here, not to standard output', {
        access: 'write',
        pathsIn: (out: string) => (out === '-' ? [] : [out]),
      }),
    )
    .option('--all', `convert every game of a collection, to one of ${collections}`);
  addJsonFlag(addPositionFlags(command))
    .addHelpText(
      'after',
      examples(
        'tessera convert game.psq --to sgf --out game.sgf',
        'tessera convert games.sgf --all --to pos',
      ),
    )
    .action(convert);
}

async function convert(input: string[], given: ConvertFlags): Promise<void> {
  const { namesSeveralFiles, noteOfGame, noteOtherGames, openSource, useGame } = await import(
    './common/position.js'
  );
  const flags = { ...given, all: given.all || (namesSeveralFiles(input) && given.game === undefined) };
  const format = chosenFormat(flags);
  const { Conversion } = await import('../formats/conversion.js');
  const { writeFileAtomically } = await import('../hosts/files.js');
  const source = await openSource(input, flags);
  const conversion = new Conversion(format, flags.coords);
  const numbers = flags.all ? source.games.map((_, index) => index + 1) : [flags.game];
  for (const game of numbers) {
    const options = { ...flags, game, keepAfterEnd: true };
    const warnings = useGame(source, options, (position) => conversion.add(position));
    noteOfGame(source, game, warnings);
  }
  if (!flags.all) noteOtherGames(source, flags);

  const content = conversion.content();
  const path = flags.out === '-' ? undefined : flags.out;
  if (path !== undefined) await writeFileAtomically(path, content);
  if (conversion.dropped.size > 0) note(`${format} leaves out ${[...conversion.dropped].join(', ')}`);
  if (flags.json) printJson({ format, games: numbers.length, ...(path ? { out: path } : { text: content }) });
  else if (path === undefined) process.stdout.write(content);
}

function chosenFormat({ to, out = '-', all, game, json }: ConvertFlags): WritableFormat {
  const format = to === 'lib' ? 'renlib' : (to ?? formatOfFileName(out));
  if (!format) throw new UsageError(`give --to, with one of ${NAMES}`);
  const { title, holdsMany, isBinary } = FORMATS[format];
  if (all && game !== undefined) throw new UsageError('give --all or --game, not both');
  if (all && !holdsMany) throw new UsageError(`${format} holds one game: use --game N, or --to sgf`);
  if (isBinary && out === '-' && (json || process.stdout.isTTY))
    throw new UsageError(`${title} is binary: give --out`);
  return format;
}
