import { expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { Evaluator, policyOfRank } from '../../src/eval/evaluator.js';
import { loadKernels, loadWeights } from '../../src/hosts/assets.js';
import { History } from '../../src/search/history.js';
import { marginsFrom, PLY } from '../../src/search/margins.js';
import { Ply } from '../../src/search/plies.js';
import { fromMoves } from '../support/diagram.js';

const board = new Board(loadKernels());
const evaluator = new Evaluator(board);
const history = new History(board, marginsFrom({ historyGain: 16, historyLoss: 24, enemyHistoryGain: 8 }));
const [FAILED, CUT] = [3, 4];
const FIRST_IS_FREE = 'h8 h9 j10 g7';
const SECOND_IS_FREE = 'h8 h9 j10';
const FIRST_DEFENDS = 'c3 h8 m3 i8 c12 j8';

function policies(moves) {
  const game = fromMoves('freestyle', moves);
  board.load(game.snapshot());
  evaluator.use(loadWeights(game.rule));
  board.tacticalScore();
  return [FAILED, CUT].map((cell) => policyOfRank(evaluator.rankOf(cell)));
}

/** What a cut-off in one position adds to the two cells in another. */
function bonuses(cutIn, seenIn, afterwards = () => {}) {
  history.clear();
  const before = policies(seenIn);
  policies(cutIn);
  const node = Object.assign(new Ply(), { best: CUT });
  for (const cell of [FAILED, CUT]) node.noteTried(cell);
  history.reward(node, 3 * PLY);
  afterwards();
  return policies(seenIn).map((policy, index) => policy - before[index]);
}

test('a cut-off raises its move and lowers the one before, and raises its cell for the opponent too', () => {
  expect(bonuses(FIRST_IS_FREE, FIRST_IS_FREE)).toEqual([-96, 64]);
  expect(bonuses(FIRST_IS_FREE, SECOND_IS_FREE)).toEqual([0, 32]);
});

test('defences are ordered apart from free moves', () => {
  expect(bonuses(FIRST_DEFENDS, FIRST_DEFENDS)).toEqual([-96, 64]);
  expect(bonuses(FIRST_DEFENDS, FIRST_IS_FREE)).toEqual([0, 0]);
});

test('the next search keeps half', () => {
  expect(bonuses(FIRST_IS_FREE, FIRST_IS_FREE, () => history.fade(undefined))).toEqual([-48, 32]);
});
