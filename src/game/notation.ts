import { atPlace, InputError, quoted } from './errors.js';
import { checkSize, isOnBoard } from './geometry.js';
import type { Move, Point, Size } from './types.js';

/** `go` skips the letter i, as Pente and Go players do. */
export type Coords = 'standard' | 'go';

const LETTERS: Readonly<Record<Coords, string>> = {
  standard: 'abcdefghijklmnopqrstuvwxyz',
  go: 'abcdefghjklmnopqrstuvwxyz',
};

/** `a` for column 0; after `z` come `aa`, `ab` and so on. */
export function columnName(x: number, coords: Coords = 'standard'): string {
  const letters = LETTERS[coords];
  const before = x < letters.length ? '' : columnName(Math.floor(x / letters.length) - 1, coords);
  return before + letters[x % letters.length];
}

export function parseColumn(name: string, coords: Coords = 'standard'): number {
  const letters = LETTERS[coords];
  let number = 0;
  for (const letter of name.toLowerCase()) {
    if (!letters.includes(letter))
      throw new InputError(`${coords} coordinates have no column ${letter}`, 'bad-point');
    number = number * letters.length + letters.indexOf(letter) + 1;
  }
  return number - 1;
}

export function formatPoint(point: Point, size: Size, coords: Coords = 'standard'): string {
  return isOnBoard(point, size)
    ? columnName(point.x, coords) + (size.height - point.y)
    : `${point.x},${point.y}`;
}

export function formatMove(move: Move, size: Size, coords: Coords = 'standard'): string {
  return move === 'pass' ? move : formatPoint(move, size, coords);
}

/** With spaces between the moves. */
export function formatMoves(moves: readonly Move[], size: Size, coords: Coords = 'standard'): string {
  return moves.map((move) => formatMove(move, size, coords)).join(' ');
}

export function offBoard(size: Size): string {
  return `the point is off the ${formatSize(size)} board`;
}

export function parsePoint(text: string, size: Size, coords: Coords = 'standard'): Point {
  const [name, column, row] = /^([a-z]{1,3})(\d{1,4})$/.exec(text.trim().toLowerCase()) ?? [];
  if (!name)
    throw new InputError(
      `${quoted(text)}: a point is a column letter and a row number, such as h8`,
      'bad-point',
    );
  return atPlace(name, () => {
    const point = { x: parseColumn(column, coords), y: size.height - Number(row) };
    if (!isOnBoard(point, size)) throw new InputError(offBoard(size), 'bad-point');
    return point;
  });
}

export function parseMove(text: string, size: Size, coords: Coords = 'standard'): Move {
  return text.trim().toLowerCase() === 'pass' ? 'pass' : parsePoint(text, size, coords);
}

/** A move by name or as data, from a caller whom no compiler may have checked. */
export function moveFrom(given: Move | string, size: Size, coords?: Coords): Move {
  if (typeof given === 'string') return parseMove(given, size, coords);
  if (typeof given?.x === 'number' && typeof given.y === 'number') return given;
  throw new InputError('a point is a name such as h8, or an object with x and y', 'bad-point');
}

export function pointFrom(given: Point | string, size: Size, coords?: Coords): Point {
  const move = moveFrom(given, size, coords);
  if (move === 'pass') throw new InputError('a pass is not a point');
  return move;
}

/** Separators and move numbers, or else (in the group) a pass, a point, or a word that is neither. */
const TOKEN = /[\s,;-]+|\d+[.)]+|(pass|[a-z]{1,3}\d+|[^\s,;]+)/gi;

/** The words of `h8i9j10`, `H8 I9, J10` or `1. h8 i9 2. j10`, not yet checked. */
export function splitMoves(text: string): string[] {
  return [...text.matchAll(TOKEN)].map((match) => match[1]).filter((word) => word !== undefined);
}

/** Reads moves from one string, or from a list. It does not ask whether they are legal. */
export function parseMoves(
  text: string | readonly (Move | string)[],
  size: Size,
  coords: Coords = 'standard',
): Move[] {
  return (typeof text === 'string' ? splitMoves(text) : text).map((word, index) => {
    try {
      return moveFrom(word, size, coords);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`move ${index + 1}, ${error.message}`, error.code)
        : error;
    }
  });
}

/** A list of points that are not moves of a game. */
export function parsePoints(
  text: string | readonly (Point | string)[],
  size: Size,
  coords: Coords = 'standard',
): Point[] {
  return (typeof text === 'string' ? splitMoves(text) : text).map((word) =>
    typeof word === 'string' ? parsePoint(word, size, coords) : pointFrom(word, size),
  );
}

/** Reads `15` or `20x15`, width first. */
export function parseSize(text: string | number): Size {
  const [, width, height = width] = /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(String(text).trim()) ?? [];
  if (!width) throw new InputError(`size ${quoted(String(text))}: write one number, or two as in 20x15`);
  return checkSize({ width: Number(width), height: Number(height) });
}

export function formatSize({ width, height }: Size): string {
  return `${width}x${height}`;
}
