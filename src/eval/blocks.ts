// Where a weight lies among a network's integers.
import { BANK, BASE_SIZE, GROUP, GROUP_SIZE, GROUPS_AT, MAX_GROUPS, MAX_REACH } from '../kernels/shape.js';

export interface Shape {
  /** The features of each point. With none, the network cannot see where things lie. */
  readonly channels: number;
  /** How far along its lines a point's signal is felt. */
  readonly reach: number;
}

export const CHANNEL_COUNTS = Array.from({ length: MAX_GROUPS + 1 }, (_, groups) => groups * GROUP);
export const REACHES = Array.from({ length: MAX_REACH + 1 }, (_, reach) => reach);

/** The accumulators alone. */
export const FLAT_SHAPE: Shape = { channels: 0, reach: 0 };

export function groupsIn(shape: Shape): number {
  return shape.channels / GROUP;
}

export function groupAt(group: number): number {
  return GROUPS_AT + group * GROUP_SIZE;
}

export function blockSizeOf(shape: Shape): number {
  return shape.channels === 0 ? BASE_SIZE : groupAt(groupsIn(shape));
}

/** Within a layer that has so many inputs, the weight from one to a unit. */
export function layerWeightAt(inputs: number, input: number, unit: number): number {
  const inBank = unit % BANK;
  return (unit - inBank) * inputs + ((input >> 1) * BANK + inBank) * 2 + (input & 1);
}
