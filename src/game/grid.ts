import { cellOf, type Direction, pointOf } from './geometry.js';
import type { Point, Side, Size } from './types.js';

/** What stands on a point. The edge is neither empty nor anyone's stone. */
export type Content = Side | 'empty' | 'edge';

const CONTENTS = ['empty', 'first', 'second'] as const;

/** Each move copies the grid, and a buffer of its own would cost more than all the rest of the move. */
const SLAB_BYTES = 8192;
let slab = new ArrayBuffer(SLAB_BYTES);
let slabUsed = 0;

function emptyCells(count: number): Uint8Array {
  if (slabUsed + count > slab.byteLength)
    [slab, slabUsed] = [new ArrayBuffer(Math.max(SLAB_BYTES, count)), 0];
  slabUsed += count;
  return new Uint8Array(slab, slabUsed - count, count);
}

/** Stones on a board, with no notion of rules. */
export class Grid {
  constructor(
    readonly size: Size,
    readonly cells: Uint8Array = emptyCells(size.width * size.height),
  ) {}

  copy(): Grid {
    const copy = new Grid(this.size);
    copy.cells.set(this.cells);
    return copy;
  }

  at(point: Point): Content {
    return this.read(point.x, point.y);
  }

  /** What stands `count` steps away; a negative count looks the other way. */
  along(from: Point, direction: Direction, count: number): Content {
    return this.read(from.x + direction.x * count, from.y + direction.y * count);
  }

  /** How many of a side's stones follow `from` without a gap, looking forwards (1) or backwards (-1). */
  runFrom(from: Point, direction: Direction, way: 1 | -1, side: Side): number {
    let count = 0;
    while (this.along(from, direction, way * (count + 1)) === side) count++;
    return count;
  }

  pointsWith(content: Content): Point[] {
    const { cells, size } = this;
    const points: Point[] = [];
    for (let cell = 0; cell < cells.length; cell++)
      if (CONTENTS[cells[cell]] === content) points.push(pointOf(size, cell));
    return points;
  }

  put(point: Point, content: Side | 'empty'): void {
    this.cells[cellOf(this.size, point)] = CONTENTS.indexOf(content);
  }

  /** Asks a question with one more stone on an empty point, and leaves the grid as it was. */
  supposing<T>(point: Point, side: Side, ask: () => T): T {
    this.put(point, side);
    const answer = ask();
    this.put(point, 'empty');
    return answer;
  }

  private read(x: number, y: number): Content {
    const { width, height } = this.size;
    return x < 0 || y < 0 || x >= width || y >= height ? 'edge' : CONTENTS[this.cells[y * width + x]];
  }
}
