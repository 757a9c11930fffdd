// What each row of segments stands for, in the order in which the kernels number them.
import { LONG_SEGMENT, SHORT_SEGMENT } from '../../kernels/shape.js';

/** For each point: 0 if it is empty, 1 for the mover's stone, 2 for the opponent's, or WALL. */
export type Segment = readonly number[];

const WALL = 3;
const ON_BOARD = [0, 1, 2];

/** Every way to fill so many points, from the nearest outwards. */
function halvesOf(length: number): number[][] {
  if (length === 0) return [[]];
  const further = halvesOf(length - 1);
  return [...ON_BOARD.flatMap((field) => further.map((rest) => [field, ...rest])), Array(length).fill(WALL)];
}

/** By row. The diagonals' long segments follow those of the straight lines. */
export function segmentsOf(length: number): Segment[] {
  const halves = halvesOf(length >> 1);
  const segments = ON_BOARD.flatMap((centre) =>
    halves.flatMap((before, index) =>
      halves.slice(0, index + 1).map((after) => [...before.toReversed(), centre, ...after]),
    ),
  );
  return length === LONG_SEGMENT ? [...segments, ...segments] : segments;
}

export function holdsStone(segment: Segment): boolean {
  return segment.some((field) => field % WALL !== 0);
}

/** Two bits to a field, the first in the lowest. */
export function packed(fields: readonly number[]): number {
  return fields.reduceRight((rest, field) => 4 * rest + field, 0);
}

/** For each long segment's row, that of the short one in its middle. */
export function innerRows(): number[] {
  const rows: number[] = [];
  for (const [row, segment] of segmentsOf(SHORT_SEGMENT).entries())
    for (const image of [segment, segment.toReversed()]) rows[packed(image)] = row;
  return segmentsOf(LONG_SEGMENT).map((segment) => rows[packed(segment.slice(1, -1))]);
}
