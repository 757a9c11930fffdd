// Weights from a rule of thumb, with which self-play can begin when nothing has been learnt yet.
import type { Rule } from '../game/types.js';
import { CODES } from '../kernels/patterns.js';
import {
  BASE_SIZE,
  CODE_ROWS,
  EMBEDDING_AT,
  ENEMY_CODE_AT,
  GLANCE_AT,
  GLANCE_OUTPUT_AT,
  GOAL_ROWS,
  LANES,
  OWN_CODE_AT,
  POLICY_AT,
  POLICY_SIZE,
  POOL_INPUT,
  SITUATIONS,
  WEIGHT_SHIFT,
} from '../kernels/shape.js';
import { FLAT_SHAPE, layerWeightAt } from './blocks.js';
import { isCaptureCode, isQuietCode, PATTERNS_OF_CODE } from './codes.js';
import type { Weights } from './weights.js';

// Rough worths of the patterns, in their order in kernels/patterns.ts.
const FIVE_WORTHS = [0, 0, 0, 0, 1, 2, 2.5, 3, 3, 3.5, 5, 6, 6, 9, 9, 10];
const SIX_WORTHS = [0, 0, 0, 0, 0.5, 1, 1.5, 2.5, 3.5, 4.5, 5, 5.5, 8, 6, 8, 10];
const CAPTURE_WORTHS = [0, 0, -2, 0, 3, 4, 7, 8, 9];
const PAIR_WORTH = 100;

function worthOf(code: number, rule: Rule): number {
  if (isQuietCode(code)) return 0;
  const worths = isCaptureCode(code) ? CAPTURE_WORTHS : rule.rowLength === 6 ? SIX_WORTHS : FIVE_WORTHS;
  return PATTERNS_OF_CODE[code].reduce((sum, pattern) => sum + worths[pattern], 0);
}

export function starterWeights(rule: Rule): Weights {
  const values = new Int16Array(BASE_SIZE);
  for (let code = 0; code < CODES; code++) {
    const worth = worthOf(code, rule);
    values[EMBEDDING_AT + code * LANES] = (worth * Math.abs(worth)) / 4;
    for (let policy = POLICY_AT; policy < POLICY_AT + SITUATIONS * POLICY_SIZE; policy += POLICY_SIZE) {
      values[policy + OWN_CODE_AT + code] = 130 * worth;
      values[policy + ENEMY_CODE_AT + code] = 90 * worth;
    }
  }
  for (let row = 0; row < GOAL_ROWS; row++) {
    values[EMBEDDING_AT + (CODE_ROWS + row) * LANES] = PAIR_WORTH * (GOAL_ROWS - 1 - row);
  }
  // Two units carry the difference between the sides' first lanes, one for each sign.
  [1, -1].forEach((sign, unit) => {
    const one = sign * (1 << WEIGHT_SHIFT);
    values[GLANCE_AT + layerWeightAt(POOL_INPUT, 0, unit)] = 1.25 * one;
    values[GLANCE_AT + layerWeightAt(POOL_INPUT, LANES, unit)] = -one;
    values[GLANCE_OUTPUT_AT + unit] = one;
  });
  return { shape: FLAT_SHAPE, margins: {}, values, note: 'the starter weights' };
}
