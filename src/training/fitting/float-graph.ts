// The network's operations in floating point. Each has one forward and one backward, and the graph gives their order.
import type { FloatKernels } from '../../kernels/floats.js';
import { GRID_CELLS, MAX_CELLS } from '../../kernels/layout.js';
import { ACTIVATION_UNIT, GROUP, LANES, POOL_SHIFT, POOLED, SCORE_COLUMNS } from '../../kernels/shape.js';
import type { Operations, Points, Source } from '../../network/graph.js';
import { FEATURE_UNIT, type TensorName } from '../../network/tensors.js';
import type { ListName } from './examples.js';
import type { FloatBlock } from './float-block.js';
import type { FloatInputs } from './float-inputs.js';
import type { FloatMemory, Variable } from './float-memory.js';

interface Step {
  forward(): void;
  /** Adds to the gradients of whatever the forward read. */
  backward(): void;
}

interface FeatureMap extends Variable {
  readonly points: Points;
}

/** Adds to a feature map. */
type Term = (map: Variable) => Step;

const POOL_SCALE = FEATURE_UNIT / 2 ** POOL_SHIFT / ACTIVATION_UNIT;

export class FloatGraph implements Operations<Variable, Term, FeatureMap, Variable> {
  private readonly steps: Step[] = [];
  private readonly vectors: Variable[] = [];
  private readonly maps: FeatureMap[] = [];
  private readonly kernels: FloatKernels;

  /** `leak` is the share of its gradient that passes back through a dead unit, to revive it. */
  constructor(
    private readonly memory: FloatMemory,
    private readonly inputs: FloatInputs,
    private readonly own: FloatBlock,
    private readonly enemy: FloatBlock,
    private readonly leak: number,
  ) {
    this.kernels = memory.kernels;
  }

  forward(): void {
    for (const step of this.steps) step.forward();
  }

  /** Starts from the gradients that the outputs have been given, and leaves those at zero. */
  backward(): void {
    const { steps } = this;
    for (const { gradient, points } of this.maps)
      this.kernels.clearMap(gradient.address, this.inputs.bytes[points]);
    for (let at = steps.length - 1; at >= 0; at--) steps[at].backward();
    for (const { gradient } of this.vectors) gradient.fill(0);
  }

