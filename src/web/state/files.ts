/** Files in and out of the page. Nothing leaves the browser. */

import { FORMATS, type WritableFormat } from '../../formats/table.js';
import { droppedBy, writeRecord } from '../../formats/write.js';
import { InputError } from '../../game/errors.js';
import type { Coords } from '../../game/notation.js';
import type { Proof } from '../../proof/proof.js';
import { MAX_FILE_BYTES, megabytes } from '../../record/limits.js';
import type { GameRecord } from '../../record/record.js';

export interface PageFile {
  readonly name: string;
  readonly content: Uint8Array | string;
}

export interface Download extends PageFile {
  /** What the format has no place for. */
  readonly remark?: string;
}

export async function sourceOf(file: File): Promise<PageFile & { readonly content: Uint8Array }> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(`${file.name}: larger than the limit of ${megabytes(MAX_FILE_BYTES)}`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: the browser cannot read it`);
  });
  return { name: file.name, content: new Uint8Array(bytes) };
}

export function gameFile(record: GameRecord, format: WritableFormat, coords?: Coords): Download {
  const content = writeRecord(record, format, { coords });
  const dropped = new Intl.ListFormat('en-GB').format(droppedBy(record, format));
  const remark = dropped && `That format has no place for ${dropped}.`;
  return { name: `game.${FORMATS[format].endings[0]}`, content, remark };
}

export async function proofFile(proof: Proof): Promise<Download> {
  const { writeProof } = await import('../../proof/json.js');
  return { name: 'proof.json', content: writeProof(proof) };
}
