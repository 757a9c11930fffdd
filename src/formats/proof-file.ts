/** A proof's text in either of its forms: JSON, or SGF. */

import { openProof, type ProofFile } from '../proof/json.js';
import type { Proof } from '../proof/proof.js';
import { proofOfRecord, recordOfProof } from './proof-record.js';
import { readCollection } from './read.js';
import { writeSgf } from './sgf/write.js';

export function namesSgf(path: string): boolean {
  return /\.sgf$/i.test(path);
}

export function writeProofSgf(proof: Proof): string {
  return writeSgf(recordOfProof(proof));
}

export function openProofText(text: string): ProofFile {
  if (!/^[^{]*\(\s*;/.test(text)) return openProof(text);
  const { position, root } = proofOfRecord(readCollection(text, {}).games[0]());
  return { position, partCount: 1, parts: [{ line: [], root }] };
}
