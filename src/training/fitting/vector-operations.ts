import { ACTIVATION_UNIT, LANES } from '../../kernels/shape.js';
import type { TensorName } from '../../network/tensors.js';
import type { FloatBlock } from './float-block.js';
import type { Variable } from './float-memory.js';
import type { FloatOperations, Tape } from './float-tape.js';

/** `leak` is the share of its gradient that passes back through a dead unit, to revive it. */
export function vectorOperations(
  tape: Tape,
  own: FloatBlock,
  enemy: FloatBlock,
  leak: number,
): FloatOperations<'accumulate' | 'dense' | 'clip' | 'add' | 'join'> {
  const { memory, inputs } = tape;
  const { kernels } = memory;

  function accumulate(embedding: TensorName, goals: TensorName): Variable {
    const sums = [own, enemy].map((block, role) => {
      const [rows, goalRows] = [block.table(embedding), block.table(goals)];
      const codes = role === 0 ? 'ownCodes' : 'enemyCodes';
      const [list, goal] = [inputs.lists[codes].address + 2, inputs.goals.address + 2 * role];
      const sum = tape.vector(LANES);
      tape.record({
        forward() {
          sum.values.fill(0);
          kernels.gatherRows(sum.values.address, goalRows.values.address, LANES, goal, 1, 2);
          kernels.gatherRows(sum.values.address, rows.values.address, LANES, list, inputs.pairsIn(codes), 4);
        },
        backward() {
          kernels.scatterRows(sum.gradient.address, goalRows.gradient.address, LANES, goal, 1, 2);
          kernels.scatterRows(
            sum.gradient.address,
            rows.gradient.address,
            LANES,
            list,
            inputs.pairsIn(codes),
            4,
          );
        },
      });
      return sum;
    });
    return join(sums);
  }

  function dense({ values, gradient }: Variable, name: TensorName, group = 0): Variable {
    const count = values.length;
    const layer = own.layer(name, group, count);
    const { units, room } = layer;
    const output = tape.vector(units);
    tape.record({
      forward() {
        kernels.denseForward(output.values.address, units, layer.values.address, room, values.address, count);
      },
      backward() {
        layer.note(values);
        kernels.denseBackward(
          output.gradient.address,
          units,
          layer.values.address,
          layer.gradient.address,
          room,
          values.address,
          gradient.address,
          count,
        );
      },
    });
    return output;
  }

  function clip({ values, gradient }: Variable, least: number, most: number): Variable {
    const { length } = values;
    const [low, high] = [least / ACTIVATION_UNIT, most / ACTIVATION_UNIT];
    const output = tape.vector(length);
    tape.record({
      forward() {
        kernels.clipForward(output.values.address, values.address, length, low, high);
      },
      backward() {
        kernels.clipBackward(
          output.gradient.address,
          values.address,
          gradient.address,
          length,
          low,
          high,
          leak,
        );
      },
    });
    return output;
  }

  function add(one: Variable, other: Variable): Variable {
    const { length } = one.values;
    const sum = tape.vector(length);
    tape.record({
      forward() {
        for (let at = 0; at < length; at++) sum.values[at] = one.values[at] + other.values[at];
      },
      backward() {
        for (let at = 0; at < length; at++) {
          one.gradient[at] += sum.gradient[at];
          other.gradient[at] += sum.gradient[at];
        }
      },
    });
    return sum;
  }

  function join(vectors: readonly Variable[]): Variable {
    const joined = tape.vector(vectors.reduce((length, { values }) => length + values.length, 0));
    let next = 0;
    for (const { values, gradient } of vectors) {
      const at = next;
      next += values.length;
      tape.record({
        forward() {
          joined.values.set(values, at);
        },
        backward() {
          kernels.addScaled(gradient.address, joined.gradient.address + 4 * at, 1, values.length);
        },
      });
    }
    return joined;
  }

  return { accumulate, dense, clip, add, join };
}
