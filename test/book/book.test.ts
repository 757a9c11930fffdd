import { describe, expect, test } from 'vitest';
import { shapeOf } from '../../src/book/book.js';
import { formatBook, parseBook } from '../../src/book/book-file.js';
import { Game } from '../../src/game/game.js';
import { formatMoves, parsePoints, splitMoves } from '../../src/game/notation.js';
import { parseRule } from '../../src/game/rules.js';
import { SYMMETRIES, transform } from '../../src/game/symmetry.js';

const TEXT = `tessera-book 1 freestyle 15x15 3
h8 i9 -40 9
h8i9k9 j7 -10 8
h8i9k9 g6 25 8
`;
const book = parseBook(TEXT, 'test.book');

function gameOf(moves: string, rule = 'freestyle') {
  return Game.start(parseRule(rule)).playAll(splitMoves(moves));
}

function answer(game: Game, seed = 0, from = book) {
  return formatMoves(from.turnFor(game, seed) ?? [], game.size);
}

describe('looking up', () => {
  test.each(SYMMETRIES)('the best turn is turned with the board: %o', (symmetry) => {
    const turned = (moves: string) =>
      parsePoints(moves, book.size).map((point) => transform(point, symmetry, book.size));

    expect(book.turnFor(gameOf('').playAll(turned('h8i9k9')))).toEqual(turned('g6'));
  });

  test('the order of the moves does not matter, but their colours do', () => {
    expect(answer(gameOf('k9i9h8'))).toBe('g6');
    expect(answer(gameOf('h8k9i9'))).toBe('');
  });

  test('the seed picks among the mirror images of a turn', () => {
    const answers = Array.from({ length: 40 }, (_, seed) => answer(gameOf('h8'), seed));

    expect(new Set(answers)).toEqual(new Set(['i9', 'i7', 'g9', 'g7']));
  });

  test('the same stones with the other side to move are another position', () => {
    expect(answer(gameOf('h8').skipTurn())).toBe('');
  });

  test('the same stones after a capture are another position', () => {
    const pente = parseBook('tessera-book 1 pente 19x19 1\nj10k10 k11 0 5', 'pente.book');
    const game = gameOf('j10k10', 'pente');
    const setup = { ...game.toSetup(), captured: { first: 2, second: 2 } };

    expect(answer(game, 0, pente)).toMatch(/^k(9|11)$/);
    expect(answer(Game.start(game.rule, game.size, setup), 0, pente)).toBe('');
  });

  test('a Connect6 turn has both its stones', () => {
    const connect6 = parseBook('tessera-book 1 connect6 19x19 1\nj10k10l12 i9h12 0 5', 'connect6.book');

    expect(answer(gameOf('j10l12k10', 'connect6'), 0, connect6)).toBe('i9 h12');
  });

  test('mirror images have one shape, and other boards have another', () => {
    expect(shapeOf(gameOf('h8i9k9'))).toBe(shapeOf(gameOf('h8g7g5')));
    expect(shapeOf(gameOf('h8i9k9'))).not.toBe(shapeOf(gameOf('h8k9i9')));
  });
});

describe('the file', () => {
  test.each([
    TEXT,
    TEXT.toUpperCase(),
    TEXT.replaceAll(' ', '\t'),
    TEXT.replaceAll('\n', '\n\n'),
    `My book\n${TEXT}`,
  ])('reads the same however it was saved (%#)', (text) => {
    expect(formatBook(parseBook(text, 'test.book'))).toBe(TEXT);
  });

  test.each([
    ['h8i9\n', 'it is not a Tessera book'],
    [TEXT.replace('book 1', 'book 2'), 'a book of version 2 needs a newer Tessera'],
    [TEXT.slice(0, TEXT.lastIndexOf('h8')), 'it is damaged: it holds 2 turns'],
    [TEXT.replace('g6', 'z6'), 'line 4: z6: the point is off the 15x15 board'],
    [TEXT.replace('g6', 'k9'), 'line 4: a point is played twice'],
    [TEXT.replace('25', 'x'), 'line 4: expected a position, a turn, a score and a depth'],
  ])('is refused by name when it is damaged or newer (%#)', (text, cause) => {
    expect(() => parseBook(text, 'my.book')).toThrow(`my.book: ${cause}`);
  });
});
