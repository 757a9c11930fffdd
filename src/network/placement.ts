// Where the tensors lie in the kernels' memory. The build hands these addresses to the kernels as constants.
import { BANK, MAX_GROUPS } from '../kernels/shape.js';
import { groupsIn, type Shape } from './shape.js';
import {
  lengthOf,
  matrixOf,
  specOf,
  TENSOR_NAMES,
  type TensorName,
  type Tensors,
  tensorsIn,
} from './tensors.js';

const CACHE_LINE = 64;

const SHARED = TENSOR_NAMES.filter((name) => !specOf(name).isPerGroup);
const PER_GROUP = TENSOR_NAMES.filter((name) => specOf(name).isPerGroup);

function bytesOf(names: readonly TensorName[]): number {
  return names.reduce((bytes, name) => bytes + Math.ceil((2 * lengthOf(name)) / CACHE_LINE) * CACHE_LINE, 0);
}

export const GROUP_BYTES = bytesOf(PER_GROUP);
/** Of one side's tensors. */
export const BLOCK_BYTES = bytesOf(SHARED) + MAX_GROUPS * GROUP_BYTES;

/** In bytes from the start of a block. A further group's matrix lies GROUP_BYTES on. */
export function offsetOf(name: TensorName): number {
  const order = [...SHARED, ...PER_GROUP];
  return bytesOf(order.slice(0, order.indexOf(name)));
}

/** SIMD reads a layer's weights by bank, pair of inputs, unit, and input within the pair. Its biases stay last. */
export function bankedIndex(inputs: number, units: number, input: number, unit: number): number {
  const inBank = unit % BANK;
  return (unit - inBank) * inputs + ((input >> 1) * Math.min(units, BANK) + inBank) * 2 + (input & 1);
}

function placeMatrix(to: Int16Array, name: TensorName, values: Int16Array): void {
  const { rows, columns, isLayer } = specOf(name);
  to.set(values);
  for (let input = 0; isLayer && input < rows - 1; input++) {
    for (let unit = 0; unit < columns; unit++)
      to[bankedIndex(rows - 1, columns, input, unit)] = values[input * columns + unit];
  }
}

/** Writes one side's tensors from the start of `block`. Those that the shape leaves out then cost no memory. */
export function placeTensors(block: Int16Array, tensors: Tensors, shape: Shape): void {
  for (const name of tensorsIn(shape)) {
    for (let group = 0; group < (specOf(name).isPerGroup ? groupsIn(shape) : 1); group++) {
      const at = (offsetOf(name) + group * GROUP_BYTES) / 2;
      placeMatrix(block.subarray(at), name, matrixOf(tensors, name, group));
    }
  }
}
