/** Which code page some passages of text are in, when a few of them may be in another. */

import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';
import { joinBytes } from './bytes.js';

export interface CodePageGuess {
  /** The web's name for it. */
  readonly label: string;
  /** No other comes close. */
  readonly isSure: boolean;
}

/**
 * What players' files come in, by the guesser's name and the decoder's. A longer list guesses worse.
 * Two or three characters can read as well in any of the Asian ones, so the rarer must win clearly.
 */
const CODE_PAGES = [
  { name: 'utf-8', label: 'utf-8', prior: 1 },
  { name: 'gb18030', label: 'gb18030', prior: 1 },
  { name: 'cp932', label: 'shift_jis', prior: 1 },
  { name: 'cp1252', label: 'windows-1252', prior: 1 },
  { name: 'cp1251', label: 'windows-1251', prior: 0.9 },
  { name: 'big5hkscs', label: 'big5', prior: 0.75 },
  { name: 'cp949', label: 'euc-kr', prior: 0.75 },
] as const;

const SURE_MARGIN = 2;
/** The guesser looks no further. */
const SAMPLE_BYTES = 1 << 14;

/**
 * The guesser rules a code page out for one byte that it cannot hold, so each is tried on only the
 * passages that fit it, which must be most of the text. Passages of plain ASCII tell nothing: leave them out.
 */
export function guessCodePage(passages: Iterable<Uint8Array>): CodePageGuess {
  const sample = sampleOf(passages);
  const total = joinBytes(sample).length;
  const [best, next] = CODE_PAGES.map(({ name, label, prior }) => {
    const fitting = joinBytes(sample.filter((passage) => fits(passage, label)));
    const share = fitting.length / total;
    return { label, score: share > 0.5 ? prior * share * confidenceIn(name, fitting) : 0 };
  }).sort((one, other) => other.score - one.score);
  if (best.score === 0) return { label: total === 0 ? 'utf-8' : 'windows-1252', isSure: total === 0 };
  return { label: best.label, isSure: best.score > SURE_MARGIN * next.score };
}

export function fits(passage: Uint8Array, label: string): boolean {
  return !legacyHookDecode(passage, label).includes('\ufffd');
}

function sampleOf(passages: Iterable<Uint8Array>): Uint8Array[] {
  const sample: Uint8Array[] = [];
  let length = 0;
  for (const passage of passages) {
    // Control characters, such as the one that ends a RenLib title, would make it look like no text at all.
    sample.push(passage.map((byte) => Math.max(byte, 0x20)));
    length += passage.length;
    if (length >= SAMPLE_BYTES) break;
  }
  return sample;
}

function confidenceIn(name: string, bytes: Uint8Array): number {
  const includeEncodings = ['ascii', ...CODE_PAGES.map((page) => page.name)];
  const guesses = chardet.detectAll(bytes, { includeEncodings, compatNames: false, ignoreThreshold: true });
  return guesses.find(({ encoding }) => encoding === name)?.confidence ?? 0;
}
