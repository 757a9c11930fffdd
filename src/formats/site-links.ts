/** Links that carry a game in their own text: our board's, and other sites'. Nothing is ever fetched. */

import { atPlace, InputError } from '../game/errors.js';
import { parseMoves } from '../game/notation.js';
import { FREESTYLE, RENJU, STANDARD } from '../game/rules.js';
import type { Move, Rule, Size } from '../game/types.js';
import { addLine, emptyRecord } from '../record/draft.js';
import { checkLimit } from '../record/limits.js';
import type { GameRecord } from '../record/record.js';
import type { LazyRecord, ReadOptions } from './collection.js';
import { decodedPart, recordOfLink } from './link.js';
import { pointOnBoard } from './number-rows.js';
import { filledLines } from './text.js';

interface Site {
  /** Its group holds the moves. */
  readonly pattern: RegExp;
  /** Matches a link that holds more than its moves. */
  readonly more?: RegExp;
  readonly customaryRule: Rule;
  readonly movesOf: (text: string, size: Size) => Move[];
}

const SITES: Readonly<Record<string, Site>> = {
  Gomocalc: { pattern: /#\/([^?&]*)$/, customaryRule: FREESTYLE, movesOf: parseMoves },
  PlayOK: { pattern: /[?&]g=gm[+ ]([^&#]*)/i, customaryRule: STANDARD, movesOf: parseMoves },
  'Renju Note': {
    more: /[#,](?![gc]:)\w+:[^,]/i,
    pattern: /#(?:[^#]*,)?g:([^,]*)/i,
    customaryRule: RENJU,
    movesOf: parseMoves,
  },
  RenjuPortal: { pattern: /[?&]mvs=([^&#]*)/i, customaryRule: RENJU, movesOf: hexMoves },
};

const ADDRESS = /^[\s"'<]*(?:[a-z]{2,9}:\/\/|www\.|(?:[\w-]+\.)+(?:com|net|org)\/|#\S)/i;
const OUR_FRAGMENT = /#(?:[a-z-]+=|[a-z]{1,2}\d)/i;

export function looksLikeAddress(text: string): boolean {
  return ADDRESS.test(text);
}

/** In a file, a line such as `#h8i9` is a comment, and a link with no game in it can be a title. */
export function holdsLinkedGame(line: string): boolean {
  if (!looksLikeAddress(line) || /^#(?!v=|rule=)/i.test(line)) return false;
  const plain = line.replace(/%2b|%20/gi, '+').replace(/%3a/gi, ':');
  return OUR_FRAGMENT.test(plain) || Object.values(SITES).some(({ pattern }) => pattern.test(plain));
}

/** A link on each line. Lines of other text are passed over. */
export function readLinks(text: string, options: ReadOptions): LazyRecord[] {
  const games: LazyRecord[] = [];
  for (const line of filledLines(text)) {
    checkLimit(line.text.length, 'characters in a line');
    if (!holdsLinkedGame(line.text) && (line.text.startsWith('#') || !looksLikeAddress(line.text))) continue;
    const read = (): GameRecord => atPlace(`line ${line.number}`, () => readLink(line.text, options));
    checkLimit(games.push(read), 'games in a file');
  }
  return games;
}

export function readLink(text: string, options: ReadOptions): GameRecord {
  const link = text.replace(/^[\s"'<]+/, '').replace(/[\s"'>,;]{1,99}$/, '');
  const plain = decodedPart(link);
  for (const [name, { pattern, more, customaryRule, movesOf }] of Object.entries(SITES)) {
    const moves = pattern.exec(plain)?.[1];
    if (moves === undefined) continue;
    const record = emptyRecord(options, {}, customaryRule);
    atPlace(`the ${name} link`, () => addLine(record.root, movesOf(moves, record.size)));
    return more?.test(plain)
      ? { ...record, warnings: [`only the moves of the ${name} link are read`] }
      : record;
  }
  if (OUR_FRAGMENT.test(link)) return recordOfLink(link.slice(link.indexOf('#')), options);
  const known = `its own board, ${Object.keys(SITES).join(', ')}`;
  throw new InputError(
    `the link holds no moves, and nothing is fetched; Tessera reads the links of ${known}`,
  );
}

/** Two hex digits a move: the column, then the row from the top. */
function hexMoves(text: string, size: Size): Move[] {
  if (!/^(?:[\da-f]{2})*$/i.test(text)) throw new InputError('its moves are not pairs of hex digits');
  return (text.match(/../g) ?? []).map((pair, index) =>
    pointOnBoard(
      Number.parseInt(pair[0], 16),
      Number.parseInt(pair[1], 16),
      size,
      `move ${index + 1}, ${pair}`,
    ),
  );
}
