import { ACTIVATION_UNIT, GROUP, POOL_SHIFT, POOLED, SENDER_WORDS } from '../../kernels/shape.js';
import type { Points, Source } from '../../network/graph.js';
import { FEATURE_UNIT, type TensorName } from '../../network/tensors.js';
import type { ListName } from './examples.js';
import type { FloatBlock } from './float-block.js';
import type { Variable } from './float-memory.js';
import type { FeatureMap, FloatOperations, Tape, Term } from './float-tape.js';

const POOL_SCALE = FEATURE_UNIT / 2 ** POOL_SHIFT / ACTIVATION_UNIT;

export function mapOperations(
  tape: Tape,
  own: FloatBlock,
): FloatOperations<'lookUp' | 'carry' | 'relay' | 'spread' | 'cast' | 'rectify' | 'pool'> {
  const { memory, inputs } = tape;
  const { kernels } = memory;

  /** Adds to each point of a list the row that it is paired with. */
  function picking(name: ListName, { values, gradient }: Variable): Term {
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

  function lookUp(source: Source, name: TensorName, group: number): Term {
    return picking(source, own.table(name, group));
  }

  function carry(from: FeatureMap): Term {
    if (from.points === 'board') return picking('forcingPoints', from);
    return (map) => ({
      forward() {
        kernels.addScaled(map.values.address, from.values.address, 1, inputs.bytes.forcing / 4);
      },
      backward() {
        kernels.addScaled(from.gradient.address, map.gradient.address, 1, inputs.bytes.forcing / 4);
      },
    });
  }

  function relay(signals: FeatureMap, name: TensorName): Term {
    const { values, gradient } = own.table(name);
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

  function spread(signals: Variable, name: TensorName, reach: number, group: number): Term {
    const { values, gradient } = own.table(name, group);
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

  function cast(signals: Variable, name: TensorName, group: number): Term {
    const { values, gradient } = own.table(name, group);
    const senders = inputs.lists.senders.address;
    const count = (): number => inputs.example.senders.length / SENDER_WORDS;
    return (map) => ({
      forward() {
        kernels.castForward(map.values.address, signals.values.address, values.address, senders, count());
      },
      backward() {
        kernels.castBackward(
          map.gradient.address,
          signals.values.address,
          signals.gradient.address,
          values.address,
          gradient.address,
          senders,
          count(),
        );
      },
    });
  }

  function rectify(points: Points, terms: readonly Term[]): FeatureMap {
    const map = tape.map(points);
    const parts = terms.map((term) => term(map));
    tape.record({
      forward() {
        kernels.clearMap(map.values.address, inputs.bytes[points]);
        for (const part of parts) part.forward();
        kernels.rectifyForward(map.values.address, inputs.bytes[points]);
      },
      backward() {
        kernels.rectifyBackward(map.values.address, map.gradient.address, inputs.bytes[points]);
        for (const part of parts) part.backward();
      },
    });
    return map;
  }

  function pool({ values, gradient, points }: FeatureMap): Variable {
    const pooled = tape.vector(POOLED);
    const peaks = memory.floats(GROUP).address;
    tape.record({
      forward() {
        kernels.poolForward(pooled.values.address, peaks, values.address, inputs.bytes[points], POOL_SCALE);
      },
      backward() {
        kernels.poolBackward(
          pooled.gradient.address,
          peaks,
          gradient.address,
          inputs.bytes[points],
          POOL_SCALE,
        );
      },
    });
    return pooled;
  }

  return { lookUp, carry, relay, spread, cast, rectify, pool };
}
