import { expect, test } from 'vitest';
import type { Game } from '../../src/game/game.js';
import { pick, seededRandom } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { mainLineOf } from '../../src/proof/lines.js';
import { verifyAttack } from '../../src/proof/verify.js';
import { fromDiagram, names, pointsOf } from '../support/diagram.js';
import { exhaustiveSearch } from './exhaustive.js';
import { randomPosition, withStone } from './positions.js';
import { newSolver } from './support.js';

const RULES = ['freestyle', 'standard', 'renju', 'caro', 'standard+no-double-three', 'pente', 'boat-pente'];
const TURNS = 4;

/** In freestyle, O wins in four turns, and only by a move that threatens no VCF. */
const QUIET_WINS = [
  `8  O X O X . . . .
   7  X X . O X O O X
   6  O O O O X . O O
   5  X X . . . O . .
   4  O O X . . . . O
   3  X O . . . . . X
   2  X X . . O X O X
   1  O X O X X O O .
      a b c d e f g h`,
  `8  O X X X O O . .
   7  X X O O . X O X
   6  O O . X . . . O
   5  . O . . . . O O
   4  X . . O . . . .
   3  O . . X O . . X
   2  X X O X . X O X
   1  X O X O . O . X
      a b c d e f g h`,
];

const solve = newSolver();

function expectAgreement(game: Game, depth: number) {
  const { result, attack, turns = 0 } = solve(game, 'any', { depth });
  const winsWithin = exhaustiveSearch(game);
  expect(result).toBe(winsWithin('any', depth) ? 'win' : 'none');
  if (attack) {
    expect([turns <= depth, winsWithin('any', turns)]).toEqual([true, true]);
    expect(verifyAttack(game, attack)).toEqual({ valid: true, winner: game.toMove });
    expect(game.playAll(mainLineOf(game, attack)).result?.winner).toBe(game.toMove);
  }
  return result;
}

test.each(['freestyle', 'renju'])(
  'in %s a win that needs a quiet move, or only just fails, is as exhaustive search finds it',
  (name) => {
    const random = seededRandom(1);
    let quietWins = 0;
    for (const drawing of QUIET_WINS) {
      const game = fromDiagram(name, drawing, { size: 8, toMove: 'second' });
      if (expectAgreement(game, TURNS) === 'win' && solve(game, 'vct', { depth: TURNS }).result !== 'win')
        quietWins++;
      expectAgreement(game, TURNS - 1);
      expectAgreement(withStone(game, pick(random, game.legalPoints()), 'first'), TURNS);
    }
    expect(quietWins).toBeGreaterThan(0);
  },
);

test.each(RULES)('in %s a search to a depth agrees with exhaustive search on a crowded board', (name) => {
  const rule = parseRule(name);
  const random = seededRandom(RULES.indexOf(name) + 1);
  const counts = { win: 0, none: 0, unknown: 0 };
  for (let round = 0; round < 40; round++)
    counts[expectAgreement(randomPosition(random, rule, 6, 24), rule.captures ? 3 : TURNS)]++;
  expect(Math.min(counts.win, counts.none)).toBeGreaterThan(0);
});

const TWO_TWOS = `
  7  . . . . . X . .
  6  . . . . . X . .
  5  . . . X X . . .
     a b c d e f g h`;

test('only and exclude tell whether a solution is the only one', () => {
  const game = fromDiagram('freestyle', TWO_TWOS);
  const f5 = pointsOf(game, 'f5');
  for (const mode of ['vct', 'any'] as const)
    expect(names(game, solve(game, mode, { depth: 3, only: f5 }).attack?.stones ?? [])).toEqual(['f5']);
  expect(solve(game, 'any', { depth: 3, exclude: f5 }).result).toBe('none');
  expect(solve(game, 'any', { depth: 3, only: pointsOf(game, 'c5 f8') }).result).toBe('none');
});

test.each(['vcf', 'vct', 'any'] as const)('in the mode %s a win at once can be excluded too', (mode) => {
  const game = fromDiagram('freestyle', '5 . X X X X .\n  a b c d e f');
  const without = (points: string) => solve(game, mode, { exclude: pointsOf(game, points) });
  expect(names(game, without('a5').attack?.stones ?? [])).toEqual(['f5']);
  expect(names(game, without('f5').attack?.stones ?? [])).toEqual(['a5']);
  expect(without('a5 f5').turns).toBe(2);
});

test('with no depth, none is said of a lost position, and a limit gives unknown', () => {
  const lost = fromDiagram('freestyle', '5 . O O O O .\n  a b c d e f');
  expect(solve(lost, 'any').result).toBe('none');
  const open = fromDiagram('freestyle', '5 . . . X O .\n  a b c d e f');
  expect(solve(open, 'any', { nodes: 5000 })).toMatchObject({ result: 'unknown', nodes: 5000 });
  expect(solve(open, 'any', { nodes: 5000, depth: 5 }).result).toBe('unknown');
});
