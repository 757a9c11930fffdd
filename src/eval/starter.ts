// Weights from a rule of thumb, with which self-play can begin when nothing has been learnt yet.
import type { Rule } from '../game/types.js';
import { CODES } from '../kernels/patterns.js';
import { BANK, GOAL_ROWS, LANES, SCORE_COLUMNS, SITUATIONS } from '../kernels/shape.js';
import { FLAT_SHAPE } from '../network/shape.js';
import { matrixOf, WEIGHT_UNIT } from '../network/tensors.js';
import { isCaptureCode, isQuietCode, PATTERNS_OF_CODE } from './codes.js';
import { withGlanceAsValue } from './released-weights.js';
import type { Weights } from './weights.js';

export const STARTER_NOTE = 'the starter weights';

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
  const names = ['embedding', 'goals', 'glanceUnits', 'glance', 'codeScores'] as const;
  const [embedding, goals, glanceUnits, glance, codeScores] = names.map((name) => matrixOf({}, name));
  for (let code = 0; code < CODES; code++) {
    const worth = worthOf(code, rule);
    embedding[code * LANES] = (worth * Math.abs(worth)) / 4;
    for (let situation = 0; situation < SITUATIONS; situation++)
      codeScores.set([130 * worth, 90 * worth], code * SCORE_COLUMNS + 2 * situation);
  }
  for (let row = 0; row < GOAL_ROWS; row++) goals[row * LANES] = PAIR_WORTH * (GOAL_ROWS - 1 - row);
  // Two units carry the difference between the sides' first lanes, one for each sign.
  [WEIGHT_UNIT, -WEIGHT_UNIT].forEach((one, unit) => {
    glanceUnits[unit] = 1.25 * one;
    glanceUnits[LANES * BANK + unit] = -one;
    glance[unit] = one;
  });
  const block = withGlanceAsValue({ embedding, goals, glanceUnits, glance, codeScores });
  return { shape: FLAT_SHAPE, margins: {}, blocks: [block], note: STARTER_NOTE };
}
