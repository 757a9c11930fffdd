import { InputError } from './errors.js';
import type { Point, Size } from './types.js';

export const MIN_SIDE = 5;
export const MAX_SIDE = 59;

/** One step along a line. */
export type Direction = Point;

/** The four lines through a point. */
export const LINES: readonly Direction[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: 1, y: 1 },
  { x: 1, y: -1 },
];

/** Both ways along each line. */
export const DIRECTIONS: readonly Direction[] = LINES.flatMap(({ x, y }) => [
  { x, y },
  { x: 0 - x, y: 0 - y },
]);

export function step(from: Point, direction: Direction, count: number): Point {
  return { x: from.x + direction.x * count, y: from.y + direction.y * count };
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The larger of the column and row differences. */
export function distance(a: Point, b: Point): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/** Along an even side it is the middle point with the later letter or the higher number. */
export function centreOf({ width, height }: Size): Point {
  return { x: width >> 1, y: (height - 1) >> 1 };
}

/** A point's number, row by row. */
export function cellOf({ width }: Size, { x, y }: Point): number {
  return y * width + x;
}

export function pointOf({ width }: Pick<Size, 'width'>, cell: number): Point {
  return { x: cell % width, y: Math.floor(cell / width) };
}

export function isOnBoard({ x, y }: Point, { width, height }: Size): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && x < width && y >= 0 && y < height;
}

/** Row by row from the top. */
export function allPoints({ width, height }: Size): Point[] {
  const points: Point[] = [];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) points.push({ x, y });
  return points;
}

export function checkSize(size: Size): Size {
  const { width, height } = size;
  if ([width, height].every((side) => Number.isInteger(side) && side >= MIN_SIDE && side <= MAX_SIDE))
    return size;
  throw new InputError(`size ${width}x${height}: a board has ${MIN_SIDE} to ${MAX_SIDE} points a side`);
}
