import { expect, test } from 'vitest';
import { allPoints } from '../../src/game/geometry.js';
import {
  columnName,
  formatMoves,
  formatPoint,
  parseMoves,
  parsePoint,
  parseSize,
} from '../../src/game/notation.js';

const size = parseSize(19);

test('columns count from a at the left, and rows from 1 at the bottom', () => {
  expect(parsePoint('a1', size)).toEqual({ x: 0, y: 18 });
  expect([8, 25, 26, 58].map((x) => columnName(x))).toEqual(['i', 'z', 'aa', 'bg']);
});

test('go coordinates skip i', () => {
  expect(parsePoint('K10', size, 'go')).toEqual(parsePoint('j10', size));
  expect(() => parsePoint('i10', size, 'go')).toThrow('no column i');
});

test.each(['standard', 'go'] as const)(
  'every point of the largest board reads back in %s coordinates',
  (coords) => {
    const largest = parseSize(59);
    const points = allPoints(largest);
    expect(points.map((point) => parsePoint(formatPoint(point, largest, coords), largest, coords))).toEqual(
      points,
    );
  },
);

test.each(['h8i9j10pass', 'H8 I9, J10; Pass', '1. h8 i9 2. j10 pass', '1.h8 i9\r\n2.j10 pass\r\n'])(
  '%j is the same four moves',
  (text) => expect(formatMoves(parseMoves(text, size), size)).toBe('h8 i9 j10 pass'),
);

test('a word that is no point is named with its place', () => {
  expect(() => parseMoves('h8 9i', size)).toThrow(
    'move 2, "9i": a point is a column letter and a row number',
  );
});

test('a size gives the width first', () => {
  expect(parseSize('20x15')).toEqual({ width: 20, height: 15 });
  expect(() => parseSize('big')).toThrow('write one number, or two');
});
