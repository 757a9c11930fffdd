/** Moves that start with the name of an opening, as in `kagetsu g7 f6`. */

import { findOpening, stonesOfOpening } from '../game/named-openings.js';
import { type Coords, formatPoint, parseMoves } from '../game/notation.js';
import type { Move, Size } from '../game/types.js';

export function startsWithOpeningName(words: readonly string[]): boolean {
  return findOpening(words[0] ?? '') !== undefined;
}

/** As `parseMoves`, but the first word may stand for an opening's three stones. */
export function parseOpeningMoves(words: readonly string[], size: Size, coords?: Coords): Move[] {
  const opening = findOpening(words[0] ?? '');
  if (!opening) return parseMoves(words, size, coords);
  const stones = stonesOfOpening(opening, size).map((stone) => formatPoint(stone, size, coords));
  return parseMoves([...stones, ...words.slice(1)], size, coords);
}
