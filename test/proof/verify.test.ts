import { expect, test } from 'vitest';
import type { Game } from '../../src/game/game.js';
import { parsePoints } from '../../src/game/notation.js';
import type { Attack } from '../../src/proof/proof.js';
import { verifyAttack } from '../../src/proof/verify.js';
import { fromDiagram } from '../support/diagram.js';

/** A turn, then its threats, then its replies. A bare turn ends the game. */
type Sketch = string | [string, Sketch[], Record<string, Sketch>?];

function verdictOn(game: Game, sketch: Sketch) {
  const attackFrom = (each: Sketch): Attack => {
    const [turn, threats = [], replies = {}] = typeof each === 'string' ? [each] : each;
    return {
      stones: parsePoints(turn, game.size),
      threats: threats.map(attackFrom),
      replies: Object.entries(replies).map(([defence, answer]) => ({
        stones: parsePoints(defence, game.size),
        answer: attackFrom(answer),
      })),
    };
  };
  const verdict = verifyAttack(game, attackFrom(sketch));
  return verdict.valid ? 'valid' : verdict.reason;
}

const OPEN_THREE = `
  5  . . X X X . . .
     a b c d e f g h`;
const OPEN_FOUR: Sketch = ['f5', ['b5', 'g5']];

test('an open four needs both of its threats', () => {
  const game = fromDiagram('freestyle', OPEN_THREE);
  expect(verdictOn(game, OPEN_FOUR)).toBe('valid');
  expect(verdictOn(game, ['f5', ['b5']])).toBe('f5 b5: this defence has no answer, and no threat beats it');
  expect(verdictOn(game, 'f5')).toBe('f5: the line stops before the game is won');
  expect(verdictOn(game, 'e5')).toBe('e5: the point is taken');
  expect(verdictOn(game, 'f5 g5')).toBe('f5 g5: too many stones in one turn');
});

test('a four of the defender outruns an open four', () => {
  const game = fromDiagram('freestyle', `9 O O O O . . . .${OPEN_THREE}`);
  expect(verdictOn(game, OPEN_FOUR)).toBe('f5 e9: the defender wins');
});

test('a block that makes a four must be met', () => {
  const drawing = (top: string) => `
    9  . . . . ${top} . . .
    8  . . . . O . . .
    7  . . . . O . . .
    5  O X X X . . . .
    3  . . X X X . . .
       a b c d e f g h`;
  const proof: Sketch = ['f5', ['e5'], { e5: ['f3', ['b3', 'g3']] }];
  expect(verdictOn(fromDiagram('freestyle', drawing('.')), proof)).toBe('valid');
  expect(verdictOn(fromDiagram('freestyle', drawing('O')), proof)).toBe('f5 e5 f3 e6: the defender wins');
});

test('a double three must answer each counter-four', () => {
  const drawing = (row: string) => `
    12 ${row} . . . .
    7  . . . . . X . .
    6  . . . . . X . .
    5  . . . X X . . .
       a b c d e f g h`;
  const threats: Sketch[] = [
    ['g5', ['c5', 'h5']],
    ['f8', ['f4', 'f9']],
  ];
  const withFours = fromDiagram('freestyle', drawing('O O O .'));
  expect(verdictOn(fromDiagram('freestyle', drawing('O O . .')), ['f5', threats])).toBe('valid');
  expect(verdictOn(withFours, ['f5', threats])).toMatch(/^f5 d12: this defence has no answer/);
  expect(verdictOn(withFours, ['f5', threats, { d12: ['e12', threats], e12: ['d12', threats] }])).toBe(
    'valid',
  );
});

test('an overline is no threat where only five wins', () => {
  const drawing = `
    5  . . X X X . . X
       a b c d e f g h`;
  expect(verdictOn(fromDiagram('freestyle', drawing), OPEN_FOUR)).toBe('valid');
  expect(verdictOn(fromDiagram('standard', drawing), OPEN_FOUR)).toMatch(/^f5 b5:/);
});

