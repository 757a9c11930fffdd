/** A book as text: a header, then a line for each turn, with its position, its score and its depth. */

import { filledLines } from '../formats/text.js';
import { atPlace, InputError, quoted } from '../game/errors.js';
import { cellOf } from '../game/geometry.js';
import { formatPoint, formatSize, parsePoints, parseSize } from '../game/notation.js';
import { parseRule } from '../game/rules.js';
import type { Point, Rule, Size } from '../game/types.js';
import { refuseNewer } from '../record/versions.js';
import { Book } from './book.js';

const FORMAT = 'tessera-book';
const VERSION = 1;
const EMPTY_BOARD = '-';

/** What the files of `openings/` are called, before their extension. */
export function openingsName(rule: Rule, { width, height }: Size): string {
  return `${rule.name}-${width === height ? width : formatSize({ width, height })}`;
}

export function formatBook({ rule, size, entries }: Book): string {
  const names = (points: readonly Point[]): string =>
    points.map((point) => formatPoint(point, size)).join('');
  const lines = entries.flatMap(({ moves, turns }) =>
    turns.map(
      ({ stones, score, depth }) => `${names(moves) || EMPTY_BOARD} ${names(stones)} ${score} ${depth}`,
    ),
  );
  return `${[`${FORMAT} ${VERSION} ${rule.name} ${formatSize(size)} ${lines.length}`, ...lines].join('\n')}\n`;
}

/** `source` names the file in errors. */
export function parseBook(text: string, source: string): Book {
  return atPlace(source, () => {
    const rows = Array.from(filledLines(text), (line) => ({ ...line, fields: fieldsOf(line.text) })).filter(
      ({ fields }) => fields.length > 0 && !fields[0].startsWith('#'),
    );
    // A title may stand before the header.
    const headerAt = rows.slice(0, 2).findIndex(({ fields }) => fields[0] === FORMAT);
    if (headerAt < 0) throw new InputError('it is not a Tessera book');
    const [header, ...body] = rows.slice(headerAt);
    const book = emptyBook(header.fields, body.length);
    for (const { number, fields } of body) atPlace(`line ${number}`, () => addTurn(book, fields));
    return book;
  });
}

function fieldsOf(line: string): string[] {
  return line.toLowerCase().match(/[^\s,;"]+/g) ?? [];
}

function emptyBook([, version, rule, size, count]: readonly string[], lineCount: number): Book {
  refuseNewer('a book', version, VERSION);
  if (Number(version) !== VERSION || count === undefined) throw new InputError('its header is damaged');
  if (Number(count) !== lineCount) {
    throw new InputError(`it is damaged: it holds ${lineCount} turns, and its header says ${quoted(count)}`);
  }
  return new Book(parseRule(rule), parseSize(size));
}

function addTurn(book: Book, fields: readonly string[]): void {
  const [position, turn, score, depth] = fields;
  if (fields.length !== 4 || !/^[-+]?\d+$/.test(score) || !/^\d+$/.test(depth)) {
    throw new InputError('expected a position, a turn, a score and a depth');
  }
  const moves = parsePoints(position, book.size);
  const stones = parsePoints(turn, book.size);
  const taken = new Set([...moves, ...stones].map((point) => cellOf(book.size, point)));
  if (taken.size < moves.length + stones.length) throw new InputError('a point is played twice');
  if (stones.length === 0 || stones.length > book.rule.stonesPerTurn) {
    throw new InputError(`${quoted(turn)} is not a turn of ${book.rule.name}`);
  }
  book.add(moves, { stones, score: Number(score), depth: Number(depth) });
}
