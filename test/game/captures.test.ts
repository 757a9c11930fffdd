import { describe, expect, test } from 'vitest';
import { RULES } from '../../src/game/rules.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

const taken = (first: number, second: number) => ({ first, second });
const row = (marks: string) => `1 ${marks}\n ${[...'abcdefgh'].slice(0, marks.split(' ').length).join(' ')}`;

const pair = row('X O O .');
const triple = row('X O O O .');
const trap = row('O X . O');

describe('captures', () => {
  test.each(RULES.filter((rule) => rule.captures))(
    'a stone that closes a pair removes it in $name',
    (rule) => {
      const game = fromDiagram(rule, pair).play('d1');
      expect(game.captured).toEqual(taken(2, 0));
      expect(names(game, game.removed)).toEqual(['b1', 'c1']);
      expect(game.stones('second')).toEqual([]);
    },
  );

  test.each(RULES.filter((rule) => !rule.captures))('nothing is captured in $name', (rule) => {
    expect(fromDiagram(rule, pair).play('d1').stones('second')).toHaveLength(2);
  });

  test('a lone stone, a pair with a gap and a pair against the edge are safe', () => {
    expect(fromDiagram('pente', row('X O . O')).play('c1').removed).toEqual([]);
    expect(fromDiagram('pente', row('X O . O .')).play('e1').removed).toEqual([]);
    expect(fromDiagram('pente', row('O O . X')).play('c1').removed).toEqual([]);
  });

  test('one stone can capture in several directions', () => {
    const fan = `
      4  X . . X . . .
      3  . O . O . O .
      2  . . O O O . .
      1  X O O . O O X
         a b c d e f g`;
    const game = fromDiagram('pente', fan).play('d1');
    expect(game.captured).toEqual(taken(8, 0));
    expect(names(game, game.stones('second'))).toEqual(['e2', 'f3']);
  });

  test('moving between two enemy stones is safe, then and later', () => {
    expect(fromDiagram('pente', trap).playAll(['c1', 'e1']).stones('first')).toHaveLength(2);
  });

  test('+no-play-into-capture makes that move illegal', () => {
    const game = fromDiagram('pente+no-play-into-capture', trap);
    expect(() => game.play('c1')).toThrow('a stone may not complete a pair between two enemy stones');
    expect(names(game, game.forbidden())).toEqual(['c1']);
  });

  test.each([
    ['pente', 10],
    ['ninuki', 10],
    ['keryo-pente', 15],
  ])('%s is won by taking %i stones', (rule, goal) => {
    const resultFrom = (count: number) =>
      fromDiagram(rule, pair, { captured: taken(count, 0) }).play('d1').result;
    expect(resultFrom(goal - 2)).toEqual({ winner: 'first', reason: 'captures' });
    expect(resultFrom(goal - 3)).toBeNull();
  });

  test('a closed triple is taken in Keryo-Pente but not in Pente, and a closed four in neither', () => {
    expect(fromDiagram('keryo-pente', triple).play('e1').captured).toEqual(taken(3, 0));
    expect(fromDiagram('pente', triple).play('e1').captured).toEqual(taken(0, 0));
    expect(fromDiagram('keryo-pente', row('X O O O O .')).play('f1').captured).toEqual(taken(0, 0));
  });

  test('taking back a capture restores both stones and the count', () => {
    const before = fromMoves('pente', 'j10 k10 a1 l10 m10').previous;
    expect(names(before, before.stones('second'))).toEqual(['k10', 'l10']);
    expect(before.captured).toEqual(taken(0, 0));
  });
});

describe('a removal that turns an overline into exactly five', () => {
  const six = `
    4  . . . . . . .
    3  O . . . . . .
    2  O O O O O O .
    1  X . . . . . .
       a b c d e f g`;

  test('wins at once for its owner', () => {
    expect(fromDiagram('ninuki', six).play('a4').result).toEqual({ winner: 'second', reason: 'five' });
  });

  test('unless the capturing move itself wins, by its captures or by a five', () => {
    const onEight = fromDiagram('ninuki', six, { captured: taken(8, 0) });
    expect(onEight.play('a4').result).toEqual({ winner: 'first', reason: 'captures' });
    const withFour = fromDiagram('ninuki', six.replace('4  . . . . .', '4  . X X X X'));
    expect(withFour.play('a4').result).toEqual({ winner: 'first', reason: 'five' });
  });
});

