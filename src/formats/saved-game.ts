/** A game that `tessera play` or the library saved. Each round of a match is a game of the collection. */

import { parseJson } from '../record/json-text.js';
import { recordOfRound, roundsFromJson, SAVED_FORMAT } from '../record/saved-round.js';
import type { LazyRecord, ReadOptions } from './collection.js';

export const SAVED_START: RegExp = new RegExp(`^\\s*\\{[^]*?"format"\\s*:\\s*"${SAVED_FORMAT}"`);

/** A round that has not begun is no game, unless it is the only one. */
export function readSavedGame(text: string, { rule }: ReadOptions): LazyRecord[] {
  return roundsFromJson(parseJson(text))
    .filter(({ round }, index) => index === 0 || round.game.moveCount > 0)
    .map((played) => () => ({ ...recordOfRound(played), ...(rule && { rule }) }));
}
