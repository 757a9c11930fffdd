import { allPoints, cellOf, type Direction } from './geometry.js';
import type { Point, Side, Size } from './types.js';

/** What stands on a point. The edge is neither empty nor anyone's stone. */
export type Content = Side | 'empty' | 'edge';

const CONTENTS = ['empty', 'first', 'second'] as const;

/** Stones on a board, with no notion of rules. */
export class Grid {
  constructor(
    readonly size: Size,
    readonly cells: Uint8Array = new Uint8Array(size.width * size.height),
  ) {}

  copy(): Grid {
    return new Grid(this.size, this.cells.slice());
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
    return allPoints(this.size).filter((point) => this.at(point) === content);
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
