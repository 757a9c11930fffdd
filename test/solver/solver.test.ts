import { expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { seededRandom } from '../../src/game/random.js';
import { parseRule } from '../../src/game/rules.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { mainLineOf } from '../../src/proof/lines.js';
import type { Attack } from '../../src/proof/proof.js';
import { verifyAttack } from '../../src/proof/verify.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';
import { exhaustiveSearch } from './exhaustive.js';
import { randomPosition } from './positions.js';
import { newSolver } from './support.js';

const solve = newSolver();

const TWO_TWOS = `
  7  . . . . . X . .
  6  . . . . . X . .
  5  . . . X X . . .
     a b c d e f g h`;

const OPEN_THREE = `
  5  . . X X X . . .
     a b c d e f g h`;

test('a double three is a VCT and no VCF', () => {
  const game = fromDiagram('freestyle', TWO_TWOS);
  expect(solve(game, 'vcf').result).toBe('none');
  expect(solve(game, 'vct').turns).toBe(3);
});

test('in Renju Black must win without the double three', () => {
  const game = fromDiagram('renju', TWO_TWOS);
  const attack = solve(game, 'vct').attack as Attack;
  expect(names(game, attack.stones)).not.toEqual(['f5']);
  expect(verifyAttack(game, attack).valid).toBe(true);
});

test('in Renju White wins by a four whose block is banned', () => {
  const drawing = `
    13 . . . . . . . X
    12 . . . . . . O .
    11 . . . . . O . .
    10 . . . . O . . .
    8  X X . . . . . .
    7  . . X . . . . .
    6  . . X . . . . .
       f g h i j k l m`;
  const game = fromDiagram('renju', drawing, { toMove: 'second' });
  expect(names(game, solve(game, 'vcf').attack?.stones ?? [])).toEqual(['i9']);
  expect(solve(fromDiagram('standard', drawing, { toMove: 'second' }), 'vcf').result).toBe('none');
});

test('an open three is no VCF where a capture breaks the four', () => {
  const drawing = `
    7  . . . O . . . .
    6  . . . X . . . .${OPEN_THREE}`;
  expect(solve(fromDiagram('freestyle', drawing), 'vcf').turns).toBe(2);
  expect(solve(fromDiagram('pente', drawing), 'vcf', { depth: 2 }).result).toBe('unknown');
});

test('threats to take the last pair are forcing', () => {
  const drawing = `
    7  . . O . . .
    6  . . O . . .
    5  . . . O O .
       a b c d e f`;
  const withTaken = (first: number) => fromDiagram('pente', drawing, { captured: { first, second: 0 } });
  expect(names(withTaken(8), solve(withTaken(8), 'vcf').attack?.stones ?? [])).toEqual(['c5']);
  expect(solve(withTaken(6), 'vcf').result).toBe('none');
});

test('in Boat a stone that the winning move must take is a defence, if that opens a capture', () => {
  // After f5, c2 makes five. But after the reply c4 it takes c3 and c4, and c3 then takes d3, e3 and f3.
  const drawing = `
    7  X X X O X . X
    6  O X X . X O O
    5  X X O O X . X
    4  O O . . O O O
    3  O X X O O O X
    2  X X . . X X O
    1  O X O X X O X
       a b c d e f g`;
  const extras = { size: 7, toMove: 'second', captured: { first: 8, second: 9 } } as const;
  const game = fromDiagram('keryo-pente+boat', drawing, extras);
  const board = new Board(loadKernels());
  board.load(game.play('f5').snapshot());
  board.tacticalScore();
  const replies = Array.from({ length: board.listLength }, (_, index) => board.pointOf(board.listed(index)));
  expect(names(game, replies)).toContain('c4');
  const { attack } = solve(game, 'vcf', { depth: 4 });
  expect(attack ? verifyAttack(game, attack).valid : !exhaustiveSearch(game)('vcf', 4)).toBe(true);
});

test.each([19, 59])('Connect6 on %i lines is won by double threats', (size) => {
  const drawing = `
    10 . . . X . . .
    9  . . . . X X .
    8  . . X X . . .
    7  . . . X . . .
       f g h i j k l`;
  const game = fromDiagram('connect6', drawing, { size });
  const attack = solve(game, 'vct').attack as Attack;
  expect(verifyAttack(game, attack).valid).toBe(true);
  expect(game.playAll(mainLineOf(game, attack)).result).toEqual({ winner: 'first', reason: 'six' });
});

test('a limit gives unknown, and never none', () => {
  const game = fromDiagram('renju', TWO_TWOS);
  expect(solve(game, 'vct', { detail: 'nothing' }).result).toBe('win');
  expect(solve(game, 'vct', { nodes: 3 })).toEqual({ result: 'unknown', nodes: 3 });
  expect(solve(game, 'vct', { shouldStop: () => true }).result).toBe('unknown');
  expect(solve(fromDiagram('freestyle', TWO_TWOS), 'vct', { depth: 2 }).result).toBe('unknown');
});

test('an answer does not depend on the one before', () => {
  const game = fromDiagram('renju', TWO_TWOS);
  const first = solve(game, 'vct');
  solve(fromMoves('pente', 'j10 k10 j11 k12 j12'), 'vct', { nodes: 5000 });
  expect(solve(game, 'vct')).toEqual(first);
});

test.each(['freestyle', 'renju', 'caro', 'ninuki', 'keryo-pente', 'poof-pente', 'boat-pente', 'connect6'])(
  'in %s proofs on an open board hold, even from a table too small for them',
  (name) => {
    const cramped = newSolver(2000);
    const random = seededRandom(1);
    for (let proved = 0; proved < 4; ) {
      const game = randomPosition(random, parseRule(name), 9, 18);
      if (solve(game, 'vct', { depth: 2, detail: 'nothing' }).result === 'win') continue;
      const { attack } = cramped(game, 'vct', { nodes: 1000 });
      if (!attack) continue;
      expect(verifyAttack(game, attack)).toEqual({ valid: true, winner: game.toMove });
      proved++;
    }
  },
);
