import CRC32 from 'crc-32';
import { Unzip, UnzipInflate } from 'fflate';
import { InputError } from '../game/errors.js';
import { checkLimit, MAX_FILE_BYTES, megabytes } from '../record/limits.js';
import { joinBytes } from './bytes.js';

export interface ZipEntry {
  readonly name: string;
  /** Throws an `InputError` if the file is not as it was packed. */
  readonly read: () => Uint8Array;
}

/** Deflate swells data about a thousandfold at most, so the limit is passed by 16 MB at worst. */
const STEP_BYTES = 1 << 14;

/** The records of an archive's directory, which fflate's stream does not read, and where their fields are. */
const FILE_RECORD = { signature: 0x02014b50, length: 46, checksum: 16 };
const END_RECORD = { signature: 0x06054b50, length: 22, fileCount: 10 };
/** A count that did not fit its field. */
const MANY = 0xffff;

/** What macOS and Windows leave among a user's files. */
const CLUTTER = /(^|[/\\])(__MACOSX([/\\]|$)|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)/;

export function looksLikeZip(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'PK\x03\x04';
}

export function isClutter(path: string): boolean {
  return CLUTTER.test(path);
}

/** The archive's files, without its folders and clutter. */
export function unzip(archive: Uint8Array): ZipEntry[] {
  const { checksums, fileCount } = directoryOf(archive);
  const files = unpack(archive);
  if (fileCount !== MANY && files.length < fileCount)
    throw new InputError(
      `the ZIP archive is damaged: it lists ${fileCount} files, and holds ${files.length}`,
    );
  return files
    .filter(({ name }) => !/[/\\]$/.test(name) && !isClutter(name))
    .map(({ name, bytes }) => ({
      name,
      read: () => {
        if (checksums.has(CRC32.buf(bytes))) return bytes;
        throw new InputError('it is damaged: its checksum in the ZIP archive does not match');
      },
    }));
}

function directoryOf(archive: Uint8Array): { checksums: Set<number>; fileCount: number } {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const checksums = new Set<number>();
  let fileCount: number | undefined;
  const letterP = END_RECORD.signature & 0xff;
  for (let at = 0; at >= 0; at = archive.indexOf(letterP, at + 1)) {
    const startsHere = ({ signature, length }: { signature: number; length: number }): boolean =>
      at + length <= archive.length && view.getUint32(at, true) === signature;
    if (startsHere(END_RECORD)) fileCount = view.getUint16(at + END_RECORD.fileCount, true);
    if (startsHere(FILE_RECORD))
      checkLimit(checksums.add(view.getInt32(at + FILE_RECORD.checksum, true)).size, 'games in a file');
  }
  if (fileCount === undefined) throw new InputError(`byte ${archive.length}: the ZIP archive is cut short`);
  return { checksums, fileCount };
}

/** What comes out is counted, because the sizes that an archive declares can be false. */
function unpack(archive: Uint8Array): { name: string; bytes: Uint8Array }[] {
  const files: { name: string; bytes: Uint8Array }[] = [];
  let unpacked = 0;
  const reader = new Unzip((file) => {
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      pieces.push(piece);
      unpacked += piece.length;
      if (unpacked > MAX_FILE_BYTES)
        throw new InputError(`unpacks to more than the limit of ${megabytes(MAX_FILE_BYTES)}`);
      if (isLast) checkLimit(files.push({ name: file.name, bytes: joinBytes(pieces) }), 'games in a file');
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
  return files;
}
