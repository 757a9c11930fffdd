import { InputError, quoted } from '../game/errors.js';
import { isOnBoard } from '../game/geometry.js';
import { offBoard } from '../game/notation.js';
import type { Point, Size } from '../game/types.js';
import { checkLimit } from './limits.js';
import { filledLines, type TextLine } from './text.js';

/** A line of one of the formats that are made of numbers. A line of anything else has none. */
export interface NumberRow extends TextLine {
  readonly numbers: readonly number[];
}

/** Commas, semicolons, tabs, bars or spaces part the numbers, and a spreadsheet may have quoted them. */
export function* numberRows(text: string): Generator<NumberRow> {
  for (const line of filledLines(text)) {
    checkLimit(line.text.length, 'characters in a line');
    const fields = line.text.replaceAll('\u2212', '-').match(/[^\s,;|"]+/g) ?? [];
    const allNumbers = fields.every((field) => /^[-+]?\d{1,15}$/.test(field));
    yield { ...line, numbers: allNumbers ? fields.map(Number) : [] };
  }
}

export function pointOnBoard(x: number, y: number, size: Size, written: string, advice = ''): Point {
  if (isOnBoard({ x, y }, size)) return { x, y };
  throw new InputError(`${written}: ${offBoard(size)}${advice}`);
}

export function unexpectedLine({ number, text }: TextLine, expected: string): InputError {
  return new InputError(`line ${number}: expected ${expected}, found ${quoted(text)}`);
}
