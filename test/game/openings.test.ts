import { describe, expect, test } from 'vitest';
import { Round } from '../../src/game/round.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

const legal = (game) => names(game, game.legalPoints());
const roundOf = (rule: string, opener = 0) => Round.start(fromMoves(rule, ''), opener);
const played = (round: Round, moves: string) =>
  moves.split(' ').reduce((before, move) => before.play(move), round);

/** Checks a drawing in which `-` marks each point barred to the first side's second stone. */
function expectBarred(rule: string, diagram: string) {
  const game = fromDiagram(rule, diagram);
  const marked = fromDiagram('connect6+free', diagram.replace(/[XO]/g, '.').replaceAll('-', 'X'));
  const barred = game
    .grid()
    .pointsWith('empty')
    .filter((point) => !game.allows(point));
  expect(names(game, barred)).toEqual(names(marked, marked.stones('first')));
}

const TOURNAMENT = `
  13  . . . . . . .
  12  . - - - - - .
  11  . - - - O - .
  10  . - - X - - .
   9  . - - - - - .
   8  . - - - - - .
   7  . . . . . . .
      g h i j k l m`;

describe('where the first stones go', () => {
  test.each(['freestyle', 'standard', 'renju', 'caro', 'gomoku+free', 'pente+swap2'])(
    'anywhere in %s',
    (rule) => {
      expect(fromMoves(rule, 'a1 a2 b1').moveCount).toBe(3);
    },
  );

  test.each([
    ['gomoku', '15', 'h8'],
    ['freestyle+centre', '20', 'k11'],
    ['gomoku', '20x15', 'k8'],
    ['connect6', '59', 'ad30'],
    ...['pente', 'keryo-pente', 'poof-pente', 'boat-pente', 'g-pente', 'ninuki'].map((rule) => [
      rule,
      '19',
      'j10',
    ]),
  ])('the first stone of %s on size %s is on the centre, %s', (rule, size, centre) => {
    expect(legal(fromMoves(rule, '', size))).toEqual([centre]);
    expect(() => fromMoves(rule, 'a1', size)).toThrow(`the first stone must be on the centre, ${centre}`);
  });

  test.each(['pente-tournament', 'boat-pente', 'ninuki', 'keryo-pente+tournament'])(
    "in %s the first side's second stone is at distance 3 or more",
    (rule) => {
      expectBarred(rule, TOURNAMENT);
      expect(() => fromMoves(rule, 'j10 k11 l10')).toThrow(
        'the second stone must be at least 3 from the centre',
      );
      expect(fromMoves(rule, 'j10 k11 m10 k9 i10').moveCount).toBe(5);
    },
  );

  test.each(['pente', 'ninuki+centre', 'pente-tournament+centre'])('%s has no such distance', (rule) => {
    expectBarred(rule, TOURNAMENT.replaceAll('-', '.'));
  });

  test("G-Pente also bars the fourth and fifth points of the centre's row and column", () => {
    expectBarred(
      'g-pente',
      `
      14  . . . . - . . . .
      13  . . . . - . . . .
      12  . . - - - - - . .
      11  . . - - - O - . .
      10  - - - - X - - - -
       9  . . - - - - - . .
       8  . . - - - - - . .
       7  . . . . - . . . .
       6  . . . . - . . . .
          f g h i j k l m n`,
    );
  });

  test("in D-Pente either of White's stones is on the centre, unless +free lifts that", () => {
    expect(fromMoves('d-pente', 'j10 k10 k11 a1').moveCount).toBe(4);
    expect(legal(fromMoves('d-pente', 'a1 b1'))).toEqual(['j10']);
    expect(() => fromMoves('d-pente', 'a1 j10')).toThrow(
      "one of White's first two stones must be on the centre",
    );
    expect(played(roundOf('d-pente+free'), 'a1 b1 c1 d2').task.kind).toBe('choose');
  });

  test("D-Pente's four stones are ordinary moves, so they can capture", () => {
    expect(fromMoves('d-pente', 'j10 i10 k10 l10').captured).toEqual({ first: 0, second: 2 });
  });
});

describe('who places them', () => {
  test.each(['gomoku', 'ninuki+centre', 'd-pente+centre'])(
    '%s has no swap: the opener has the first side',
    (rule) => {
      expect(roundOf(rule, 1).task).toEqual({ kind: 'move', player: 1 });
      expect(roundOf(rule, 1).sideOf(1)).toBe('first');
    },
  );

  test('in D-Pente one player places four stones, the other picks a colour, and White moves next', () => {
    expect(roundOf('d-pente').task).toEqual({ kind: 'place', player: 0, stones: 4 });
    const proposed = played(roundOf('d-pente'), 'j10 k11 a1 b2');
    expect(proposed.task).toEqual({ kind: 'choose', player: 1, choices: ['first', 'second'] });
    expect(proposed.choose('first').task).toEqual({ kind: 'move', player: 1 });
    expect(proposed.choose('second').task).toEqual({ kind: 'move', player: 0 });
    expect(() => proposed.choose('add')).toThrow('no stones may be added');
  });

  describe.each(['standard+swap2', 'ninuki'])('Swap2 in %s', (rule) => {
    const proposed = () => played(roundOf(rule), 'j10 k10 m10');

    test('one player places black, white, black, and no stone follows before a choice', () => {
      expect(played(roundOf(rule), 'j10').task).toEqual({ kind: 'place', player: 0, stones: 2 });
      expect(proposed().task).toEqual({ kind: 'choose', player: 1, choices: ['first', 'second', 'add'] });
      expect(() => proposed().play('a1')).toThrow('a colour must be chosen');
    });

    test('the other takes Black, or takes White and moves', () => {
      expect(proposed().choose('first').task).toEqual({ kind: 'move', player: 0 });
      expect(proposed().choose('second').task).toEqual({ kind: 'move', player: 1 });
    });

    test('or adds a white and a black stone, and lets the first player pick', () => {
      expect(proposed().choose('add').task).toEqual({ kind: 'place', player: 1, stones: 2 });
      const added = played(proposed().choose('add'), 'a1 b1');
      expect(names(added.game, added.game.stones('second'))).toEqual(['a1', 'k10']);
      expect(added.task).toEqual({ kind: 'choose', player: 0, choices: ['first', 'second'] });
      expect(added.choose('second').task).toEqual({ kind: 'move', player: 0 });
    });
  });

  test('a position past the opening stones has no dialogue', () => {
    expect(Round.start(fromMoves('ninuki', 'j10 k10 m10 a1'), 0).task).toEqual({ kind: 'move', player: 0 });
  });

  test("undo goes back to a player's last decision, be it a stone or a choice", () => {
    const proposed = played(roundOf('ninuki'), 'j10 k10 m10');
    const later = proposed.choose('first').play('a1');
    expect(later.undo([1])).toBe(proposed);
    expect(later.undo([0, 1])).toBe(later.previous);
    expect(proposed.undo([1])).toBeNull();
  });

  test('moves and choices replay to the same round', () => {
    const round = played(played(roundOf('ninuki'), 'j10 k10 m10').choose('add'), 'a1 b1')
      .choose('first')
      .play('c1');
    const replayed = roundOf('ninuki').replay(round.game.moves, round);
    expect(replayed.task).toEqual({ kind: 'move', player: 0 });
    expect(replayed.game.moves).toEqual(round.game.moves);
    expect(() => roundOf('ninuki').replay([], { choices: ['first'] })).toThrow('more choices');
  });
});
