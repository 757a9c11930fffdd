// The shape of the weights in use, and where their parts lie.
import { WEIGHTS } from '../layout';
import { BASE_SIZE, GROUP_SIZE, GROUPS_AT, SEGMENTS_SIZE } from '../shape';

export let groups: i32 = 0;
export let reach: i32 = 0;
export let hasSegments = false;
let secondBlock: i32 = 0;

export function storeShape(blocks: i32, newGroups: i32, newReach: i32, segment: i32): void {
  groups = newGroups;
  reach = newReach;
  hasSegments = segment > 0;
  const groupSize = GROUP_SIZE + (hasSegments ? SEGMENTS_SIZE : 0);
  secondBlock = (blocks - 1) * (groups === 0 ? BASE_SIZE : GROUPS_AT + groups * groupSize) * 2;
}

export function blockOf(side: i32): i32 {
  return WEIGHTS + side * secondBlock;
}

export function groupOf(side: i32, group: i32): i32 {
  return blockOf(side) + (GROUPS_AT + group * GROUP_SIZE) * 2;
}

export function segmentsOf(side: i32, group: i32): i32 {
  return groupOf(side, groups) + group * SEGMENTS_SIZE * 2;
}
