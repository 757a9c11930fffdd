import { decodeText, guessEncoding } from '../formats/encoding.js';
import { openProofText } from '../formats/proof-file.js';
import { atPlace, InputError } from '../game/errors.js';
import { MAX_PROOF_BYTES, startsInParts } from '../proof/json.js';
import { startsWithLemmas, verifyLemmas } from '../proof/lemmas/lemma-file.js';
import { type FileCheck, type VerifyOptions, verifyFile, verifyLines } from '../proof/verify-file.js';
import { megabytes } from '../record/limits.js';
import { sourceName } from './files.js';
import { readLongText } from './long-text.js';

/** All that matters in a proof is ASCII, so its start is enough to tell the encoding. */
const SAMPLE_BYTES = 1024;

/** Checks a file, or standard input for `-`. One that is too large to hold is read a line at a time. */
export async function verifyProofFile(
  path: string,
  options: VerifyOptions,
  maxBytes = MAX_PROOF_BYTES,
): Promise<FileCheck> {
  const name = sourceName(path);
  const { head, lines, close } = await readLongText(path, maxBytes);
  try {
    const text = decodeText(head, guessEncoding(head.subarray(0, SAMPLE_BYTES)));
    const blame = (error: unknown): never =>
      atPlace(name, () => {
        throw error;
      });
    if (startsWithLemmas(text))
      return await verifyLemmas(lines ?? text.split(/\r\n?|\n/), options.onLemmas).catch(blame);
    if (!lines) return atPlace(name, () => verifyFile(openProofText(text), options));
    if (!startsInParts(text))
      throw new InputError(`${name}: larger than the limit of ${megabytes(maxBytes)}`);
    return await verifyLines(lines, options).catch(blame);
  } finally {
    close();
  }
}
