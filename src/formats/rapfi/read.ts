import { atPlace, InputError } from '../../game/errors.js';
import { cellOf, checkSize, isOnBoard } from '../../game/geometry.js';
import { offBoard } from '../../game/notation.js';
import { EMPTY_SETUP } from '../../game/state.js';
import type { Point, Size } from '../../game/types.js';
import { joinBytes } from '../bytes.js';
import { decodeText, guessEncoding } from '../encoding.js';
import {
  BODY_HEAD_BYTES,
  BOUNDS,
  COORDINATE_RADIX,
  KEY_HEAD_BYTES,
  LABELS_END,
  LABELS_START,
  PADDING,
  RAPFI_RULES,
  type RapfiRecord,
  UNDECIDED,
  UTF8_NOTICE,
} from './layout.js';
import { looksLikeLz4, unpackLz4 } from './lz4.js';

interface RawRecord {
  readonly number: number;
  readonly key: Uint8Array;
  readonly head: Uint8Array;
  readonly text: Uint8Array;
}

const COUNT_BYTES = 4;
const TEXTS_SAMPLED = 200;
const utf8 = new TextDecoder();

/** A plain file has no signature, so its first key has to make sense. */
export function looksLikeRapfi(bytes: Uint8Array): boolean {
  if (looksLikeLz4(bytes)) return true;
  if (bytes.length === COUNT_BYTES) return bytes.every((byte) => byte === 0);
  let at = COUNT_BYTES;
  while (bytes[at] === 0 && bytes[at + 1] === 0) at += 2;
  const [low, high, rule, width, height] = bytes.subarray(at, at + 5);
  const stones = (low + 256 * high - KEY_HEAD_BYTES) / 2;
  return Number.isInteger(stones) && stones >= 0 && stones <= width * height && rule < RAPFI_RULES.length;
}

/** Plain or packed with LZ4. Each record is read when it is called for, so a bad one does not hide the rest. */
export function* readRapfi(file: Uint8Array, encoding?: string): Generator<() => RapfiRecord> {
  const bytes = looksLikeLz4(file) ? unpackLz4(file) : file;
  const [first] = rawRecords(bytes);
  const isUtf8 = first && isNotice(first) && utf8.decode(first.text).startsWith(UTF8_NOTICE);
  const codePage = isUtf8 ? 'utf-8' : (encoding ?? codePageOf(bytes));
  for (const raw of rawRecords(bytes)) {
    if (!isNotice(raw)) yield () => atPlace(`record ${raw.number}`, () => recordOf(raw, codePage));
  }
}

function* rawRecords(bytes: Uint8Array): Generator<RawRecord> {
  let at = 0;
  const take = (length: number): Uint8Array => {
    if (at + length > bytes.length) throw new InputError(`byte ${bytes.length}: the file is cut short`);
    at += length;
    return bytes.subarray(at - length, at);
  };
  const takeNumber = (length: number): number => take(length).reduceRight((sum, byte) => 256 * sum + byte, 0);

  const count = takeNumber(COUNT_BYTES);
  for (let number = 1; number <= count; number++) {
    const key = take(takeNumber(2));
    if (key.length === 0) continue;
    const body = take(takeNumber(2));
    yield { number, key, head: body.subarray(0, BODY_HEAD_BYTES), text: body.subarray(BODY_HEAD_BYTES) };
  }
}

function isNotice({ key }: RawRecord): boolean {
  return key[1] === 0 && key[2] === 0;
}

/** One short comment is too little to guess from, so many are put together. */
function codePageOf(bytes: Uint8Array): string {
  const texts: Uint8Array[] = [];
  for (const { text } of rawRecords(bytes)) {
    if (text.some((byte) => byte > 0x7f) && texts.push(text.filter((byte) => byte >= 0x20)) >= TEXTS_SAMPLED)
      break;
  }
  return guessEncoding(joinBytes(texts));
}

function recordOf({ key, head, text: bytes }: RawRecord, codePage: string): RapfiRecord {
  const position = positionOf(key);
  const [label = 0, valueLow = 0, valueHigh = 0, depthLow = 0, depthHigh = 0] = head;
  const signed = (low: number, high: number): number => ((high << 24) >> 16) | low;
  const text = bytes.length > 0 ? decodeText(bytes, codePage) : '';
  return {
    ...position,
    label: label === 0 || label === UNDECIDED ? '' : String.fromCharCode(label).toLowerCase(),
    value: signed(valueLow, valueHigh),
    depth: Math.max(0, signed(depthLow, depthHigh) >> 2),
    bound: BOUNDS[depthLow & 3],
    ...notesOf(text.replaceAll('\0', ''), position.size),
  };
}

function positionOf(key: Uint8Array): Pick<RapfiRecord, 'rule' | 'size' | 'setup'> {
  const rule = RAPFI_RULES[key[0]];
  const count = (key.length - KEY_HEAD_BYTES) / 2;
  if (!rule || count < 0 || !Number.isInteger(count)) throw new InputError('its key is damaged');
  const size = checkSize({ width: key[1], height: key[2] });
  const entries = Array.from({ length: count }, (_, index): Point => {
    const at = KEY_HEAD_BYTES + 2 * index;
    return { x: key[at], y: key[at + 1] };
  });
  const isStone = ({ x, y }: Point): boolean => x !== PADDING || y !== PADDING;
  const stones = entries.filter(isStone);
  if (!stones.every((stone) => isOnBoard(stone, size))) throw new InputError(offBoard(size));
  if (new Set(stones.map((stone) => cellOf(size, stone))).size < stones.length)
    throw new InputError('two stones are on one point');
  const blackCount = Math.ceil(count / 2);
  const [first, second] = [entries.slice(0, blackCount), entries.slice(blackCount)].map((own) =>
    own.filter(isStone),
  );
  return {
    rule,
    size,
    setup: { ...EMPTY_SETUP, first, second, toMove: count % 2 === 0 ? 'first' : 'second' },
  };
}

function notesOf(text: string, size: Size): Pick<RapfiRecord, 'comment' | 'labels'> {
  const parts = text.split(LABELS_END);
  const lines = text.startsWith(LABELS_START) ? parts.shift()?.slice(LABELS_START.length).split('\n') : [];
  const labels = (lines ?? []).map((line) => {
    const [x, y] = [0, 1].map((index) => Number.parseInt(line[index] ?? '', COORDINATE_RADIX));
    return { point: { x, y }, text: line.slice(2) };
  });
  return {
    comment: parts.join('\n').trim(),
    labels: labels.filter(({ point, text }) => text && isOnBoard(point, size)),
  };
}