test('in Caro a stone beyond the winning point can close the row', () => {
  const drawing = `
    5  O . X X X . . .
       a b c d e f g h`;
  expect(verdictOn(fromDiagram('standard', drawing), OPEN_FOUR)).toBe('valid');
  expect(verdictOn(fromDiagram('caro', drawing), OPEN_FOUR)).toMatch(/^f5 g5:/);
});

test('in Renju a four wins when its block is banned, and a banned attack loses', () => {
  const drawing = `
    11 . . . . . O
    10 . . . . O .
    9  . . . O . .
    8  X X . . . .
    7  . . X . . .
    6  . . X . . .
       f g h i j k`;
  const trap: Sketch = ['l12', ['h8']];
  expect(verdictOn(fromDiagram('renju', drawing, { toMove: 'second' }), trap)).toBe('valid');
  expect(verdictOn(fromDiagram('standard', drawing, { toMove: 'second' }), trap)).toMatch(/^l12 h8:/);
  expect(verdictOn(fromDiagram('renju', drawing), ['h8', []])).toBe('h8: the defender wins');
});

test('a capture breaks an open four', () => {
  const drawing = `
    7  . . . O . . . .
    6  . . . X . . . .${OPEN_THREE}`;
  expect(verdictOn(fromDiagram('freestyle', drawing), OPEN_FOUR)).toBe('valid');
  expect(verdictOn(fromDiagram('pente', drawing), OPEN_FOUR)).toMatch(/^f5 d4:/);
});

test('taking the last pair far away outruns an open four', () => {
  const drawing = `12 O X X . . . . .${OPEN_THREE}`;
  const withTaken = (second: number) => fromDiagram('pente', drawing, { captured: { first: 0, second } });
  expect(verdictOn(withTaken(6), OPEN_FOUR)).toBe('valid');
  expect(verdictOn(withTaken(8), OPEN_FOUR)).toBe('f5 d12: the defender wins');
});

test('in Boat a stone that makes the five breakable is a defence', () => {
  const drawing = `6 . . . X . . . .${OPEN_THREE}`;
  expect(verdictOn(fromDiagram('pente', drawing), OPEN_FOUR)).toBe('valid');
  expect(verdictOn(fromDiagram('boat-pente', drawing), OPEN_FOUR)).toMatch(/^f5 [a-z]\d: this defence/);
});

test('in Poof a stone that makes the winning one vanish is a defence', () => {
  const drawing = `
    7  . O . . . . O .
    6  . X . . . . X .
    5  . . X X X . . .
    4  . O . . . . . .
       a b c d e f g h`;
  const unguarded = drawing.replace('. O . . . . . .', '. . . . . . . .');
  expect(verdictOn(fromDiagram('pente', drawing), OPEN_FOUR)).toBe('valid');
  expect(verdictOn(fromDiagram('poof-pente', drawing), OPEN_FOUR)).toMatch(/^f5 g[45]:/);
  expect(verdictOn(fromDiagram('poof-pente', unguarded), OPEN_FOUR)).toBe('valid');
});

test('in Connect6 the threats must take both stones, and every block needs an answer', () => {
  const drawing = `
    9  . . . X X X . .
    5  . . . X X X . .
       a b c d e f g h`;
  const game = fromDiagram('connect6', drawing);
  const threats = ['b5 c5', 'c5 h5', 'h5 i5'];
  expect(verdictOn(game, ['g5 g9', [...threats, 'b9 c9']])).toBe('valid');
  expect(verdictOn(game, ['g5 g9', threats])).toMatch(/^g5 g9 b5 h5: this defence has no answer/);
  expect(verdictOn(game, ['g5 g9', ['b5 c5', 'c5 h5']])).toBe('g5 g9 c5: one stone stops all the threats');
  expect(verdictOn(game, ['g5', threats])).toBe('g5: the turn needs another stone');
  const outrun = fromDiagram('connect6', `12 . O . O O O . .${drawing}`);
  expect(verdictOn(outrun, ['g5 g9', [...threats, 'b9 c9']])).toMatch(/the defender wins$/);
});
