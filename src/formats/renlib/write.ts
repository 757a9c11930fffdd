import { InputError } from '../../game/errors.js';
import { formatSize } from '../../game/notation.js';
import type { Move } from '../../game/types.js';
import type { GameRecord, RecordNode } from '../../record/record.js';
import {
  byteOfMove,
  FLAG,
  LABEL_FLAG,
  RENLIB_HEADER_BYTES,
  RENLIB_SIGNATURE,
  RENLIB_SIZE,
  TITLE_END,
} from './layout.js';

/** A node to write: a move, or with no `node` a label on an empty point. */
interface Entry {
  readonly move: Move;
  readonly node?: RecordNode;
  label?: string;
  siblingFollows?: boolean;
}

const VERSION = [3, 4];
const PIECE_BYTES = 2 ** 14;

/** The record has no setup. Text is written as UTF-8. */
export function* renLibPieces({ size, root }: GameRecord): Generator<Uint8Array> {
  if (size.width !== RENLIB_SIZE.width || size.height !== RENLIB_SIZE.height) {
    throw new InputError(`RenLib holds only 15x15 games, and this one is ${formatSize(size)}: use sgf`);
  }
  const bytes = [...RENLIB_SIGNATURE, ...VERSION];
  while (bytes.length < RENLIB_HEADER_BYTES) bytes.push(0xff);

  const waiting: Entry[] = [{ move: 'pass', node: root }];
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    const children = entry.node ? entriesUnder(entry.node) : [];
    pushNode(bytes, entry, children.length === 0);
    for (const [index, child] of children.reverse().entries()) {
      child.siblingFollows = index > 0;
      waiting.push(child);
    }
    if (bytes.length >= PIECE_BYTES) yield Uint8Array.from(bytes.splice(0));
  }
  yield Uint8Array.from(bytes);
}

/** A label rides on the next move at its point, if there is one. */
function entriesUnder({ children, labels }: RecordNode): Entry[] {
  const entries: Entry[] = children.flatMap((node) => (node.move ? [{ move: node.move, node }] : []));
  if (!labels) return entries;
  const entryAt = new Map(entries.map((entry) => [byteOfMove(entry.move), entry]));
  for (const { point, text } of labels) {
    const entry = entryAt.get(byteOfMove(point));
    if (entry && entry.label === undefined) entry.label = text;
    else entries.push({ move: point, label: text });
  }
  return entries;
}

function pushNode(bytes: number[], { move, node, label, siblingFollows }: Entry, isLeaf: boolean): void {
  const text = node && commentOf(node);
  const flags =
    (siblingFollows ? FLAG.siblingFollows : 0) |
    (isLeaf ? FLAG.leaf : 0) |
    (node?.marked ? FLAG.marked : 0) |
    (text ? FLAG.comment : 0) |
    (node?.isStart ? FLAG.start : 0) |
    (node ? 0 : FLAG.labelOnly) |
    (label === undefined ? 0 : FLAG.twoMoreBytes);
  bytes.push(byteOfMove(move), flags);
  if (label !== undefined) bytes.push(0, LABEL_FLAG);
  if (text) pushText(bytes, text);
  if (label !== undefined) pushText(bytes, label);
}

function commentOf({ title = '', comment }: RecordNode): string {
  return (comment ? title + TITLE_END + comment : title).replaceAll('\n', '\r\n');
}

function pushText(bytes: number[], text: string): void {
  for (const byte of new TextEncoder().encode(text)) if (byte !== 0) bytes.push(byte);
  do bytes.push(0);
  while (bytes.length % 2 === 1);
}
