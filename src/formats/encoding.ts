/** Bytes to text. The guesser is large, so only the readers of other programs' files load this. */

import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { InputError, quoted } from '../game/errors.js';
import { normaliseText } from './text.js';

/** What players' files come in: the guesser's name for each, and the decoder's. A longer list guesses worse. */
const LABELS: ReadonlyMap<string | null, string> = new Map([
  ['ascii', 'utf-8'],
  ['utf-8', 'utf-8'],
  ['utf-8-sig', 'utf-8'],
  ['utf-16', 'utf-16le'],
  ['utf-16-le', 'utf-16le'],
  // Without a BOM it is Windows's, though turned round, a line of moves passes for Chinese.
  ['utf-16-be', 'utf-16le'],
  ['gb18030', 'gb18030'],
  ['cp932', 'shift_jis'],
  ['cp1251', 'windows-1251'],
  ['cp1252', 'windows-1252'],
]);

export function guessEncoding(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: [...LABELS.keys()] as string[],
    compatNames: false,
    maxBytes: bytes.length + 1,
  });
  return LABELS.get(encoding) ?? 'utf-8';
}

/** Throws an `InputError` if the encoding is unknown. */
export function decodeText(bytes: Uint8Array, encoding: string = guessEncoding(bytes)): string {
  const label = standardLabel(encoding);
  if (!label) {
    throw new InputError(
      `unknown encoding ${quoted(encoding)}; try utf-8, gbk, big5, shift_jis or windows-1251`,
    );
  }
  return normaliseText(legacyHookDecode(bytes, label));
}

/** The web's name for an encoding, or null if it has none. */
export function standardLabel(name: string): string | null {
  return normalizeEncoding(LABELS.get(name.toLowerCase()) ?? name);
}
