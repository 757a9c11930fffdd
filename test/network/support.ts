import { randomBelow } from '../../src/game/random.js';
import { GROUP } from '../../src/kernels/shape.js';
import { groupsIn } from '../../src/network/shape.js';
import { specOf, TENSOR_NAMES, tensorsIn } from '../../src/network/tensors.js';
import { factorsAmong } from '../../src/training/fitting/factors.js';

export const WIDEST = { channels: 32, reach: 4, segment: 9, links: true };
export const RINGED = { ...WIDEST, reach: 2, segment: 7 };

function randomTensor(random, name, shape) {
  const { rows, columns, isPerGroup, sharing } = specOf(name);
  const fitted = sharing ? factorsAmong(sharing.among).entries.map(([row]) => row) : [...Array(rows).keys()];
  const values = new Int16Array((isPerGroup ? groupsIn(shape) : 1) * rows * columns);
  if (!tensorsIn(shape).includes(name)) return values;
  for (let first = 0; first < values.length; first += rows * columns) {
    for (const row of fitted)
      for (let column = 0; column < columns; column++)
        values[first + row * columns + column] = randomBelow(random, 101) - 50;
    if (name === 'rings') values.fill(0, first + 2 * shape.reach * GROUP, first + rows * columns);
  }
  return values;
}

/** Noise, but for the zeros of empty ground and of what the shape leaves out. */
export function randomWeights(random, blocks, shape) {
  const block = () =>
    Object.fromEntries(TENSOR_NAMES.map((name) => [name, randomTensor(random, name, shape)]));
  return { shape, margins: { razorDepth: 32 }, blocks: Array.from({ length: blocks }, block), note: 'noise' };
}
