import { InputError, quoted } from '../game/errors.js';
import { checkLimit } from '../record/limits.js';
import { placeIn } from './text.js';

export type Properties = Map<string, string[]>;

export interface SgfToken {
  readonly kind: 'open' | 'close' | 'node';
  readonly offset: number;
  readonly properties: Properties;
}

/** Columns and rows, from the top left. The digits are our own, for the lines past the standard's 52. */
export const SGF_LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456';

export const SGF_START = /\(\s{0,100}(?:;|[A-Z]{1,2}\[)/;

/** How managers mark the stones that they placed. */
export const OPENING_COMMENT = /^opening( move)?$/im;

const GAME_START = new RegExp(SGF_START, 'g');
const NO_PROPERTIES: Properties = new Map();

/** The offset of each game's opening parenthesis. Text around the games is passed over. */
export function findGames(text: string): number[] {
  const starts: number[] = [];
  for (let end = 0; ; ) {
    GAME_START.lastIndex = end;
    const start = GAME_START.exec(text)?.index;
    const strayMove = end > 0 ? text.slice(end, start).search(/;\s{0,100}[BW]\[/) : -1;
    if (strayMove >= 0)
      throw sgfError(text, end + strayMove, 'a move stands after the ")" that ends the game');
    if (start === undefined) return starts;
    checkLimit(starts.push(start), 'games in a file');
    end = endOfGame(text, start);
  }
}

/** The parentheses and nodes of the game that `findGames` found at `start`. */
export function* gameTokens(text: string, start: number): Generator<SgfToken> {
  let depth = 0;
  let offset = start;
  do {
    const mark = text[offset];
    if (mark === '(' || mark === ')') {
      depth += mark === '(' ? 1 : -1;
      yield { kind: mark === '(' ? 'open' : 'close', offset, properties: NO_PROPERTIES };
      offset = skipSpace(text, offset + 1);
    } else {
      const properties: Properties = new Map();
      const end = readProperties(text, mark === ';' ? offset + 1 : offset, properties);
      yield { kind: 'node', offset, properties };
      offset = end;
    }
  } while (depth > 0);
}

export function escapeValue(value: string): string {
  return value.replace(/[\\\]]/g, '\\$&');
}

function sgfError(text: string, offset: number, cause: string): InputError {
  return new InputError(`${placeIn(text, offset)}: ${cause}`);
}

function endOfGame(text: string, start: number): number {
  let depth = 0;
  for (let offset = start; offset < text.length; offset++) {
    const mark = text[offset];
    if (mark === '[') offset = endOfValue(text, offset);
    else if (mark === '(') checkLimit(++depth, 'levels of nesting');
    else if (mark === ')' && --depth === 0) return offset + 1;
  }
  throw sgfError(text, text.trimEnd().length, 'the file is cut short: a ")" is missing');
}

/** The offset of the `]` that closes the `[` at `start`. */
function endOfValue(text: string, start: number): number {
  for (let offset = start + 1; offset < text.length; offset++) {
    if (text[offset] === ']') return offset;
    if (text[offset] === '\\') offset++;
  }
  throw sgfError(text, start, 'the file is cut short: this "[" has no "]"');
}

/** Returns the offset of the `;` or parenthesis that follows the properties. */
function readProperties(text: string, start: number, properties: Properties): number {
  let offset = skipSpace(text, start);
  while (!';()'.includes(text[offset])) {
    const nameStart = offset;
    while (/[\w-]/.test(text[offset])) offset++;
    const name = standardName(text.slice(nameStart, offset));
    offset = skipSpace(text, offset);
    if (!name || text[offset] !== '[') {
      const found = quoted(text.slice(nameStart, nameStart + 12));
      throw sgfError(text, nameStart, `expected a property such as B[hh], found ${found}`);
    }
    const values = properties.get(name) ?? [];
    properties.set(name, values);
    while (text[offset] === '[') {
      const end = endOfValue(text, offset);
      values.push(text.slice(offset + 1, end).replace(/\\(?:\n|(.))/gs, '$1'));
      offset = skipSpace(text, end + 1);
    }
  }
  return offset;
}

/** Old files spell `AB` as `AddBlack`, and retyped ones as `ab`. */
function standardName(name: string): string {
  return (name.length > 2 && name.replace(/[a-z]/g, '')) || name.toUpperCase();
}

function skipSpace(text: string, start: number): number {
  let offset = start;
  while (text[offset] <= ' ' || text[offset] === '\u00a0') offset++;
  return offset;
}
