import { InputError } from '../game/errors.js';
import { RENJU } from '../game/rules.js';
import type { Move } from '../game/types.js';
import { checkLimit } from '../record/limits.js';
import {
  addChild,
  addComment,
  addLabel,
  emptyRecord,
  type GameRecord,
  type ReadOptions,
  type RecordNode,
} from '../record/record.js';
import {
  FLAG,
  LABEL_FLAG,
  MOVE_OF_BYTE,
  RENLIB_HEADER_BYTES,
  RENLIB_SIGNATURE,
  RENLIB_SIZE,
  TITLE_END,
} from './renlib-layout.js';
import { encodingOf, joinBytes, normaliseText } from './text.js';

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
  const decoder = new TextDecoder(encodingOf(sampleOfText(bytes, start)));
  const decode = (text: Uint8Array): string => normaliseText(decoder.decode(text));

  const top = { node: record.root, depth: 0 };
  const forks: (typeof top)[] = [];
  let parent = top;
  let count = 0;
  let hasLeaf = false;
  let lineIsOpen = false;
  for (const { offset, move, flags, comment, label } of rawNodes(bytes, start)) {
    const isMove = !(flags & FLAG.labelOnly) && !(offset === start && move === 'pass');
    const node: RecordNode = isMove ? addChild(parent.node, { move, children: [] }) : parent.node;
    const depth = parent.depth + Number(isMove);
    checkLimit(++count, 'nodes in a game');
    checkLimit(depth, 'moves in a line');
    if (comment) addComment(node, decode(comment).replace(TITLE_END, '\n').trim());
    // RenLib shows a move's label before the move is played.
    if (label && move !== 'pass') addLabel(parent.node, { point: move, text: decode(label) });

    if (flags & FLAG.siblingFollows) forks.push(parent);
    const isLeaf = (flags & FLAG.leaf) !== 0;
    hasLeaf ||= isLeaf;
    lineIsOpen = !isLeaf || forks.length > 0;
    parent = isLeaf ? (forks.pop() ?? top) : { node, depth };
  }
  if (forks.length > 0 || (hasLeaf && lineIsOpen)) throw cutShort(bytes, 'a variation is missing');
  return record;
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
    const comment = flags & (FLAG.comment | FLAG.oldComment) ? readText() : undefined;
    yield { offset, move, flags, comment, label: hasLabel ? readText() : undefined };
  }
}

/** The first texts that are not plain ASCII, in a row: one comment alone is too short to tell a code page. */
function sampleOfText(bytes: Uint8Array, start: number): Uint8Array {
  const texts: Uint8Array[] = [];
  let count = 0;
  for (const { comment, label } of rawNodes(bytes, start)) {
    checkLimit(++count, 'nodes in a game');
    for (const text of [comment, label]) if (text?.some((byte) => byte >= 0x80)) texts.push(text);
    if (texts.length >= TEXT_SAMPLES) break;
  }
  return joinBytes(texts.flatMap((text) => [Uint8Array.of(0x20), text]));
}

function cutShort(bytes: Uint8Array, cause: string): InputError {
  return new InputError(`byte ${bytes.length}: the file is cut short: ${cause}`);
}
