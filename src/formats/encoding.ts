/** Bytes to text. The guesser is large, so only the readers of other programs' files load this. */

import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { InputError, quoted } from '../game/errors.js';
import { type CodePageGuess, fits, guessCodePage } from './code-pages.js';
import { normaliseText } from './text.js';

/** The guesser's name for each form of Unicode, and the decoder's. */
const UNICODE: ReadonlyMap<string | null, string> = new Map([
  ['ascii', 'utf-8'],
  ['utf-8', 'utf-8'],
  ['utf-8-sig', 'utf-8'],
  ['utf-16', 'utf-16le'],
  ['utf-16-le', 'utf-16le'],
  // Without a BOM it is Windows's, though turned round, a line of moves passes for Chinese.
  ['utf-16-be', 'utf-16le'],
]);

/** Windows's names that the web does not know. */
const WINDOWS_NAMES: ReadonlyMap<string, string> = new Map([
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp949', 'euc-kr'],
  ['cp950', 'big5'],
]);

/** SGF's `CA`, or that of an XML declaration. */
const DECLARED_ENCODING = /(?:\bCA\[|\bencoding=["'])\s*([\w-]+)/i;

/** These part one comment or name from the next, and are no half of a character in any code page. */
const PASSAGE_ENDS = new TextEncoder().encode('\r\n;<"');

/** Reads the passages of one file. One that its code page cannot hold, as after a merge, is read in another. */
export class PassageDecoder {
  private readonly usual: CodePageGuess;
  private other: CodePageGuess | undefined;

  /** `passages` lists those that are not plain ASCII. An `encoding` from the user holds for all of them. */
  constructor(
    private readonly passages: () => Generator<Uint8Array>,
    private readonly encoding?: string,
  ) {
    this.usual = encoding ? { label: knownLabel(encoding), isSure: true } : guessCodePage(passages());
  }

  /** With its line ends as they are. */
  decode(passage: Uint8Array): string {
    const text = legacyHookDecode(passage, this.usual.label);
    if (this.encoding || !text.includes('\ufffd')) return text;
    this.other ??= guessCodePage(this.strays());
    return legacyHookDecode(passage, this.other.label);
  }

  /** Of what has been decoded so far. */
  get warnings(): string[] {
    const { usual, other } = this;
    if (usual.isSure && !other) return [];
    const exception = other ? `, and some of it as ${other.label}` : '';
    return [`the text is read as ${usual.label}${exception}, which is a guess; --encoding names another`];
  }

  private *strays(): Generator<Uint8Array> {
    for (const passage of this.passages()) if (!fits(passage, this.usual.label)) yield passage;
  }
}

/** A whole file of text, with a word on any guess that may be wrong. */
export function decodeFile(bytes: Uint8Array, encoding?: string): { text: string; warnings: string[] } {
  const known = encoding ?? unicodeFormOf(bytes) ?? declaredCodePage(bytes);
  if (known) return { text: decodeText(bytes, known), warnings: [] };
  const decoder = new PassageDecoder(() => passagesOf(bytes));
  const pieces: string[] = [];
  let end = 0;
  for (const passage of passagesOf(bytes)) {
    const start = passage.byteOffset - bytes.byteOffset;
    pieces.push(legacyHookDecode(bytes.subarray(end, start)), decoder.decode(passage));
    end = start + passage.length;
  }
  pieces.push(legacyHookDecode(bytes.subarray(end)));
  return { text: normaliseText(pieces.join('')), warnings: decoder.warnings };
}

export function guessEncoding(bytes: Uint8Array): string {
  return unicodeFormOf(bytes) ?? guessCodePage(passagesOf(bytes)).label;
}

/** Throws an `InputError` if the encoding is unknown. */
export function decodeText(bytes: Uint8Array, encoding: string = guessEncoding(bytes)): string {
  return normaliseText(legacyHookDecode(bytes, knownLabel(encoding)));
}

function unicodeFormOf(bytes: Uint8Array): string | undefined {
  const { encoding, confidence } = chardet.detect(bytes, {
    includeEncodings: [...UNICODE.keys(), 'cp1252'] as string[],
    compatNames: false,
    maxBytes: bytes.length + 1,
  });
  return confidence > 0.5 ? UNICODE.get(encoding) : undefined;
}

/** Programs write a declaration without converting the text, so it only tells one code page from another. */
function declaredCodePage(bytes: Uint8Array): string | undefined {
  const label = standardLabel(DECLARED_ENCODING.exec(legacyHookDecode(bytes.subarray(0, 1024)))?.[1] ?? '');
  return label && !label.startsWith('utf-') ? label : undefined;
}

/** Each from the first word that is not plain ASCII. */
function* passagesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let end = 0; end < bytes.length; end++) {
    if (bytes[end] < 0x80) continue;
    let start = end;
    while (start > 0 && /[a-z]/i.test(String.fromCharCode(bytes[start - 1]))) start--;
    while (end < bytes.length && !PASSAGE_ENDS.includes(bytes[end])) end++;
    yield bytes.subarray(start, end);
  }
}

/** The web's name for an encoding, or null if it has none. */
function standardLabel(name: string): string | null {
  const plain = name.toLowerCase();
  return normalizeEncoding(UNICODE.get(plain) ?? WINDOWS_NAMES.get(plain) ?? name);
}

function knownLabel(encoding: string): string {
  const label = standardLabel(encoding);
  if (label) return label;
  throw new InputError(
    `unknown encoding ${quoted(encoding)}; try utf-8, gbk, big5, euc-kr, shift_jis or windows-1251`,
  );
}
