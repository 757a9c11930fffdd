import { symmetriesOf, transform } from '../../game/symmetry.js';
import type { Point } from '../../game/types.js';
import { joinBytes } from '../bytes.js';
import { printable } from '../printable.js';
import {
  BODY_HEAD_BYTES,
  BOUNDS,
  COORDINATE_RADIX,
  LABELS_END,
  LABELS_START,
  MAX_RAPFI_SIDE,
  PADDING,
  RAPFI_RULES,
  type RapfiRecord,
  UNDECIDED,
  UTF8_NOTICE,
} from './layout.js';

type RapfiPosition = Pick<RapfiRecord, 'rule' | 'size' | 'setup'>;

/** Rapfi takes records in any order, so they are put in its own only so many at a time, which saves memory. */
const RUN_RECORDS = 2 ** 14;

const utf8 = new TextEncoder();
const textSpace = new Uint8Array(0xffff - BODY_HEAD_BYTES);

/** A key tells the colours by their counts, so Black has as many stones as White, or one more. */
export function fitsRapfi(position: RapfiPosition): boolean {
  const { size, setup } = position;
  const lead = setup.first.length - setup.second.length;
  const fitsBoard = size.width === size.height && size.width <= MAX_RAPFI_SIDE;
  return ruleNumber(position) >= 0 && fitsBoard && (lead === 0 || lead === 1);
}

/** The plain layout, which Rapfi reads as it does the packed one. There are `count` records, and each passes `fitsRapfi`. */
export function* rapfiPieces(count: number, records: Iterable<RapfiRecord>): Generator<Uint8Array> {
  const withNotice = count + 1;
  yield Uint8Array.from([...word(withNotice), ...word(withNotice >>> 16)]);
  yield framed([0, 0, 0], [0, 0, 0, 0, 0], UTF8_NOTICE);
  const run: Uint8Array[] = [];
  const endRun = (): Uint8Array => joinBytes(run.splice(0).sort(inKeyOrder));
  for (const record of records) if (run.push(recordBytes(record)) === RUN_RECORDS) yield endRun();
  yield endRun();
}

function ruleNumber({ rule }: RapfiPosition): number {
  return RAPFI_RULES.findIndex(({ name }) => name === rule.name);
}

/** Rapfi looks a position up only in the orientation whose sorted stones come first. */
function recordBytes(record: RapfiRecord): Uint8Array {
  const { size, setup, label, value, depth, bound } = record;
  const images = symmetriesOf(size).map((symmetry) => {
    const turn = (point: Point): Point => transform(point, symmetry, size);
    const sorted = (stones: readonly Point[]): Uint16Array => {
      const words = new Uint16Array(stones.length);
      for (const [index, stone] of stones.entries()) {
        const { x, y } = turn(stone);
        words[index] = 256 * x + y;
      }
      return words.sort();
    };
    return { turn, black: sorted(setup.first), white: sorted(setup.second) };
  });
  type Image = (typeof images)[number];
  const inOrder = (a: Image, b: Image): number => compare(a.black, b.black) || compare(a.white, b.white);
  const [least] = images.sort(inOrder);
  const alike = images.filter((image) => inOrder(image, least) === 0);
  // In a symmetrical position, it looks for a label only at the first of the point's images.
  const labelPoint = (point: Point): Point =>
    alike.map(({ turn }) => turn(point)).sort((a, b) => a.y - b.y || a.x - b.x)[0];
  const [black, white] = [least.black, least.white].map(bytesOf);
  const isEven = black.length === white.length;
  if (isEven !== (setup.toMove === 'first')) (isEven ? black : white).push(PADDING, PADDING);

  const key = [ruleNumber(record), size.width, size.height, ...black, ...white];
  const head = [
    label ? label.charCodeAt(0) : UNDECIDED,
    ...word(value),
    ...word(4 * depth + BOUNDS.indexOf(bound)),
  ];
  return framed(key, head, textOf(record, labelPoint));
}

function bytesOf(stones: Uint16Array): number[] {
  const bytes: number[] = [];
  for (const stone of stones) bytes.push(stone >> 8, stone & 0xff);
  return bytes;
}

function textOf({ comment, labels }: RapfiRecord, turn: (point: Point) => Point): string {
  const digit = (coordinate: number): string => coordinate.toString(COORDINATE_RADIX).toUpperCase();
  const lines = labels.map(
    ({ point, text }) => digit(turn(point).x) + digit(turn(point).y) + printable(text),
  );
  const needsLabels = lines.length > 0 || comment.startsWith(LABELS_START);
  return (needsLabels ? LABELS_START + lines.join('\n') + LABELS_END : '') + comment;
}

/** Text that a body cannot hold is cut between two characters. */
function framed(key: readonly number[], head: readonly number[], text: string): Uint8Array {
  const { written } = utf8.encodeInto(text, textSpace);
  const start = [...word(key.length), ...key, ...word(head.length + written), ...head];
  return joinBytes([Uint8Array.from(start), textSpace.subarray(0, written)]);
}

/** By rule and size, then by the key's length, then by its stones. */
function inKeyOrder(a: Uint8Array, b: Uint8Array): number {
  return a[2] - b[2] || a[3] - b[3] || a[1] - b[1] || compare(a, b);
}

function compare(a: ArrayLike<number>, b: ArrayLike<number>): number {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return a[index] - b[index];
  return 0;
}

function word(value: number): number[] {
  return [value & 0xff, (value >> 8) & 0xff];
}
