import { expect, test } from 'vitest';
import { FREESTYLE, KERYO_PENTE, PENTE, POOF_PENTE } from '../../src/game/rules.js';
import { captureCounts, withRule, withSetup } from '../../src/record/position-edits.js';
import { fromMoves, names } from '../support/diagram.js';

test('a side has taken whole pairs in Pente, and any number but one where three can go', () => {
  expect(captureCounts(PENTE)).toEqual([0, 2, 4, 6, 8]);
  expect(captureCounts(KERYO_PENTE).slice(0, 4)).toEqual([0, 2, 3, 4]);
  expect(captureCounts(POOF_PENTE)).toContain(3);
  expect(captureCounts(FREESTYLE)).toEqual([0]);
});

test('another rule keeps only the captures that it could have had', () => {
  const game = withSetup(fromMoves('keryo-pente', 'j10'), { captured: { first: 3, second: 14 } });
  expect(withRule(game, PENTE).captured).toEqual({ first: 2, second: 8 });
  expect(withRule(game, FREESTYLE).captured).toEqual({ first: 0, second: 0 });
});

test('the board keeps its size if the stones would not fit, or if the user chose it', () => {
  const wide = withRule(fromMoves('pente', 'j10 a1'), FREESTYLE);
  expect([wide.size.width, names(wide, wide.stones('first'))]).toEqual([19, ['a1']]);
  expect(withRule(fromMoves('pente', 'j10 k10'), FREESTYLE).size.width).toBe(15);
  expect(withRule(fromMoves('freestyle', 'e5', 9), PENTE).size.width).toBe(9);
});
