import { InputError, quoted } from '../game/errors.js';
import { isOnBoard } from '../game/geometry.js';
import { offBoard } from '../game/notation.js';
import type { Point, Size } from '../game/types.js';
import { checkLimit } from '../record/limits.js';
import { filledLines, type TextLine } from './text.js';

/** A line of one of the formats that are made of numbers. A line of anything else has none. */
export interface NumberRow extends TextLine {
  readonly numbers: readonly number[];
}

/** Commas, semicolons, tabs, bars or spaces part the numbers, and a spreadsheet may have quoted them. */
export function* numberRows(text: string): Generator<NumberRow> {
  for (const line of filledLines(text)) {
    checkLimit(line.text.length, 'characters in a line');
    const plain = line.text.normalize('NFKC').replaceAll('\u2212', '-');
    const fields = plain.match(/[^\s,;|"]+/g) ?? [];
    const allNumbers = fields.every(isWholeNumber) && !hasEmptyCell(plain);
    yield { ...line, numbers: allNumbers ? fields.map(Number) : [] };
  }
}

/** A row of numbers with a slip in it, which must not pass for a title or a name. */
export function isSpoiltRow({ text, numbers }: NumberRow): boolean {
  const cells = text.split(/[,;\t]/).filter((cell) => cell.trim() !== '');
  const count = cells.filter((cell) => isWholeNumber(cell.trim())).length;
  return numbers.length === 0 && count >= Math.max(2, cells.length / 2);
}

export function pointOnBoard(x: number, y: number, size: Size, written: string, advice = ''): Point {
  if (isOnBoard({ x, y }, size)) return { x, y };
  throw new InputError(`${written}: ${offBoard(size)}${advice}`);
}

export function unexpectedLine({ number, text }: TextLine, expected: string): InputError {
  return new InputError(`line ${number}: expected ${expected}, found ${quoted(text)}`);
}

/** Also as a spreadsheet may write it: `8.0` or `8E+00`. */
function isWholeNumber(field: string): boolean {
  return /^[-+]?\d{1,15}(\.\d+)?(e[-+]\d+)?$/i.test(field) && Number.isSafeInteger(Number(field));
}

/** One before a number, which would move that number to another column. */
function hasEmptyCell(row: string): boolean {
  return /(^|[,;])[,;][^,;]/.test(row.replace(/[\s"]/g, ''));
}
