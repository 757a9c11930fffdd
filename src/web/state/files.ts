/** Files in and out of the page. Nothing leaves the browser. */

import { FORMATS, type WritableFormat } from '../../formats/table.js';
import { droppedBy, writeRecord } from '../../formats/write.js';
import { InputError } from '../../game/errors.js';
import type { Coords } from '../../game/notation.js';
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

export function gameFile(
  record: GameRecord,
  format: WritableFormat,
  stem: string,
  coords?: Coords,
): Download {
  const content = writeRecord(record, format, { coords });
  return { name: `${stem}.${FORMATS[format].endings[0]}`, content, remark: remarkOn(record, format) };
}

/** Empty if the format holds all of the record. */
export function remarkOn(record: GameRecord, format: WritableFormat): string {
  const dropped = new Intl.ListFormat('en-GB').format(droppedBy(record, format));
  return dropped && `That format has no place for ${dropped}.`;
}
