import { Unzip, UnzipInflate } from 'fflate';
import { InputError } from '../game/errors.js';
import { checkLimit, MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { joinBytes } from './bytes.js';

export interface ZipEntry {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Deflate swells data about a thousandfold at most, so the limit is passed by 16 MB at worst. */
const STEP_BYTES = 1 << 14;
const END_RECORD = 'PK\x05\x06';
const END_RECORD_REACH = 22 + 0xffff;
const CLUTTER = /(^|\/)(\.|__MACOSX\/)|\/$/;

export function looksLikeZip(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';
}

/** The archive's files. What comes out is counted, because the sizes that it declares can be false. */
export function unzip(archive: Uint8Array): ZipEntry[] {
  if (!new TextDecoder('latin1').decode(archive.subarray(-END_RECORD_REACH)).includes(END_RECORD)) {
    throw new InputError(`byte ${archive.length}: the ZIP archive is cut short`);
  }
  const entries: ZipEntry[] = [];
  let unpacked = 0;
  const reader = new Unzip((file) => {
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      pieces.push(piece);
      unpacked += piece.length;
      if (unpacked > MAX_FILE_BYTES)
        throw new InputError(`unpacks to more than the limit of ${megabytes(MAX_FILE_BYTES)}`);
      if (!isLast || CLUTTER.test(file.name)) return;
      checkLimit(entries.push({ name: file.name, bytes: joinBytes(pieces) }), 'games in a file');
    };
    file.start();
  });
  reader.register(UnzipInflate);
  for (let offset = 0; offset < archive.length; offset += STEP_BYTES) {
    try {
      reader.push(archive.subarray(offset, offset + STEP_BYTES), offset + STEP_BYTES >= archive.length);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError('the ZIP archive is damaged, encrypted, or packed by a method other than Deflate');
    }
  }
  return entries;
}
