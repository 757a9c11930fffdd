import { GROUP, LONG_SEGMENT, MAX_GROUPS, RAY_REACH, RING_REACH, SHORT_SEGMENT } from '../kernels/shape.js';

/** How much of the network a set of weights uses. What it leaves out is zeros. */
export interface Shape {
  /** The features of each point. With none, the network cannot see where things lie. */
  readonly channels: number;
  /** How far along its lines a point's signal is felt: by rings, or at the longest reach by rays. */
  readonly reach: number;
  /** How many points of each of its lines a point sees just as they lie, or 0. */
  readonly segment: number;
  /** Whether the points that make threats have features of their own, from their links. It takes channels. */
  readonly links?: true;
}

export const CHANNEL_COUNTS = Array.from({ length: MAX_GROUPS + 1 }, (_, groups) => groups * GROUP);
export const REACHES = [0, 1, RING_REACH, RAY_REACH];
export const SEGMENTS = [0, SHORT_SEGMENT, LONG_SEGMENT];

/** The accumulators alone. */
export const FLAT_SHAPE: Shape = { channels: 0, reach: 0, segment: 0 };

export function groupsIn(shape: Shape): number {
  return shape.channels / GROUP;
}

export function hasRays(shape: Shape): boolean {
  return shape.reach === RAY_REACH;
}

export function hasRings(shape: Shape): boolean {
  return !hasRays(shape);
}

export function hasLinks(shape: Shape): boolean {
  return shape.links === true;
}

export function hasShortSegments(shape: Shape): boolean {
  return shape.segment === SHORT_SEGMENT;
}

export function hasLongSegments(shape: Shape): boolean {
  return shape.segment === LONG_SEGMENT;
}
