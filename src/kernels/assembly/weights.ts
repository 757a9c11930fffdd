// The shape of the weights in use, and where their parts lie.
import { WEIGHTS } from '../layout';
import { BASE_SIZE, GROUP_SIZE, GROUPS_AT } from '../shape';

export let groups: i32 = 0;
export let reach: i32 = 0;
let secondBlock: i32 = 0;

export function storeShape(blocks: i32, newGroups: i32, newReach: i32): void {
  groups = newGroups;
  reach = newReach;
  secondBlock = (blocks - 1) * (groups === 0 ? BASE_SIZE : GROUPS_AT + groups * GROUP_SIZE) * 2;
}

export function blockOf(side: i32): i32 {
  return WEIGHTS + side * secondBlock;
}

export function groupOf(side: i32, group: i32): i32 {
  return blockOf(side) + (GROUPS_AT + group * GROUP_SIZE) * 2;
}
