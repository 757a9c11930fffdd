import { expect, test } from 'vitest';
import { parsePoint } from '../../src/game/notation.js';
import { describeStatus } from '../../src/game/verdict.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

function banAt(point: string, diagram: string) {
  const game = fromDiagram('renju', diagram);
  return game.ban(parsePoint(point, game.size));
}

const overline = `
  8  X X X . X X
     e f g h i j`;

const twoFours = `
  11  . . . X
  10  . . . X
   9  . . . X
   8  X X X .
      e f g h`;

const twoThrees = `
  10  . . . X
   9  . . . X
   8  . X X .
      e f g h`;

test.each([
  ['overline', overline],
  ['double four', twoFours],
  ['double three', twoThrees],
])('Black may not make this with one stone, and White may: %s', (ban, diagram) => {
  expect(banAt('h8', diagram)).toBe(ban);
  const white = fromDiagram('renju', diagram.replaceAll('X', 'O'), { toMove: 'second' });
  expect(white.forbidden()).toEqual([]);
  expect(white.play('h8').result).toEqual(ban === 'overline' ? { winner: 'second', reason: 'five' } : null);
});

test('a four and a three together are allowed', () => {
  expect(banAt('h8', twoThrees.replace('. X X .', 'X X X .'))).toBeNull();
});

test('a stone that also makes exactly five wins, whatever else it makes', () => {
  const diagram = `
    12  . . . X . . .
    11  X . . X . . X
    10  . X . X . X .
     9  . . X X X . .
     8  X X X . X X .
        e f g h i j k`;
  expect(fromDiagram('renju', diagram).play('h8').result).toEqual({ winner: 'first', reason: 'five' });
});

test.each(['. X . X . X . X .', '. X X . . X . X X', 'X X X . . . X X X'])(
  'two fours can lie on one line: %s',
  (row) => expect(banAt('h8', `8 ${row}\n d e f g h i j k l`)).toBe('double four'),
);

test('an open four is one four, though two points complete it', () => {
  expect(banAt('h8', '8 . X X X . .\n d e f g h i')).toBeNull();
});

test('a three with no room for an open four does not count', () => {
  const hemmedIn = (right: string) => `
    10  . . . . X . . .
     9  . . . . X . . .
     8  O . X X . . ${right}
        d e f g h i j k`;
  expect(banAt('h8', hemmedIn('O .'))).toBeNull();
  expect(banAt('h8', hemmedIn('. O'))).toBe('double three');
});

test('a three does not count when its open four would also make five', () => {
  const crossed = (top: string) => `
    12  . . . . . ${top} .
    11  . . . . . ${top} .
    10  . . . . X X .
     9  . . . . X X .
     8  O . X X . . .
        d e f g h i j`;
  expect(banAt('h8', crossed('X'))).toBeNull();
  expect(banAt('h8', crossed('.'))).toBe('double three');
});

test('a three does not count when the point of its open four is forbidden, and that test recurs', () => {
  // After h8 the row's only open four is at i8, where threes on the column and the diagonal meet.
  // The column's only open four is at i7, which three more stones on row 7 turn into a double four.
  const nested = (row7: string) => `
    10  . . . . X . . X . . .
     9  . . . . X . X . . . .
     8  O . X X . . . . . . .
     7  . . . . . . . ${row7} .
     6  . . . . . X . . . . .
     5  . . . . . X . . . . .
        d e f g h i j k l m n`;
  expect(banAt('h8', nested('. . .'))).toBeNull();
  expect(banAt('h8', nested('X X X'))).toBe('double three');
});

test('a record in which Black plays a forbidden point is valid: the stone stands and White wins', () => {
  const lost = fromDiagram('renju', twoThrees).play('h8');
  expect(lost.result).toEqual({ winner: 'second', reason: 'forbidden' });
  expect(names(lost, lost.stones('first'))).toContain('h8');
  expect(describeStatus(lost)).toBe('White wins: Black made a forbidden double three');
});

test('White can win by a four whose only block is forbidden', () => {
  const game = fromDiagram(
    'renju',
    `
    12  . . . . . . X
    11  . . . . . O .
    10  . . X . O . .
     9  . . X O . . .
     8  X X . . . . .
     7  . . . . . . .
        f g h i j k l`,
    { toMove: 'second' },
  ).play('g7');
  expect(game.play('h8').result).toEqual({ winner: 'second', reason: 'forbidden' });
  expect(game.playAll(['f6', 'h8']).result).toEqual({ winner: 'second', reason: 'five' });
});

test('a side may pass, and two passes in a row draw', () => {
  const game = fromDiagram('renju', twoThrees);
  expect(game.play('pass')).toMatchObject({ toMove: 'second', result: null });
  expect(game.playAll(['pass', 'a1', 'pass']).result).toBeNull();
  expect(game.playAll(['pass', 'pass']).result).toEqual({ winner: null, reason: 'passes' });
  expect(() => fromMoves('freestyle', 'h8 pass')).toThrow('move 2, pass: freestyle does not allow a pass');
});

test('Ninuki, the other game called Renju, has none of these bans', () => {
  for (const diagram of [overline, twoFours, twoThrees])
    expect(fromDiagram('ninuki', diagram).forbidden()).toEqual([]);
});
