// What some weights say of 1,000 seeded positions. Each release's own build wrote the readings beside its weights.
import { Board } from '../../src/board/board.js';
import { Evaluator, policyOfRank } from '../../src/eval/evaluator.js';
import { seededRandom } from '../../src/game/random.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { randomGame } from '../support/games.js';

const RULES = ['freestyle', 'renju', 'pente+free', 'connect6+free'];

function seededPositions() {
  const random = seededRandom(54);
  const positions = [];
  for (let game = 0; positions.length < 1000; game++)
    for (const position of randomGame(RULES[game % RULES.length], { width: 15, height: 15 }, random, 40))
      if (!position.result) positions.push(position.snapshot());
  return positions.slice(0, 1000);
}

const positions = seededPositions();

/** For each position its value, and the sum of the policy over its empty points. */
export function readingsOf(weights) {
  const board = new Board(loadKernels());
  const evaluator = new Evaluator(board);
  return positions.map((position) => {
    board.load(position);
    evaluator.use(weights);
    const value = evaluator.value();
    board.tacticalScore();
    const empty = [...Array(board.area).keys()].filter((cell) => board.cells[cell] === 0);
    const policies = empty.map((cell) => policyOfRank(evaluator.rankOf(cell)));
    return [value, policies.reduce((sum, policy) => sum + policy, 0)];
  });
}
