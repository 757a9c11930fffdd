/** What every reader is given, and what it gives back. */

import { atPlace, InputError, quoted } from '../game/errors.js';
import type { Coords } from '../game/notation.js';
import type { BySide, Rule, Side, Size } from '../game/types.js';
import type { Assumptions } from '../record/assumed.js';
import type { GameRecord } from '../record/record.js';

/** What the user knows better than the file, or what the file leaves out. Give only what the user has said. */
export interface ReadOptions extends Assumptions {
  readonly rule?: Rule;
  readonly size?: Size;
  /** How the file letters its columns, whatever its tags say. */
  readonly coords?: Coords;
  /** How the user letters them as a habit, which holds only for text that has no convention of its own. */
  readonly usualCoords?: Coords;
  readonly toMove?: Side;
  readonly captured?: BySide<number>;
  /** The moves are stones with no order, of each side in turn. */
  readonly stones?: boolean;
  /** Such as `gbk`. By default it is guessed. */
  readonly encoding?: string;
}

const NAMES_SHOWN = 3;

/** A game that is read when asked for, so that one bad game does not close a whole collection. */
export type LazyRecord = () => GameRecord;

/** Stands for a part of a collection that could not be read. */
export function failing(error: unknown): LazyRecord {
  return () => {
    throw error;
  };
}

/** Of the files in a folder or an archive, with the first few names. */
export function describePassedOver(count: number, names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map(quoted).join(', ') + (count > NAMES_SHOWN ? ', …' : '');
  return `${count} ${count === 1 ? 'file that is no game is' : 'files that are no games are'} passed over: ${shown}`;
}

/** Reads game `number` of a collection, counted from 1, and hands it to `use`. Faults of both name the game. */
export function pickGame<T>(
  games: readonly LazyRecord[],
  number: number | undefined,
  use: (record: GameRecord) => T,
): T {
  const read = games[(number ?? 1) - 1];
  if (!read) throw new InputError(`there is no game ${number}: the last is game ${games.length}`);
  return games.length > 1 ? atPlace(`game ${number ?? 1}`, () => use(read())) : use(read());
}
