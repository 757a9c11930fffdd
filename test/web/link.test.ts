import { expect, test } from 'vitest';
import { gameOfLink, linkOf } from '../../src/formats/link.js';
import { RULE_NAMES } from '../../src/game/rules.js';
import { fromDiagram, fromMoves } from '../support/diagram.js';

test('a link names the rule, its options and the moves', () => {
  expect(linkOf(fromMoves('ninuki+points', 'j10 k10'))).toBe('#v=1&rule=ninuki+points&moves=j10k10');
  expect(gameOfLink('#v=1&rule=ninuki+points&moves=j10k10').rule.points).toBe(true);
});

test.each(RULE_NAMES)('a game of %s comes back from its link', (rule) => {
  let game = fromMoves(rule, '', '30x11');
  while (game.moveCount < 6) game = game.play(game.legalPoints().at(-1));
  expect(gameOfLink(linkOf(game)).position).toEqual(game.position);
});

test('passes, placed stones, captures and a half-played turn come back from a link', () => {
  const corner = `
    2  . X O
    1  X O .
       a b c`;
  for (const game of [
    fromMoves('renju', 'h8 pass i9'),
    fromDiagram('pente', corner, { toMove: 'second', captured: { first: 4, second: 2 } }).play('k10'),
    fromDiagram('connect6', corner, { stonesLeft: 2 }),
  ]) {
    expect(gameOfLink(linkOf(game)).snapshot()).toEqual(game.snapshot());
  }
});

test.each(['#h8i9', '#H8,%20I9', '#MOVES=1.%20h8%20i9&', '#rule=Freestyle&moves=h8-i9'])(
  'the typed link %s is read like a clean one',
  (link) => expect(linkOf(gameOfLink(link))).toBe('#v=1&rule=freestyle&moves=h8i9'),
);

test.each([
  ['#moves=h8h8', 'the address: move 2, h8: the point is taken'],
  ['#rule=pente&first=j10&to-move=second&captured=99,3', '99 stones cannot have been captured'],
  ['#rule=chess', 'unknown rule "chess"'],
  ['#size=99', 'a board has 5 to 59 points a side'],
  ['#v=2', 'a link of version 2 needs a newer Tessera'],
  ['#move=h8', 'unknown field "move"'],
  ['#h8&moves=i9', 'moves is given twice'],
  ['#moves=%zz', 'broken % escape'],
  ['#first=h8', 'need to-move'],
  ['#rule=pente&to-move=first&captured=x', 'captured takes two numbers'],
  ['#rule=connect6&to-move=first&stones-left=3', 'stones-left is 1 or 2'],
])('%s is refused with its cause', (link, cause) => {
  expect(() => gameOfLink(link)).toThrow(cause);
});

test('a link past the limit of length is refused', () => {
  expect(() => gameOfLink(`#${'h8'.repeat(60_000)}`)).toThrow('longer than the limit');
});
