import { InputError } from '../../game/errors.js';
import { RENJU } from '../../game/rules.js';
import type { Move } from '../../game/types.js';
import { addChild, addNotes, type DraftNode, emptyRecord } from '../../record/draft.js';
import { checkLimit } from '../../record/limits.js';
import type { GameRecord, Notes } from '../../record/record.js';
import { joinBytes } from '../bytes.js';
import type { ReadOptions } from '../collection.js';
import { decodeText, guessEncoding } from '../encoding.js';
import {
  FLAG,
  LABEL_FLAG,
  MOVE_OF_BYTE,
  RENLIB_HEADER_BYTES,
  RENLIB_SIGNATURE,
  RENLIB_SIZE,
  TITLE_END,
} from './layout.js';

interface RawNode {
  readonly offset: number;
  readonly move: Move;
  readonly flags: number;
  readonly comment?: Uint8Array;
  readonly label?: Uint8Array;
}

const CENTRE_BYTE = 0x78;
const NEWEST_MAJOR_VERSION = 3;
const TEXT_SAMPLES = 2000;
/** Set in the last byte of an old-style comment. */
const OLD_COMMENT_END = 0x80;

export function hasRenLibHeader(bytes: Uint8Array): boolean {
  return RENLIB_SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** The oldest libraries begin with their first move, `h8`, and flags that are no letter. */
export function looksLikeBareRenLib(bytes: Uint8Array): boolean {
  const rareFlags = FLAG.labelOnly | FLAG.twoMoreBytes;
  return bytes[0] === CENTRE_BYTE && (bytes[1] & rareFlags) === 0 && bytes.subarray(1, 256).includes(0);
}

export function readRenLib(bytes: Uint8Array, options: ReadOptions): GameRecord {
  const record = emptyRecord(options, { size: RENLIB_SIZE }, RENJU);
  const start = headerLength(bytes);
  const encoding = options.encoding ?? guessEncoding(sampleOfText(bytes, start));

  const top = { node: record.root, depth: 0 };
  const forks: (typeof top)[] = [];
  let parent = top;
  let count = 0;
  let hasLeaf = false;
  let lineIsOpen = false;
  for (const { offset, move, flags, comment, label } of rawNodes(bytes, start)) {
    const isMove = !(flags & FLAG.labelOnly) && !(offset === start && move === 'pass');
    const node: DraftNode = isMove ? addChild(parent.node, { move, children: [] }) : parent.node;
    const depth = parent.depth + Number(isMove);
    checkLimit(++count, 'nodes in a game');
    checkLimit(depth, 'moves in a line');
    if (comment)
      addNotes(node, flags & FLAG.comment ? notesIn(decodeText(comment, encoding)) : oldNotesIn(comment));
    if (flags & FLAG.marked && !(flags & FLAG.labelOnly)) node.marked = true;
    if (flags & FLAG.start) node.isStart = true;
    // RenLib shows a move's label before the move is played.
    if (label && move !== 'pass')
      addNotes(parent.node, { labels: [{ point: move, text: decodeText(label, encoding) }] });

    if (flags & FLAG.siblingFollows) forks.push(parent);
    const isLeaf = (flags & FLAG.leaf) !== 0;
    hasLeaf ||= isLeaf;
    lineIsOpen = !isLeaf || forks.length > 0;
    parent = isLeaf ? (forks.pop() ?? top) : { node, depth };
  }
  if (forks.length > 0 || (hasLeaf && lineIsOpen)) throw cutShort(bytes, 'a variation is missing');
  return record;
}

function notesIn(text: string): Notes {
  const [title, ...body] = text.split(TITLE_END);
  return { title, comment: body.join('\n') };
}

/** Seven bits a letter, with Sweden's in place of the brackets. These are older than titles, so few have one. */
function oldNotesIn(bytes: Uint8Array): Notes {
  const ascii = decodeText(
    Uint8Array.from(bytes, (byte) => byte & ~OLD_COMMENT_END),
    'utf-8',
  );
  const text = ascii.replace(/[{|}[\\\]]/g, (mark) => 'äöåÄÖÅ'['{|}[\\]'.indexOf(mark)]);
  return text.includes(TITLE_END) ? notesIn(text) : { comment: text };
}

function headerLength(bytes: Uint8Array): number {
  if (!hasRenLibHeader(bytes)) return 0;
  if (bytes.length < RENLIB_HEADER_BYTES) throw cutShort(bytes, 'the header is incomplete');
  const [major, minor] = bytes.subarray(RENLIB_SIGNATURE.length);
  if (major > NEWEST_MAJOR_VERSION) {
    throw new InputError(`RenLib version ${major}.${minor} is newer than ${NEWEST_MAJOR_VERSION}.x`);
  }
  return RENLIB_HEADER_BYTES;
}

function* rawNodes(bytes: Uint8Array, start: number): Generator<RawNode> {
  let next = start;
  const readText = (): Uint8Array => {
    const end = bytes.indexOf(0, next);
    if (end < 0) throw cutShort(bytes, 'a comment or label has no end');
    const text = bytes.subarray(next, end);
    next += (text.length | 1) + 1;
    return text;
  };
  const readOldText = (): Uint8Array => {
    const length = bytes.subarray(next).findIndex((byte) => byte >= OLD_COMMENT_END) + 1;
    if (length === 0) throw cutShort(bytes, 'a comment has no end');
    const text = bytes.subarray(next, next + length);
    next += length + (length % 2);
    return text;
  };
  // An odd last byte is a stray.
  while (next + 1 < bytes.length) {
    const offset = next;
    const move = MOVE_OF_BYTE[bytes[offset]];
    if (!move)
      throw new InputError(`byte ${offset}: ${bytes[offset].toString(16)} is not a point of the board`);
    const flags = bytes[offset + 1];
    next += flags & FLAG.twoMoreBytes ? 4 : 2;
    if (next > bytes.length) throw cutShort(bytes, 'a node is incomplete');
    const hasLabel = flags & FLAG.twoMoreBytes && bytes[offset + 3] & LABEL_FLAG;
    const comment = flags & FLAG.comment ? readText() : flags & FLAG.oldComment ? readOldText() : undefined;
    yield { offset, move, flags, comment, label: hasLabel ? readText() : undefined };
  }
}

/** The first texts that are not plain ASCII, in a row: one comment alone is too short to tell a code page. */
function sampleOfText(bytes: Uint8Array, start: number): Uint8Array {
  const texts: Uint8Array[] = [];
  let count = 0;
  for (const { flags, comment, label } of rawNodes(bytes, start)) {
    checkLimit(++count, 'nodes in a game');
    for (const text of [flags & FLAG.comment ? comment : undefined, label])
      if (text?.some((byte) => byte >= 0x80)) texts.push(text);
    if (texts.length >= TEXT_SAMPLES) break;
  }
  // The byte that ends a title would make them look like no text at all.
  return joinBytes(texts.flatMap((text) => [Uint8Array.of(0x20), text])).map((byte) => Math.max(byte, 0x20));
}

function cutShort(bytes: Uint8Array, cause: string): InputError {
  return new InputError(`byte ${bytes.length}: the file is cut short: ${cause}`);
}