describe('Poof', () => {
  test('a stone that completes its own pair between enemies vanishes with it, and both count for the opponent', () => {
    const game = fromDiagram('poof-pente', trap).play('c1');
    expect(game.stones('first')).toEqual([]);
    expect(game.captured).toEqual(taken(0, 2));
  });

  const takesAndVanishes = `
    4  . . X .
    3  . . O .
    2  . . O .
    1  O X . O
       a b c d`;

  test('it still makes its own captures', () => {
    expect(fromDiagram('poof-pente', takesAndVanishes).play('c1').captured).toEqual(taken(2, 2));
  });

  test('with several such pairs, all partners vanish and the new stone counts once', () => {
    const cross = `
      4  . . O .
      3  . . X .
      2  O X . O
      1  . . O .
         a b c d`;
    const game = fromDiagram('poof-pente', cross).play('c2');
    expect(names(game, game.removed)).toEqual(['b2', 'c2', 'c3']);
    expect(game.captured).toEqual(taken(0, 3));
  });

  test('a five that loses a stone this way does not win', () => {
    const five = `
      4  . . O . .
      3  . . X . .
      2  X X . X X
      1  . . O . .
         a b c d e`;
    expect(fromDiagram('poof-pente', five).play('c2').result).toBeNull();
    expect(fromDiagram('pente', five).play('c2').result).toEqual({ winner: 'first', reason: 'five' });
  });

  test('if both sides reach 10 the higher count wins, and on a tie play goes on', () => {
    const from = (first: number, second: number) =>
      fromDiagram('poof-pente', takesAndVanishes, { captured: taken(first, second) }).play('c1');
    expect(from(9, 8).result).toEqual({ winner: 'first', reason: 'captures' });
    expect(from(8, 9).result).toEqual({ winner: 'second', reason: 'captures' });
    expect(from(8, 8).play('k10')).toMatchObject({ result: null, captured: taken(10, 10) });
  });
});

describe('Boat', () => {
  const FIVE = { winner: 'first', reason: 'five' };
  const breakable = `
    4  . . . . . . . . .
    3  X . . . . . . . .
    2  X X X X . . . . .
    1  O . . . . O X X .
       a b c d e f g h i`;

  test('a five wins at once if none of its stones can be captured', () => {
    expect(fromDiagram('boat-pente', breakable.replace('1  O', '1  .')).play('e2').result).toEqual(FIVE);
  });

  test.each(['boat-pente', 'ninuki+boat', 'keryo-pente+boat'])(
    'otherwise the opponent moves, in %s',
    (rule) => {
      const five = fromDiagram(rule, breakable).play('e2');
      expect(five).toMatchObject({ result: null, toMove: 'second' });
      expect(five.play('a4').result).toBeNull();
      expect(five.play('k10').result).toEqual(FIVE);
    },
  );

  test('a five that still stands wins, even when the reply took the tenth stone', () => {
    const five = fromDiagram('boat-pente', breakable, { captured: taken(0, 8) }).play('e2');
    expect(five.play('i1').result).toEqual(FIVE);
    expect(five.play('a4').result).toEqual({ winner: 'second', reason: 'captures' });
  });

  test('an overline that a capture only shortens to five wins after the reply', () => {
    const six = fromDiagram('boat-pente', breakable.replace('X X X X . .', 'X X X X . X')).play('e2');
    expect(six.result).toBeNull();
    expect(six.play('a4').result).toEqual(FIVE);
  });

  test('each row is tested alone', () => {
    const twoRows = (row6: string) => `
      6  . . . ${row6}
      5  . . . . X . .
      4  . . . . X . .
      3  X . . . X . .
      2  X X X X . . .
      1  O . . . . . .
         a b c d e f g`;
    expect(fromDiagram('boat-pente', twoRows('. X . .')).play('e2').result).toEqual(FIVE);

    const bothBreakable = fromDiagram('boat-pente', twoRows('. X X O')).play('e2');
    expect(bothBreakable.result).toBeNull();
    expect(bothBreakable.play('a4').result).toEqual(FIVE);
    expect(bothBreakable.play('d6').result).toEqual(FIVE);
  });
});
