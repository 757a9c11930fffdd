/** The POS argument: moves, an opening's name, a link, a file in any format, `-` for standard input, or a pasted file. */

import { existsSync } from 'node:fs';
import { pickGame } from '../../formats/collection.js';
import type { Collection } from '../../formats/read.js';
import { looksLikeAddress } from '../../formats/site-links.js';
import { readTyped } from '../../formats/typed.js';
import { atPlace } from '../../game/errors.js';
import type { Coords } from '../../game/notation.js';
import { readBytes, sourceName } from '../../hosts/files.js';
import { type Selection, selectPosition } from '../../record/selection.js';
import type { PositionFlags } from './flags.js';
import { note } from './output.js';

export interface LoadedPosition extends Selection {
  /** Neither the file nor `--rule` named the rule: reports for people say so. */
  readonly ruleAssumed: boolean;
  /** How reports for people letter the columns: as `--coords` says, or else as the file does. */
  readonly reportCoords?: Coords;
}

export interface LoadOptions extends PositionFlags {
  /** For `show` and `convert`. Otherwise a move after the end of the game is bad input. */
  readonly keepAfterEnd?: boolean;
}

export interface Source extends Collection {
  /** What messages call the file. Text typed as the argument has no name. */
  readonly name?: string;
  /** Where several files are named: each of them. The games are theirs, one file after another. */
  readonly files?: readonly Source[];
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

export function noteOtherGames({ games, usualGame = 1 }: Source, { game }: PositionFlags): void {
  if (games.length > 1 && game === undefined)
    note(`this is game ${usualGame} of ${games.length}; --game N picks another`);
}

/** As `a.sgf b.sgf`. Words that together name one file, such as `my game.sgf`, do not. */
export function namesSeveralFiles(words: readonly string[]): boolean {
  return words.length > 1 && !existsSync(words.join(' ')) && words.every(namesFile);
}

export async function openSource(
  argument: string | readonly string[] | undefined,
  flags: PositionFlags,
): Promise<Source> {
  const words = [argument ?? []].flat();
  if (!namesSeveralFiles(words)) return openOne(words.join(' '), flags);
  const files: Source[] = [];
  for (const path of words) files.push(await openOne(path, flags));
  return { format: files[0].format, games: files.flatMap(({ games }) => games), warnings: [], files };
}

function namesFile(text: string): boolean {
  return (
    text === '-' ||
    existsSync(text) ||
    (FILE_NAME.test(text) && !PASTED_FILE.test(text) && !looksLikeAddress(text))
  );
}

async function openOne(text: string, flags: PositionFlags): Promise<Source> {
  const isFile = namesFile(text);
  if (!isFile && !PASTED_FILE.test(text))
    return { format: 'pos', games: [() => readTyped(text, flags)], warnings: [] };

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
  const { file, number } = locate(source, options.game);
  return withinSource(file, () =>
    pickGame(file.games, number, (record) => {
      noteOfGame(source, options.game, record.warnings ?? []);
      const reportCoords = options.coords ?? record.coords;
      return use({ ...selectPosition(record, options), ruleAssumed: record.ruleAssumed, reportCoords });
    }),
  );
}

export function noteOfGame(source: Source, game: number | undefined, warnings: readonly string[]): void {
  for (const warning of warnings) {
    const { file, number } = locate(source, game);
    const places = [file !== source && file.name, file.games.length > 1 && `game ${number}`];
    note([...places, warning].filter(Boolean).join(': '));
  }
}

/** The file that holds a game of the source, and the game's number there. */
export function locate(source: Source, game = source.usualGame ?? 1): { file: Source; number: number } {
  let number = game;
  for (const file of source.files ?? []) {
    if (number <= file.games.length) return { file, number };
    number -= file.games.length;
  }
  return { file: source, number: game };
}

export function withinSource<T>({ name }: Pick<Source, 'name'>, work: () => T): T {
  return name ? atPlace(name, work) : work();
}
