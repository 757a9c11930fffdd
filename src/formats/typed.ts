/** A position as it is typed on one line. This loads none of the readers of files. */

import type { GameRecord } from '../record/record.js';
import { asStones } from '../record/setup.js';
import type { ReadOptions } from './collection.js';
import { readMoveText } from './pos.js';
import { looksLikeAddress, readLink } from './site-links.js';

/** Moves, which may follow the name of an opening, or a link. */
export function readTyped(text: string, options: ReadOptions): GameRecord {
  const record = looksLikeAddress(text) ? readLink(text, options) : readMoveText(text, options);
  return options.stones ? asStones(record, options) : record;
}
