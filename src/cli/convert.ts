import { extname } from 'node:path';
import type { Command } from 'commander';
import type { WritableFormat } from '../formats/write.js';
import type { GameRecord } from '../record/record.js';
import {
  addJsonFlag,
  addPositionFlags,
  type OutputFlags,
  POSITION_HELP,
  type PositionFlags,
} from './common/flags.js';
import { printJson } from './common/output.js';
import { examples, UsageError } from './common/program.js';
import { oneOf } from './common/values.js';

interface ConvertFlags extends PositionFlags, OutputFlags {
  readonly to?: keyof typeof FORMAT_NAMED;
  readonly out?: string;
  readonly all?: boolean;
}

/** The values of `--to`, which are also the endings that `--out` understands. */
const FORMAT_NAMED = {
  pos: 'pos',
  psq: 'psq',
  sgf: 'sgf',
  renlib: 'renlib',
  lib: 'renlib',
  ascii: 'ascii',
} as const satisfies Record<string, WritableFormat>;

const NAMES = Object.keys(FORMAT_NAMED) as (keyof typeof FORMAT_NAMED)[];

export function registerConvert(program: Command): void {
  const command = program
    .command('convert')
    .description('write a game in another format')
    .argument('<file...>', POSITION_HELP)
    .option('--to <format>', 'pos, psq, sgf, renlib or ascii (default: the ending of --out)', oneOf(...NAMES))
    .option('--out <file>', 'write here, not to standard output')
    .option('--all', 'convert every game of a collection, to sgf or pos');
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

async function convert(input: string[], flags: ConvertFlags): Promise<void> {
  const format = chosenFormat(flags);
  const { droppedBy, writeRecord } = await import('../formats/write.js');
  const { writeFileAtomically } = await import('../hosts/files.js');
  const dropped = new Set<string>();
  const pieces = await mapGames(input, flags, (record) => {
    for (const part of droppedBy(record, format)) dropped.add(part);
    return writeRecord(record, format, flags);
  });
  const content = flags.all ? pieces.join('') : pieces[0];
  const path = flags.out === '-' ? undefined : flags.out;

  if (path !== undefined) await writeFileAtomically(path, content);
  if (dropped.size > 0) process.stderr.write(`note: ${format} leaves out ${[...dropped].join(', ')}\n`);
  if (flags.json) printJson({ format, games: pieces.length, ...(path ? { out: path } : { text: content }) });
  else if (path === undefined) process.stdout.write(content);
}

function chosenFormat({ to, out = '-', all, game, json }: ConvertFlags): WritableFormat {
  const name = to ?? NAMES.find((known) => `.${known}` === extname(out).toLowerCase());
  if (!name) throw new UsageError('give --to pos, psq, sgf, renlib or ascii');
  const format = FORMAT_NAMED[name];
  if (all && game !== undefined) throw new UsageError('give --all or --game, not both');
  if (all && format !== 'sgf' && format !== 'pos')
    throw new UsageError(`${format} holds one game: use --game N, or --to sgf`);
  if (format === 'renlib' && out === '-' && (json || process.stdout.isTTY))
    throw new UsageError('RenLib is binary: give --out');
  return format;
}

/** Hands each chosen game to `write`, once the referee has seen its main line and its variations. */
async function mapGames<T>(
  input: string[],
  flags: ConvertFlags,
  write: (record: GameRecord) => T,
): Promise<T[]> {
  const { noteOtherGames, openSource, useGame } = await import('./common/position.js');
  const { checkVariations } = await import('../record/replay.js');
  const source = await openSource(input, flags);
  const numbers = flags.all ? source.games.map((_, index) => index + 1) : [flags.game];
  const written = numbers.map((game) =>
    useGame(source, { ...flags, game, keepAfterEnd: true }, ({ record, game: played }) => {
      checkVariations(record, flags.coords);
      const result = record.info.result ?? (played.result ? { winner: played.result.winner } : undefined);
      return write({ ...record, info: { ...record.info, result } });
    }),
  );
  if (!flags.all) noteOtherGames(source, flags);
  return written;
}
