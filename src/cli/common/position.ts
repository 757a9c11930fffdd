/** The POS argument: moves, a file in any format, `-` for standard input, or a pasted diagram. */

import { existsSync } from 'node:fs';
import { readMoveText } from '../../formats/pos.js';
import type { Collection } from '../../formats/read.js';
import { atPlace, InputError } from '../../game/errors.js';
import { colourName } from '../../game/sides.js';
import { readBytes, sourceName } from '../../hosts/files.js';
import { type GameRecord, pickGame } from '../../record/record.js';
import { cutAfter, type Replay, replayRecord } from '../../record/replay.js';
import type { PositionFlags } from './flags.js';

export interface LoadedPosition extends Replay {
  /** With the file's comments and variations, as far as `--move`. */
  readonly record: GameRecord;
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
const PASTED_FILE = /\n|^\s*\(\s*;|^\s*-?\d+\s*,\s*-?\d/;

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
  if (games.length > 1 && game === undefined) {
    process.stderr.write(`note: this is game 1 of ${games.length}; --game N picks another\n`);
  }
}

export async function openSource(
  argument: string | readonly string[] | undefined,
  flags: PositionFlags,
): Promise<Source> {
  const text = [argument ?? []].flat().join(' ');
  const isFile = text === '-' || existsSync(text) || (FILE_NAME.test(text) && !PASTED_FILE.test(text));
  if (!isFile && !PASTED_FILE.test(text)) return { format: 'pos', games: [() => readMoveText(text, flags)] };

  // Typed moves, the common case, do not wait for the readers to load.
  const { readCollection } = await import('../../formats/read.js');
  const name = isFile ? sourceName(text) : undefined;
  const content = isFile ? await readBytes(text) : text;
  return { name, ...withinSource({ name }, () => readCollection(content, flags)) };
}

/** The game that `--game` picks, replayed as far as `--move`. */
export function loadGame(source: Source, options: LoadOptions): LoadedPosition {
  return useGame(source, options, (position) => position);
}

/** As `loadGame`, so that the faults of `use` name the file and the game too. */
export function useGame<T>(source: Source, options: LoadOptions, use: (position: LoadedPosition) => T): T {
  return withinSource(source, () =>
    pickGame(source.games, options.game, (whole) => {
      const record = options.move === undefined ? whole : cutAfter(whole, options.move);
      const position = { ...replayRecord(record, options), record, ruleAssumed: record.ruleAssumed };
      checkFlagsAgree(position, options);
      return use(position);
    }),
  );
}

export function withinSource<T>({ name }: Pick<Source, 'name'>, work: () => T): T {
  return name ? atPlace(name, work) : work();
}

/** Moves in order leave nothing for these flags to complete, so they can only repeat the facts. */
function checkFlagsAgree({ game }: Replay, { toMove, captured }: PositionFlags): void {
  if (game.setup && game.moveCount === 0) return;
  if (toMove && toMove !== game.toMove) {
    throw new InputError(
      `--to-move ${toMove}: after these moves ${colourName(game.rule, game.toMove)} is to move`,
    );
  }
  const { first, second } = game.captured;
  if (captured && !game.setup && (captured.first !== first || captured.second !== second)) {
    throw new InputError(
      `--captured ${captured.first},${captured.second}: these moves capture ${first},${second}`,
    );
  }
}
