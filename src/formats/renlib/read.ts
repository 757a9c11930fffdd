import { RENJU } from '../../game/rules.js';
import { addChild, addNotes, emptyRecord } from '../../record/draft.js';
import { checkLimit } from '../../record/limits.js';
import { type GameRecord, withWarnings } from '../../record/record.js';
import type { ReadOptions } from '../collection.js';
import { RENLIB_SIZE } from './layout.js';
import { LibraryWalk } from './walk.js';

export function readRenLib(bytes: Uint8Array, options: ReadOptions): GameRecord {
  const record = emptyRecord(options, { size: RENLIB_SIZE }, RENJU);
  const walk = new LibraryWalk(bytes, record.rule, options.encoding);
  const line = [record.root];
  let count = 0;
  for (const { depth, move, notes } of walk.steps()) {
    checkLimit(++count, 'nodes in a game');
    if (move) line[depth] = addChild(line[depth - 1], { move, children: [] });
    if (notes) addNotes(line[depth], notes);
  }
  return withWarnings(record, walk.warnings);
}
