/** Where the games of a collection begin and end. */

import { checkLimit } from '../../record/limits.js';
import { endOfValue, matchesAt, SGF_START, type SgfFault } from './syntax.js';

const GAME_START = new RegExp(SGF_START, 'g');
/** A node with what only a game's first node has. */
const ROOT_START = /\(\s{0,100};\s{0,100}(?:FF|GM|SZ|CA|AP)\[/y;

/** For each game, the offset of its opening parenthesis, or its fault. Text around the games is passed over. */
export function findGames(text: string): (number | SgfFault)[] {
  const games: (number | SgfFault)[] = [];
  // A game that is never closed would swallow the rest, so from then on each ends where the next one starts.
  let isDamaged = false;
  for (let end = 0; ; ) {
    GAME_START.lastIndex = end;
    const start = GAME_START.exec(text)?.index;
    const stray = end > 0 ? text.slice(end, start).search(/;\s{0,100}[BW]\[/) : -1;
    if (stray >= 0)
      games[games.length - 1] = {
        offset: end + stray,
        cause: 'a move stands after the ")" that ends the game',
      };
    if (start === undefined) return games;
    let extent = extentOfGame(text, start, isDamaged);
    if (extent.fault && !isDamaged) {
      isDamaged = true;
      extent = extentOfGame(text, start, isDamaged);
    }
    checkLimit(games.push(extent.fault ?? start), 'games in a file');
    end = extent.end;
  }
}

function extentOfGame(
  text: string,
  start: number,
  endsAtNextGame: boolean,
): { end: number; fault?: SgfFault } {
  let depth = 0;
  for (let offset = start; offset < text.length; offset++) {
    const mark = text[offset];
    if (mark === '[') {
      const end = endOfValue(text, offset);
      if (end < 0)
        return {
          end: text.length,
          fault: { offset, cause: 'the file is cut short: this "[" has no "]"' },
        };
      offset = end;
    } else if (mark === '(') {
      if (depth++ > 0 && endsAtNextGame && matchesAt(ROOT_START, text, offset))
        return { end: offset, fault: { offset, cause: 'a ")" is missing before the next game' } };
    } else if (mark === ')' && --depth === 0) return { end: offset + 1 };
  }
  return {
    end: text.length,
    fault: { offset: text.trimEnd().length, cause: 'the file is cut short: a ")" is missing' },
  };
}
