import type { Point, Size } from './types.js';

/** Mirrors first, then swaps columns with rows. */
export interface Symmetry {
  readonly mirrorX: boolean;
  readonly mirrorY: boolean;
  readonly transpose: boolean;
}

/** The identity comes first, and the four that fit any rectangle before the rest. */
export const SYMMETRIES: readonly Symmetry[] = Array.from({ length: 8 }, (_, bits) => ({
  mirrorX: (bits & 1) !== 0,
  mirrorY: (bits & 2) !== 0,
  transpose: (bits & 4) !== 0,
}));

/** Eight for a square board, four for any other. */
export function symmetriesOf({ width, height }: Size): readonly Symmetry[] {
  return width === height ? SYMMETRIES : SYMMETRIES.slice(0, 4);
}

export function transform(point: Point, symmetry: Symmetry, size: Size): Point {
  const x = symmetry.mirrorX ? size.width - 1 - point.x : point.x;
  const y = symmetry.mirrorY ? size.height - 1 - point.y : point.y;
  return symmetry.transpose ? { x: y, y: x } : { x, y };
}

export function inverse(symmetry: Symmetry): Symmetry {
  return symmetry.transpose
    ? { ...symmetry, mirrorX: symmetry.mirrorY, mirrorY: symmetry.mirrorX }
    : symmetry;
}
