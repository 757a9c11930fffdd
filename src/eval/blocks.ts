// Where a weight lies among a network's integers.
import {
  BANK,
  BASE_SIZE,
  GROUP,
  GROUP_SIZE,
  GROUPS_AT,
  MAX_GROUPS,
  MAX_REACH,
  SEGMENT,
  SEGMENTS_SIZE,
} from '../kernels/shape.js';

export interface Shape {
  /** The features of each point. With none, the network cannot see where things lie. */
  readonly channels: number;
  /** How far along its lines a point's signal is felt. */
  readonly reach: number;
  /** How many points of each of its lines a point sees just as they lie, or 0. */
  readonly segment: number;
}

export const CHANNEL_COUNTS = Array.from({ length: MAX_GROUPS + 1 }, (_, groups) => groups * GROUP);
export const REACHES = Array.from({ length: MAX_REACH + 1 }, (_, reach) => reach);
export const SEGMENTS = [0, SEGMENT];

/** The accumulators alone. */
export const FLAT_SHAPE: Shape = { channels: 0, reach: 0, segment: 0 };

export function groupsIn(shape: Shape): number {
  return shape.channels / GROUP;
}

export function groupAt(group: number): number {
  return GROUPS_AT + group * GROUP_SIZE;
}

export function segmentsAt(shape: Shape, group: number): number {
  return groupAt(groupsIn(shape)) + (shape.segment > 0 ? group * SEGMENTS_SIZE : 0);
}

export function blockSizeOf(shape: Shape): number {
  return shape.channels === 0 ? BASE_SIZE : segmentsAt(shape, groupsIn(shape));
}

/** A block in another shape: with the parts that both have, and zeros for the others. */
export function reshaped(block: Int16Array, from: Shape, to: Shape): Int16Array {
  const values = new Int16Array(blockSizeOf(to));
  const [fromSegments, toSegments] = [from, to].map((shape) => segmentsAt(shape, 0));
  values.set(block.subarray(0, Math.min(fromSegments, toSegments, values.length)));
  if (toSegments < values.length)
    values.set(block.subarray(fromSegments, fromSegments + values.length - toSegments), toSegments);
  return values;
}

/** Within a layer that has so many inputs, the weight from one to a unit. */
export function layerWeightAt(inputs: number, input: number, unit: number): number {
  const inBank = unit % BANK;
  return (unit - inBank) * inputs + ((input >> 1) * BANK + inBank) * 2 + (input & 1);
}
