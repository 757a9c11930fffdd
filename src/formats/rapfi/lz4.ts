import { decompressBlock } from 'lz4js';
import xxh32 from 'lz4js/xxh32.js';
import { InputError } from '../../game/errors.js';
import { megabytes } from '../../record/limits.js';

const SIGNATURE = '\x04\x22\x4d\x18';
const FLAG = { dictionary: 1, contentChecksum: 4, contentSize: 8, blockChecksum: 16 };
const STORED = 2 ** 31;
const MAX_UNPACKED_BYTES = 2 ** 30;

export function looksLikeLz4(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === SIGNATURE;
}

/** The library's own reader of frames checks neither lengths nor the checksum, so it gets only the blocks. */
export function unpackLz4(frame: Uint8Array): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const wordAt = (offset: number): number => {
    if (offset + 4 > frame.length) throw new InputError(`byte ${frame.length}: the file is cut short`);
    return view.getUint32(offset, true);
  };
  const lengthIf = (flag: number, bytes: number): number => (frame[4] & flag ? bytes : 0);
  const blockBytes = 2 ** (8 + 2 * ((frame[5] >> 4) & 7));

  let content = new Uint8Array(0);
  let length = 0;
  let at = 7 + lengthIf(FLAG.contentSize, 8) + lengthIf(FLAG.dictionary, 4);
  for (let head = wordAt(at); head !== 0; head = wordAt(at)) {
    const [start, size] = [at + 4, head % STORED];
    at = start + size + lengthIf(FLAG.blockChecksum, 4);
    wordAt(at);
    if (length + blockBytes > content.length) content = grown(content, length + blockBytes);
    if (size > blockBytes) throw damaged();
    if (head >= STORED) content.set(frame.subarray(start, start + size), length);
    const end = head >= STORED ? length + size : decompressBlock(frame, content, start, size, length);
    if (!(end <= length + blockBytes)) throw damaged();
    length = end;
  }
  if (frame[4] & FLAG.contentChecksum && wordAt(at + 4) !== xxh32.hash(0, content, 0, length))
    throw damaged();
  return content.subarray(0, length);
}

function grown(bytes: Uint8Array, least: number): Uint8Array<ArrayBuffer> {
  if (least > MAX_UNPACKED_BYTES)
    throw new InputError(`unpacks to more than the limit of ${megabytes(MAX_UNPACKED_BYTES)}`);
  const larger = new Uint8Array(Math.min(2 * least, MAX_UNPACKED_BYTES));
  larger.set(bytes);
  return larger;
}

function damaged(): InputError {
  return new InputError('the compressed data is damaged');
}
