import { expect, test } from 'vitest';
import { Round } from '../../src/game/round.js';
import {
  afterRound,
  matchWinner,
  playerPoints,
  roundPoints,
  startMatch,
  totalsBySide,
} from '../../src/game/scoring.js';
import { judge } from '../../src/game/verdict.js';
import { fromDiagram, fromMoves } from '../support/diagram.js';

const four = `
  1  X X X X . . X O O .
     a b c d e f g h i j`;

test('the side that made five scores 5, and its row is not a four as well', () => {
  expect(roundPoints(fromDiagram('ninuki+points', four).play('e1'))).toEqual({ first: 5, second: 0 });
});

test('each side scores 1 for each pair that it took, and a win by captures earns no 5', () => {
  const won = fromDiagram('ninuki+points', four, { captured: { first: 8, second: 6 } }).play('j1');
  expect(won.result).toEqual({ winner: 'first', reason: 'captures' });
  expect(roundPoints(won)).toEqual({ first: 5 + 1, second: 3 });
});

test('each solid row of exactly four scores 1, blocked or not, and one stone can be in two', () => {
  const rows = `
    8  O O O O O O .
    6  O O . O O . .
    4  . O . . . . .
    3  . O . . . . .
    2  . O . . . . .
    1  X O O O O X .
       a b c d e f g`;
  expect(roundPoints(fromDiagram('ninuki+points', rows))).toEqual({ first: 0, second: 2 });
});

test('the verdict has points only under +points', () => {
  expect(judge(fromDiagram('ninuki+points', four)).points).toEqual({ first: 1, second: 0 });
  expect(judge(fromDiagram('ninuki', four))).not.toHaveProperty('points');
});

test.each([
  [[20, 20], null],
  [[21, 20], 0],
  [[22, 25], 1],
  [[23, 23], null],
])('rounds go on until a player has 21 and leads: %j gives %s', (totals, winner) => {
  expect(matchWinner(totals)).toBe(winner);
});

test('totals follow the player, not the colour, and the players open in turn', () => {
  const { moves } = fromMoves('ninuki', 'j10 a1 m10 a3 k10 a5 l10 a7 n10');
  const wonByBlack = (opener: number, choice: string) =>
    Round.start(fromMoves('ninuki+points', ''), opener).replay(moves, { choices: [choice] });

  const afterOne = afterRound(startMatch(0), playerPoints(wonByBlack(0, 'first')));
  expect(afterOne).toEqual({ totals: [0, 5], roundsPlayed: 1, opener: 1 });
  const second = wonByBlack(afterOne.opener, 'first');
  expect(totalsBySide(afterOne, second)).toEqual({ first: 0, second: 5 });
  expect(afterRound(afterOne, playerPoints(second))).toEqual({ totals: [5, 5], roundsPlayed: 2, opener: 0 });
});

test('running out of time costs as much as a five', () => {
  expect(playerPoints(Round.start(fromDiagram('ninuki+points', four), 0), 0)).toEqual([1, 5]);
});
