/** The POS argument: moves, an opening's name, a link, a file in any format, `-` for standard input, or a pasted file. */

import { existsSync } from 'node:fs';
import { pickGame } from '../../formats/collection.js';
import type { Collection } from '../../formats/read.js';
import { looksLikeAddress } from '../../formats/site-links.js';
import { readTyped } from '../../formats/typed.js';
import { atPlace } from '../../game/errors.js';
import { readBytes, sourceName } from '../../hosts/files.js';
import { type Selection, selectPosition } from '../../record/selection.js';
import type { PositionFlags } from './flags.js';
import { note } from './output.js';

export interface LoadedPosition extends Selection {
  /** Neither the file nor `--rule` named the rule: reports for people say so. */
  readonly ruleAssumed: boolean;
}

export interface LoadOptions extends PositionFlags {
  /** For `show` and `convert`. Otherwise a move after the end of the game is bad input. */
  readonly keepAfterEnd?: boolean;
}

export interface Source extends Collection {
  /** What messages call the file. Text typed as the argument has no name. */
  readonly name?: string;
}

const FILE_NAME = /[/\\]|\.[a-z]{2,8}$/i;
const PASTED_FILE = /\n|^\s*\(\s*;|^\s*\{\s*\[|^\s*-?\d+\s*,\s*-?\d/;

/** The argument can be several words, as in `h8 i9 j10` without quotes. None is the empty board. */
export async function readPosition(
  argument: string | readonly string[] | undefined,
  options: LoadOptions,
): Promise<LoadedPosition> {
  const source = await openSource(argument, options);
  const position = loadGame(source, options);
  noteOtherGames(source, options);
  return position;
}

export function noteOtherGames({ games }: Source, { game }: PositionFlags): void {
  if (games.length > 1 && game === undefined)
    note(`this is game 1 of ${games.length}; --game N picks another`);
}

export async function openSource(
  argument: string | readonly string[] | undefined,
  flags: PositionFlags,
): Promise<Source> {
  const text = [argument ?? []].flat().join(' ');
  const isPasted = PASTED_FILE.test(text);
  const isFile =
    text === '-' || existsSync(text) || (FILE_NAME.test(text) && !isPasted && !looksLikeAddress(text));
  if (!isFile && !isPasted) return { format: 'pos', games: [() => readTyped(text, flags)], warnings: [] };

  // Typed moves, the common case, do not wait for the readers to load.
  const { readCollection } = await import('../../formats/read.js');
  const name = isFile ? sourceName(text) : undefined;
  const content = isFile ? await readBytes(text) : text;
  const collection = withinSource({ name }, () => readCollection(content, flags));
  for (const warning of collection.warnings) note(warning);
  return { name, ...collection };
}

/** The game that `--game` picks, replayed along `--variation` as far as `--move`. */
export function loadGame(source: Source, options: LoadOptions): LoadedPosition {
  return useGame(source, options, (position) => position);
}

/** As `loadGame`, so that the faults of `use` name the file and the game too. */
export function useGame<T>(source: Source, options: LoadOptions, use: (position: LoadedPosition) => T): T {
  return withinSource(source, () =>
    pickGame(source.games, options.game, (record) => {
      noteOfGame(source, options.game, record.warnings ?? []);
      return use({ ...selectPosition(record, options), ruleAssumed: record.ruleAssumed });
    }),
  );
}

export function noteOfGame({ games }: Source, game: number | undefined, warnings: readonly string[]): void {
  for (const warning of warnings) note(games.length > 1 ? `game ${game ?? 1}: ${warning}` : warning);
}

export function withinSource<T>({ name }: Pick<Source, 'name'>, work: () => T): T {
  return name ? atPlace(name, work) : work();
}
