import type { Random } from '../../game/random.js';
import { lengthOf, matrixOf, specOf, type TensorName, type Tensors } from '../../network/tensors.js';
import type { FloatMemory } from './float-memory.js';
import { FloatLayer, FloatTable, type FloatTensor, type Origin } from './float-tensors.js';

/** What a matrix's parameters are called in a saved state. */
export function stateName(block: number, name: TensorName, group: number): string {
  return `${block}/${name}/${group}`;
}

/** One side's tensors in floating point. Each is made when the graph first asks for it. */
export class FloatBlock {
  /** The matrices of each, by group. */
  readonly tensors = new Map<TensorName, FloatTensor[]>();

  constructor(
    private readonly memory: FloatMemory,
    private readonly index: number,
    private readonly start: Tensors,
    private readonly random: Random,
  ) {}

  table(name: TensorName, group = 0): FloatTable {
    return this.obtain(name, group, (origin) => new FloatTable(this.memory, origin));
  }

  layer(name: TensorName, group: number, inputs: number): FloatLayer {
    return this.obtain(name, group, (origin) => new FloatLayer(this.memory, origin, inputs));
  }

  integers(): Tensors {
    const tensors: { [name in TensorName]?: Int16Array } = {};
    for (const [name, matrices] of this.tensors) {
      tensors[name] = new Int16Array(matrices.length * lengthOf(name));
      for (const [group, matrix] of matrices.entries())
        tensors[name].set(matrix.integers(), group * lengthOf(name));
    }
    return tensors;
  }

  private obtain<Kind extends FloatTensor>(
    name: TensorName,
    group: number,
    make: (origin: Origin) => Kind,
  ): Kind {
    const matrices = this.tensors.get(name) ?? [];
    this.tensors.set(name, matrices);
    matrices[group] ??= make({
      name: stateName(this.index, name, group),
      spec: specOf(name),
      start: matrixOf(this.start, name, group),
      random: this.random,
    });
    return matrices[group] as Kind;
  }
}
