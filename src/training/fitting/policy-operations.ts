import { MAX_CELLS } from '../../kernels/layout.js';
import { GROUP, SCORE_COLUMNS } from '../../kernels/shape.js';
import type { TensorName } from '../../network/tensors.js';
import type { FloatBlock } from './float-block.js';
import type { Variable } from './float-memory.js';
import type { FeatureMap, FloatOperations, Tape } from './float-tape.js';

export function policyOperations(tape: Tape, own: FloatBlock): FloatOperations<'score' | 'match'> {
  const { memory, inputs } = tape;
  const { kernels } = memory;

  /** The gradient of the logits is not cleared: each example sets that of its own moves. */
  function score(codes: TensorName, distances: TensorName): Variable {
    const [byCode, byDistance] = [own.table(codes), own.table(distances)];
    const logits = memory.variable(MAX_CELLS);
    tape.record({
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

  function match(logits: Variable, map: FeatureMap, queries: Variable): Variable {
    const places = inputs.lists[map.points === 'board' ? 'places' : 'forcingNumbers'].address;
    tape.record({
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

  return { score, match };
}