  accumulate(embedding: TensorName, goals: TensorName): Variable {
    const { kernels, inputs } = this;
    const sums = [this.own, this.enemy].map((block, role) => {
      const [rows, goalRows] = [block.table(embedding), block.table(goals)];
      const codes = role === 0 ? 'ownCodes' : 'enemyCodes';
      const [list, goal] = [inputs.lists[codes].address + 2, inputs.goals.address + 2 * role];
      const sum = this.vector(LANES);
      this.steps.push({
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
    return this.join(sums);
  }

  dense({ values, gradient }: Variable, name: TensorName, group = 0): Variable {
    const { kernels } = this;
    const count = values.length;
    const layer = this.own.layer(name, group, count);
    const { units, room } = layer;
    const output = this.vector(units);
    this.steps.push({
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

  clip({ values, gradient }: Variable, least: number, most: number): Variable {
    const { kernels, leak } = this;
    const { length } = values;
    const [low, high] = [least / ACTIVATION_UNIT, most / ACTIVATION_UNIT];
    const output = this.vector(length);
    this.steps.push({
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

  add(one: Variable, other: Variable): Variable {
    const { length } = one.values;
    const sum = this.vector(length);
    this.steps.push({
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

  join(vectors: readonly Variable[]): Variable {
    const { kernels } = this;
    const joined = this.vector(vectors.reduce((length, { values }) => length + values.length, 0));
    let next = 0;
    for (const { values, gradient } of vectors) {
      const at = next;
      next += values.length;
      this.steps.push({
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

  lookUp(source: Source, name: TensorName, group: number): Term {
    return this.picking(source, this.own.table(name, group));
  }

  carry(from: FeatureMap): Term {
    if (from.points === 'board') return this.picking('forcingPoints', from);
    const { kernels, inputs } = this;
    return (map) => ({
      forward() {
        kernels.addScaled(map.values.address, from.values.address, 1, inputs.bytes.forcing / 4);
      },
      backward() {
        kernels.addScaled(from.gradient.address, map.gradient.address, 1, inputs.bytes.forcing / 4);
      },
    });
  }

  relay(signals: FeatureMap, name: TensorName): Term {
    const { kernels, inputs } = this;
    const { values, gradient } = this.own.table(name);
    const [list, senders] = [inputs.lists.links.address, inputs.lists.farNumbers.address];
    return (map) => ({
      forward() {
        kernels.relayForward(
          map.values.address,
          signals.values.address,
          values.address,
          list,
          senders,
          inputs.pairsIn('links'),
        );
      },
      backward() {
        kernels.relayBackward(
          map.gradient.address,
          signals.values.address,
          signals.gradient.address,
          values.address,
          gradient.address,
          list,
          senders,
          inputs.pairsIn('links'),
        );
      },
    });
  }

  spread(signals: Variable, name: TensorName, reach: number, group: number): Term {
    const { kernels } = this;
    const { values, gradient } = this.own.table(name, group);
    const rings = 2 * reach;
    return (map) => ({
      forward() {
        kernels.spreadForward(map.values.address, signals.values.address, values.address, rings);
      },
      backward() {
        kernels.spreadBackward(
          map.gradient.address,
          signals.values.address,
          signals.gradient.address,
          values.address,
          gradient.address,
          rings,
        );
      },
    });
  }

  rectify(points: Points, terms: readonly Term[]): FeatureMap {
    const { kernels } = this;
    const { bytes } = this.inputs;
    const map = { ...this.memory.variable(GRID_CELLS * GROUP), points };
    const parts = terms.map((term) => term(map));
    this.maps.push(map);
    this.steps.push({
      forward() {
        kernels.clearMap(map.values.address, bytes[points]);
        for (const part of parts) part.forward();
        kernels.rectifyForward(map.values.address, bytes[points]);
      },
      backward() {
        kernels.rectifyBackward(map.values.address, map.gradient.address, bytes[points]);
        for (const part of parts) part.backward();
      },
    });
    return map;
  }

  pool({ values, gradient, points }: FeatureMap): Variable {
    const { kernels } = this;
    const { bytes } = this.inputs;
    const pooled = this.vector(POOLED);
    const peaks = this.memory.floats(GROUP).address;
    this.steps.push({
      forward() {
        kernels.poolForward(pooled.values.address, peaks, values.address, bytes[points], POOL_SCALE);
      },
      backward() {
        kernels.poolBackward(pooled.gradient.address, peaks, gradient.address, bytes[points], POOL_SCALE);
      },
    });
    return pooled;
  }

  /** The gradient of the logits is not cleared: each example sets that of its own moves. */
  score(codes: TensorName, distances: TensorName): Variable {
    const { inputs } = this;
    const [byCode, byDistance] = [this.own.table(codes), this.own.table(distances)];
    const logits = this.memory.variable(MAX_CELLS);
    this.steps.push({
      forward() {
        const { places, scoreRows: rows, rowsPerMove, situation } = inputs.example;
        for (let move = 0, at = 0; move < places.length; move++) {
          let logit = 0;
          for (let part = 0; part < rowsPerMove; part += 2) {
            const { values } = part === 0 ? byDistance : byCode;
            logit += values[rows[at++] * SCORE_COLUMNS + 2 * situation];
            logit += values[rows[at++] * SCORE_COLUMNS + 2 * situation + 1];
          }
          logits.values[move] = logit;
        }
      },
      backward() {
        const { places, scoreRows: rows, rowsPerMove, situation } = inputs.example;
        for (let move = 0, at = 0; move < places.length; move++) {
          const passed = logits.gradient[move];
          for (let part = 0; part < rowsPerMove; part += 2) {
            const { gradient } = part === 0 ? byDistance : byCode;
            gradient[rows[at++] * SCORE_COLUMNS + 2 * situation] += passed;
            gradient[rows[at++] * SCORE_COLUMNS + 2 * situation + 1] += passed;
          }
        }
      },
    });
    return logits;
  }

  match(logits: Variable, map: FeatureMap, queries: Variable): Variable {
    const { kernels, inputs } = this;
    const places = inputs.lists[map.points === 'board' ? 'places' : 'forcingNumbers'].address;
    this.steps.push({
      forward() {
        const query = queries.values.address + 4 * GROUP * inputs.example.situation;
        kernels.matchForward(
          logits.values.address,
          places,
          inputs.example.places.length,
          map.values.address,
          query,
        );
      },
      backward() {
        const at = 4 * GROUP * inputs.example.situation;
        kernels.matchBackward(
          logits.gradient.address,
          places,
          inputs.example.places.length,
          map.values.address,
          map.gradient.address,
          queries.values.address + at,
          queries.gradient.address + at,
        );
      },
    });
    return logits;
  }

  /** Adds to each point of a list the row that it is paired with. */
  private picking(name: ListName, { values, gradient }: Variable): Term {
    const { kernels, inputs } = this;
    const list = inputs.lists[name].address;
    return (map) => ({
      forward() {
        kernels.lookUpForward(map.values.address, values.address, list, inputs.pairsIn(name));
      },
      backward() {
        kernels.lookUpBackward(map.gradient.address, gradient.address, list, inputs.pairsIn(name));
      },
    });
  }

  private vector(length: number): Variable {
    const vector = this.memory.variable(length);
    this.vectors.push(vector);
    return vector;
  }
}
