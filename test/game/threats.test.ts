import { expect, test } from 'vitest';
import { namedThreats } from '../../src/game/threats.js';
import { describeBoard } from '../../src/game/verdict.js';
import { fromDiagram } from '../support/diagram.js';

const onRow = (rule: string, row: string) =>
  fromDiagram(rule, `8 ${row}\n d e f g h i j k`, { toMove: 'second' });
const kinds = (rule: string, row: string) => namedThreats(onRow(rule, row)).map(({ kind }) => kind);

test.each([
  ['. . X X X . . .', 'tria', 'open three'],
  ['. . X . X X . .', 'tria', 'open three'],
  ['. . X X X X . .', 'tessera', 'open four'],
  ['. O X X X X . .', 'four', 'four'],
  ['. X X . X X . .', 'four', 'four'],
])("%s is Pente's %s and Gomoku's %s", (row, inPente, inGomoku) => {
  expect(kinds('pente', row)).toEqual([inPente]);
  expect(kinds('ninuki', row)).toEqual([inPente]);
  expect(kinds('gomoku', row)).toEqual([inGomoku]);
});

test.each(['. O X X X . . .', 'O . X X X . O .', '. X . X . X . .', '. O X X X X O .'])(
  '%s is no threat',
  (row) => expect(kinds('pente', row)).toEqual([]),
);

test('four stones that could only become an overline are a four only where it wins', () => {
  expect(kinds('freestyle', 'O X X X X . X .')).toEqual(['four']);
  expect(kinds('standard', 'O X X X X . X .')).toEqual([]);
});

test('in Connect6 a threat is what one turn makes six', () => {
  expect(kinds('connect6', 'O X X . X . X O')).toEqual(['four']);
  expect(kinds('connect6', 'O X X X X X . O')).toEqual(['five']);
  expect(kinds('connect6', 'O X X X X . O .')).toEqual([]);
});

test("threats are announced under the rule's colours", () => {
  expect(describeBoard(onRow('pente', '. . X X X X . .'))).toContain('White has a tessera: f8 g8 h8 i8');
  expect(describeBoard(onRow('gomoku', '. . X X X . . .'))).toEqual(['Black has an open three: f8 g8 h8']);
});
