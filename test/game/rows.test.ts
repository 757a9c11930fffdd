import { describe, expect, test } from 'vitest';
import { distance } from '../../src/game/geometry.js';
import { RULES } from '../../src/game/rules.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

const FIVE = { winner: 'first', reason: 'five' };

const fourInARow = `
  1  . X X X X . .
     a b c d e f g`;

const gapInSix = `
  2  . O O O . O O
  1  . X X X . X X
     a b c d e f g`;

test('the sides place stones in turn, on empty points of the board', () => {
  const game = fromDiagram('freestyle', '1 X O .\n a b c');
  expect(game.play('c1').toMove).toBe('second');
  expect(() => game.play('a1')).toThrow('a1: the point is taken');
  expect(() => game.play('b1')).toThrow('b1: the point is taken');
  expect(() => game.play('a16')).toThrow('off the 15x15 board');
});

test('a row runs across, down or along either diagonal', () => {
  const star = fromDiagram(
    'freestyle',
    `
    5  X . . . X . . . X
    4  . X . . X . . X .
    3  . . X . X . X . .
    2  . . . X X X . . .
    1  X X X X . . . . .
       a b c d e f g h i`,
  );
  const won = star.play('e1');
  expect(won.result).toEqual(FIVE);
  expect(new Set(names(won, won.winningStones())).size).toBe(17);
  expect(star.play('f1').result).toBeNull();
});

test('a row does not wrap around the edge', () => {
  const split = `
    2  . . . X X
    1  X X . . .
       a b c d e`;
  expect(fromDiagram('freestyle', split, { size: 5 }).play('c1').result).toBeNull();
});

test.each(RULES.filter((rule) => rule.rowLength === 5))('exactly five wins in $name', (rule) => {
  expect(fromDiagram(rule, fourInARow).play('f1').result).toEqual(FIVE);
  expect(fromDiagram(rule, fourInARow).play('g1').result).toBeNull();
});

test.each(['freestyle', ...RULES.map(({ name }) => name).filter((name) => name.includes('pente'))])(
  'an overline wins in %s',
  (rule) => expect(fromDiagram(rule, gapInSix).play('e1').result).toEqual(FIVE),
);

test.each(['standard', 'gomoku', 'caro', 'ninuki'])('in %s an overline wins only with +overline', (rule) => {
  expect(fromDiagram(rule, gapInSix).play('e1').result).toBeNull();
  expect(fromDiagram(rule, gapInSix, { toMove: 'second' }).play('e2').result).toBeNull();
  expect(fromDiagram(`${rule}+overline`, gapInSix).play('e1').result).toEqual(FIVE);
});

test('a full board is a draw, unless its last stone wins', () => {
  const board = (corner: string) => `
    5  X X O O X
    4  O O X X O
    3  X X O O X
    2  O O X X O
    1  ${corner} X X X .
       a b c d e`;
  const lastMove = (corner: string) => fromDiagram('freestyle', board(corner), { size: 5 }).play('e1').result;
  expect(lastMove('O')).toEqual({ winner: null, reason: 'full' });
  expect(lastMove('X')).toEqual(FIVE);
});

test('distance is the larger of the column and row differences', () => {
  const game = fromDiagram(
    'freestyle',
    `
    3  . . . O
    1  X . . .
       a b c d`,
  );
  expect(distance(game.stones('first')[0], game.stones('second')[0])).toBe(3);
});

test('a board has 5 to 59 points a side, and may be rectangular', () => {
  const farCorner = `
    5  X  X  X  X  .
       bc bd be bf bg`;
  expect(fromDiagram('freestyle', farCorner, { size: '59x5' }).play('bg5').result).toEqual(FIVE);
  for (const size of ['4', '60', '15x4', '60x15'])
    expect(() => fromMoves('freestyle', '', size)).toThrow('5 to 59');
});

describe('Caro', () => {
  const afterF1 = (rule: string, row: string) =>
    fromDiagram(rule, `1 ${row}\n a b c d e f g h`).play('f1').result;

  test('a five that enemy stones close at both ends does not win', () => {
    expect(afterF1('caro', 'O X X X X . O .')).toBeNull();
    expect(afterF1('caro', 'O X X X X . . O')).toEqual(FIVE);
    expect(afterF1('standard', 'O X X X X . O .')).toEqual(FIVE);
  });

  test('the edge does not close a row', () => {
    expect(fromDiagram('caro', '1 X X X X . O\n a b c d e f').play('e1').result).toEqual(FIVE);
  });

  test("as in Gomocup's rule 8, +overline lets a closed six win but not a closed five", () => {
    expect(afterF1('caro+overline', 'O X X X X . X O')).toEqual(FIVE);
    expect(afterF1('caro+overline', 'O X X X X . O .')).toBeNull();
  });
});

describe('Connect6', () => {
  const SIX = { winner: 'first', reason: 'six' };

  test('Black places one stone, then each side two a turn', () => {
    const moves = ['j10', 'a1', 'a2', 'b1', 'b2'];
    const sides = moves.map((_, index) => fromMoves('connect6', moves.slice(0, index + 1)).toMove);
    expect(sides).toEqual(['second', 'second', 'first', 'first', 'second']);
  });

  test('it takes six or more to win', () => {
    const five = fromDiagram('connect6', fourInARow).play('f1');
    expect(five.result).toBeNull();
    expect(five.play('g1').result).toEqual(SIX);
    expect(fromDiagram('connect6', gapInSix).playAll(['a1', 'e1']).result).toEqual(SIX);
  });

  test("the game can end on a turn's first stone", () => {
    const won = fromDiagram('connect6', gapInSix, { size: 59 }).play('e1');
    expect(won.result).toEqual(SIX);
    expect(won.whyIllegal({ x: 9, y: 9 })).toBe('the game has ended');
  });
});
