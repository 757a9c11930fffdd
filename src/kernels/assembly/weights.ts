// Where the weights in use lie. The build writes `offsets` from the table of tensors.
import { WEIGHTS } from '../layout';
import { RAY_REACH } from '../shape';
import { BLOCK_BYTES, GROUP_BYTES } from './offsets';

export let groups: i32 = 0;
export let hasRays = false;
export let segmentLength: i32 = 0;
export let hasLinks = false;
let secondBlock: i32 = 0;

export function storeShape(blocks: i32, newGroups: i32, reach: i32, segment: i32, links: bool): void {
  hasRays = reach === RAY_REACH;
  segmentLength = segment;
  hasLinks = links;
  groups = newGroups;
  secondBlock = (blocks - 1) * BLOCK_BYTES;
}

export function blockOf(side: i32): i32 {
  return WEIGHTS + side * secondBlock;
}

/** What the offset of a tensor adds to, for one group's matrix. */
export function groupOf(side: i32, group: i32): i32 {
  return blockOf(side) + group * GROUP_BYTES;
}
