import { expect, test } from 'vitest';
import type { Game } from '../../src/game/game.js';
import { seededRandom, shuffled } from '../../src/game/random.js';
import { parseRule, RULE_NAMES } from '../../src/game/rules.js';
import { opponent } from '../../src/game/sides.js';
import { mainLineOf } from '../../src/proof/lines.js';
import { verifyAttack } from '../../src/proof/verify.js';
import type { SolveMode, SolveResult } from '../../src/solver/types.js';
import { exhaustiveSearch } from './exhaustive.js';
import { crowdedWin, withStone } from './positions.js';
import { newSolver } from './support.js';

const RULES = [
  ...RULE_NAMES,
  'caro+overline',
  'standard+no-double-three',
  'ninuki+no-double-three+no-double-four',
  'keryo-pente+boat+no-play-into-capture',
];

/** For each rule and mode: so many wins of three or more turns, and at least as many positions with none. */
const CASES = 3;

/** Captures free points, so there the exhaustive search needs a limit. */
const TURNS_WITH_CAPTURES = 4;
/** Once the opening is over these are Pente, which has the deeper check. */
const TURNS_BY_RULE = { 'pente-tournament': 3, 'g-pente': 3, 'd-pente': 3 };

const solve = newSolver();

function expectAgreement(game: Game, mode: SolveMode, { attack, turns = 0 }: SolveResult, depth?: number) {
  const winsWithin = exhaustiveSearch(game);
  if (!attack) return expect(winsWithin(mode, depth)).toBe(false);
  expect(winsWithin(mode, turns)).toBe(true);
  if (turns > 1) expect(winsWithin(mode, turns - 1)).toBe(false);
  expect(verifyAttack(game, attack)).toEqual({ valid: true, winner: game.toMove });
  expect(game.playAll(mainLineOf(game, attack)).result?.winner).toBe(game.toMove);
}

test.each(RULES)('in %s the solver finds the shortest win that exhaustive search finds, or none', (name) => {
  const rule = parseRule(name);
  const random = seededRandom(RULES.indexOf(name) + 1);
  const depth = rule.captures ? (TURNS_BY_RULE[name] ?? TURNS_WITH_CAPTURES) : undefined;

  for (const mode of ['vcf', 'vct'] as const) {
    for (let [wins, nones] = [0, 0]; wins < CASES || nones < CASES; wins++) {
      const game = crowdedWin(random, rule, mode, depth);
      const won = solve(game, mode, { depth });
      expect(won.turns).toBeGreaterThanOrEqual(3);
      expectAgreement(game, mode, won, depth);

      // One stone more often stops the win, and sometimes only just fails to.
      for (const point of shuffled(random, game.legalPoints()).slice(0, 2)) {
        const spoiled = withStone(game, point, opponent(game.toMove));
        if (spoiled.result) continue;
        const solved = solve(spoiled, mode, { depth });
        if (!depth) expect(solved.result).not.toBe('unknown');
        if (solved.result === 'none') nones++;
        expectAgreement(spoiled, mode, solved, depth);
      }
    }
  }
});
