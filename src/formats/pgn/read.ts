import type { LazyRecord, ReadOptions } from '../collection.js';
import { readPenteOrgGame } from './pente-org.js';
import { isFromPlayOk, readPlayOkGame } from './playok.js';
import { gameStarts, PgnGame } from './syntax.js';

/** The two sites letter their columns differently, so each game's own tags say how it is read. */
export function readPgn(text: string, options: ReadOptions): LazyRecord[] {
  const starts = gameStarts(text);
  return starts.map(({ number, offset }, index) => () => {
    const game = new PgnGame(text.slice(offset, starts[index + 1]?.offset), number);
    return isFromPlayOk(game) ? readPlayOkGame(game, options) : readPenteOrgGame(game, options);
  });
}
