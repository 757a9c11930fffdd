// Rays and long segments take the place of rings and short ones. Each starts as a copy of what it replaces.
import { blockOf, type Weights } from '../../eval/weights.js';
import { GROUP, RAY_ROWS, RAY_STEPS } from '../../kernels/shape.js';
import { groupsIn, hasLongSegments, hasRays, type Shape } from '../../network/shape.js';
import { matrixOf, type TensorName, type Tensors } from '../../network/tensors.js';
import { innerRows } from './segment-rows.js';

/** For each group, the listed rows of a tensor. A row that it lacks is zeros. */
function picked(block: Tensors, name: TensorName, rows: readonly number[], groups: number): Int16Array {
  const values = new Int16Array(groups * rows.length * GROUP);
  for (let group = 0; group < groups; group++) {
    const matrix = matrixOf(block, name, group);
    for (const [index, row] of rows.entries())
      values.set(matrix.subarray(row * GROUP, (row + 1) * GROUP), (group * rows.length + index) * GROUP);
  }
  return values;
}

/** For each ray's row, that of the ring at its step. */
function ringRows(): number[] {
  return Array.from({ length: RAY_ROWS }, (_, row) => row % RAY_STEPS);
}

/** A side's block, with whatever `shape` needs to give the same outputs. */
export function grownBlock(start: Weights, side: number, shape: Shape): Tensors {
  const block = blockOf(start, side);
  const groups = groupsIn(shape);
  const gains = (has: (some: Shape) => boolean): boolean => has(shape) && !has(start.shape);
  return {
    ...block,
    ...(gains(hasRays) && { rays: picked(block, 'rings', ringRows(), groups) }),
    ...(gains(hasLongSegments) && {
      longSegmentFeatures: picked(block, 'segmentFeatures', innerRows(), groups),
    }),
  };
}
