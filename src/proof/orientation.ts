/** One name for a position and all its mirror images. */

import { allPoints, cellOf } from '../game/geometry.js';
import type { State } from '../game/state.js';
import { inverse, type Symmetry, symmetriesOf, transform } from '../game/symmetry.js';
import type { Point, Size } from '../game/types.js';
import { perSize } from './per-size.js';

const CELLS_PER_CHARACTER = 8;

/** How a position lies against the standard image of its kind. */
export class Orientation {
  /** For each cell of the position, its place in the standard image. */
  private readonly places: Uint16Array;

  constructor(
    private readonly symmetry: Symmetry,
    private readonly size: Size,
  ) {
    const images = allPoints(size).map((point) => this.toStandard(point));
    this.places = Uint16Array.from(images, (image) => cellOf(size, image));
  }

  toStandard(point: Point): Point {
    return transform(point, this.symmetry, this.size);
  }

  fromStandard(point: Point): Point {
    return transform(point, inverse(this.symmetry), this.size);
  }

  cellsToStandard(cells: Uint8Array): Uint8Array {
    const image = new Uint8Array(cells.length);
    for (let cell = 0; cell < cells.length; cell++) image[this.places[cell]] = cells[cell];
    return image;
  }

  cellsFromStandard(image: Uint8Array): Uint8Array {
    return image.map((_, cell) => image[this.places[cell]]);
  }
}

export interface Placement {
  /** The same for positions that are mirror images, with the same side to move. */
  readonly key: string;
  readonly orientation: Orientation;
}

const orientationsOf = perSize((size) =>
  symmetriesOf(size).map((symmetry) => new Orientation(symmetry, size)),
);

/** The standard image is the one with the least key. */
export function placementOf(state: State): Placement {
  return orientationsOf(state.grid.size)
    .map((orientation) => ({ key: keyOf(state, orientation.cellsToStandard(state.grid.cells)), orientation }))
    .reduce((least, other) => (other.key < least.key ? other : least));
}

/** Every stone is in the key, so no two positions share one. */
export function keyOf({ grid, captured, fiveToBreak }: State, cells: Uint8Array = grid.cells): string {
  const codes = [captured.first, captured.second, Number(fiveToBreak)];
  for (let start = 0; start < cells.length; start += CELLS_PER_CHARACTER) {
    let code = 0;
    const end = Math.min(start + CELLS_PER_CHARACTER, cells.length);
    for (let cell = start; cell < end; cell++) code = (code << 2) | cells[cell];
    codes.push(code);
  }
  return String.fromCharCode(...codes);
}
