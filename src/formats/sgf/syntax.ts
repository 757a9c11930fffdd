import { quoted } from '../../game/errors.js';
import { checkLimit } from '../../record/limits.js';
import type { Properties } from './properties.js';
import { isColour } from './values.js';

export interface SgfToken {
  readonly kind: 'open' | 'close' | 'node';
  readonly offset: number;
  readonly properties: Properties;
  /** Bad syntax that the game can be read in spite of. */
  readonly warning?: string;
  /** What stopped the reading. No token follows. */
  readonly fault?: SgfFault;
}

/** Bad syntax. Finding its line costs a pass over the text, so that waits until the game is asked for. */
export interface SgfFault {
  readonly offset: number;
  readonly cause: string;
}

/** A property's name, as the standard has it, spelt out, or retyped in small letters. */
const NAME = String.raw`\b(?:[A-Z\d][A-Z]|[A-Z]|(?:[A-Z][a-z]{0,12}){2,20}|a?[bw]|ff|gm|sz|ca|ap|c)\s{0,9}\[`;

/** What follows a game's parenthesis. It has a property or a move: a wink in a letter, `(;`, begins none. */
const GAME_OPENINGS = [
  String.raw`;[^()[\]]{0,200}${NAME}`,
  String.raw`;[^()]{0,200};[BW]\[`,
  String.raw`;[\s;]{0,100}(?=\(\s{0,100};)`,
  String.raw`[A-Z]{1,2}\[`,
];
const EMPTY_GAME = String.raw`(?<=^|[\n)])\(;[\s;]{0,100}\)`;

export const SGF_START = new RegExp(String.raw`\(\s{0,100}(?:${GAME_OPENINGS.join('|')})|${EMPTY_GAME}`);

/** Text that runs into a second `]` before any `[`, and before the end of a game. */
const MORE_OF_VALUE = /(?:[^[\])]|\)(?!\n)){0,1000}\]/y;
const AFTER_VALUE = /\s*(?:[;()[]|[A-Z\d][\w-]{0,40}\s*\[|$)/y;
/** A word that is no property's name. One that may be what is left of a move or a stone is never passed over. */
const STRAY_WORD = /(?!A?[BW]|AE)[^\s;()[\]]{1,100}(?<![BW]|AE)(?=[\s;()[])/iy;
const SWALLOWED_MOVE = /;\s*[BW]\[\w\w$/;
const NO_PROPERTIES: Properties = new Map();

/** The parentheses and nodes of the game that `findGames` found at `start`. */
export function* gameTokens(text: string, start: number): Generator<SgfToken> {
  let depth = 0;
  let offset = start;
  do {
    const mark = text[offset];
    if (mark === '(' || mark === ')') {
      depth += mark === '(' ? 1 : -1;
      checkLimit(depth, 'levels of nesting');
      yield { kind: mark === '(' ? 'open' : 'close', offset, properties: NO_PROPERTIES };
      offset = skipSpace(text, offset + 1);
    } else {
      const { end, ...node } = readProperties(text, mark === ';' ? offset + 1 : offset);
      yield { kind: 'node', offset, ...node };
      if (node.fault) return;
      offset = end;
    }
  } while (depth > 0);
}

/**
 * The offset of the `]` that closes the `[` at `start`, or -1. Some programs escape nothing, as in
 * `PB[name[3d]]`, so a `]` that no sound file could go on from is taken for text.
 */
export function endOfValue(text: string, start: number): number {
  let opened = 0;
  for (let offset = start + 1; offset < text.length; offset++) {
    const mark = text[offset];
    if (mark === '\\') offset++;
    else if (mark === '[') opened++;
    else if (mark === ']') {
      const isText =
        matchesAt(MORE_OF_VALUE, text, offset + 1) ||
        (opened > 0 && !matchesAt(AFTER_VALUE, text, offset + 1));
      if (!isText) return offset;
      opened--;
    }
  }
  return -1;
}

export function matchesAt(sticky: RegExp, text: string, offset: number): boolean {
  sticky.lastIndex = offset;
  return sticky.test(text);
}

/** `end` is the offset of what follows the node. */
function readProperties(text: string, start: number): Omit<SgfToken, 'kind' | 'offset'> & { end: number } {
  const properties: Properties = new Map();
  let warning: string | undefined;
  let offset = skipSpace(text, start);
  while (!';()'.includes(text[offset])) {
    const nameStart = offset;
    while (/[\w-]/.test(text[offset])) offset++;
    const name = standardName(text.slice(nameStart, offset));
    offset = skipSpace(text, offset);
    // A second move shows that a semicolon is missing.
    if (isColour(name) && (properties.has('B') || properties.has('W')))
      return { end: nameStart, properties, warning };
    const isProperty = name !== '' && text[offset] === '[';
    if (!isProperty) {
      if (!matchesAt(STRAY_WORD, text, nameStart)) {
        const cause = `expected a property such as B[hh], found ${quoted(text.slice(nameStart, nameStart + 12))}`;
        return { end: offset, properties, fault: { offset: nameStart, cause } };
      }
      warning = `${quoted(text.slice(nameStart, STRAY_WORD.lastIndex))} is passed over: it is not a property`;
      offset = skipSpace(text, STRAY_WORD.lastIndex);
    }
    const values = (isProperty && properties.get(name)) || [];
    if (isProperty) properties.set(name, values);
    while (text[offset] === '[') {
      const end = endOfValue(text, offset);
      const written = text.slice(offset + 1, end);
      if (written.includes(']') && written.replace(/\\./gs, '').includes(']'))
        warning = `a "]" inside ${name}[…] is not escaped, and is read as text`;
      if (SWALLOWED_MOVE.test(written.slice(-20)))
        warning = `${name}[…] ends in what looks like a move: a "]" may be missing before it`;
      values.push(written.includes('\\') ? written.replace(/\\(?:\n|(.))/gs, '$1') : written);
      offset = skipSpace(text, end + 1);
    }
  }
  return { end: offset, properties, warning };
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
