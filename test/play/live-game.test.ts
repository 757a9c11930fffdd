import { describe, expect, test } from 'vitest';
import { parsePoint } from '../../src/game/notation.js';
import { startMatch } from '../../src/game/scoring.js';
import { LiveGame } from '../../src/play/live-game.js';
import { restoreGame } from '../../src/play/saved-game.js';
import { afterTyping } from '../../src/play/typed-actions.js';
import { choiceLabel, describeActions, describeEnding } from '../../src/play/words.js';
import { infoOf } from '../../src/record/saved-round.js';
import { fromMoves, names } from '../support/diagram.js';

const TWO_PEOPLE = { seats: ['person', 'person'] };

const start = (rule: string, settings = {}, moves = '') => LiveGame.start(fromMoves(rule, moves), settings);
const typed = (live: LiveGame, ...lines: string[]) =>
  lines.reduce((before, line) => afterTyping(before, line), live);
const timesLeft = (live: LiveGame) => [live.timeLeftMs(0), live.timeLeftMs(1)];

describe('clocks', () => {
  const control = { gameMs: 60_000, incrementMs: 30_000 };

  test('a flag falls at exactly 0, and not before', () => {
    const live = start('gomoku', { control: { turnMs: 1000 } });
    expect(live.spend(999.9).toAct).toBe(0);
    expect(live.spend(1000)).toMatchObject({ toAct: null, winner: 1, forfeit: { loser: 0, by: 'time' } });
    expect(() => live.spend(1000).act('h8')).toThrow('the game has ended');
    expect(live.spend(1000).canUndo).toBe(false);
  });

  test('a limit of 0 is no limit', () => {
    expect(start('gomoku', { control: { turnMs: 0, gameMs: 0 } }).spend(1e9).toAct).toBe(0);
  });

  test('a turn of several actions earns one increment', () => {
    const live = start('renju+yamaguchi', { control }).spend(1000).actAll(['h8', 'i9', 'j10']);
    expect(timesLeft(live)).toEqual([59_000, 60_000]);
    expect(timesLeft(live.act(2))).toEqual([89_000, 60_000]);
  });

  test('playing and undoing earns nobody any time', () => {
    let live = start('gomoku', { control });
    for (let times = 0; times < 4; times++) live = live.spend(1000).act('h8').spend(500).act('i9').undo();
    expect(timesLeft(live)).toEqual([56_000, 60_000]);
  });

  test('an undo gives no time back, and never drops a flag', () => {
    const live = start('gomoku', { control }).spend(50_000).act('h8').act('i9').spend(35_000).undo();
    expect([live.toAct, live.timeLeftMs(0), live.game.moveCount]).toEqual([0, 5000, 0]);
  });

  test('a turn that is taken back goes on with the time that it had left, in a saved game too', () => {
    const moved = start('gomoku', { control: { turnMs: 10_000 } })
      .spend(7000)
      .act('h8')
      .spend(100)
      .act('i9');
    expect(moved.undo().timeLeftMs(0)).toBe(3000);
    expect(restoreGame(moved.toJSON()).undo().timeLeftMs(0)).toBe(3000);
    expect(moved.spend(9000).undo().timeLeftMs(0)).toBe(1000);
  });

  test("an undo charges nobody with the other's turn", () => {
    const moved = start('gomoku', { ...TWO_PEOPLE, control: { turnMs: 10_000 } })
      .spend(2000)
      .act('h8');
    expect(moved.spend(9000).undo().timeLeftMs(0)).toBe(8000);
  });

  test('a stone that is taken back within a turn gives no time back', () => {
    const live = start('connect6', { control: { turnMs: 10_000 } }, 'j10 a1 a2')
      .spend(2000)
      .act('k10');
    expect(live.spend(5000).undo().timeLeftMs(0)).toBe(3000);
  });

  test('an increment needs a game clock', () => {
    expect(() => start('gomoku', { control: { turnMs: 1000, incrementMs: 1000 } })).toThrow(
      'needs a game clock',
    );
  });
});

describe('an ending off the board', () => {
  test('the person may resign while the engine thinks, and take that back', () => {
    const resigned = start('gomoku').act('h8').resign();
    expect(describeEnding(resigned)).toBe('You resign. Tessera wins the game.');
    expect(infoOf(resigned).result).toEqual({ winner: 'second', by: 'R' });
    expect(resigned.undo()).toMatchObject({ toAct: 1, moves: [{ x: 7, y: 7 }] });
  });

  test('the record has a loss on time, under the colours after the swap', () => {
    const live = typed(start('standard+swap2', { control: { turnMs: 10 } }), 'h8 i9 j10', 'black').spend(10);
    expect(infoOf(live)).toMatchObject({
      players: { first: 'Tessera', second: 'You' },
      result: { winner: 'first', by: 'T' },
      swaps: [true],
    });
  });

  test("under +points nobody resigns, and a flag gives away a five's points", () => {
    const standing = { ...startMatch(0), totals: [3, 16] };
    const live = start('pente+points', { standing, control: { turnMs: 10 } });
    expect([live.canResign, live.matchWinner]).toEqual([false, null]);
    expect(live.spend(10)).toMatchObject({ points: [0, 5], matchWinner: 1, needsAnotherRound: false });
    expect(live.spend(10).nextRound().standing).toEqual(startMatch(1));
  });
});

test('the next round keeps the totals, and the other player opens it', () => {
  const live = start('pente+points', { control: { gameMs: 10 } });
  expect(() => live.nextRound()).toThrow('has not ended');
  const next = live.spend(10).nextRound();
  expect(next).toMatchObject({ toAct: 1, standing: { totals: [0, 5], roundsPlayed: 1 } });
  expect([next.totalsBySide, timesLeft(next)]).toEqual([{ first: 5, second: 0 }, [10, 10]]);
});

test('a board with no room for a winning row is refused', () => {
  expect(() => LiveGame.start(fromMoves('connect6', '', 5))).toThrow('connect6 needs room for 6 in a row');
  expect(LiveGame.start(fromMoves('connect6', '', '6x5')).toAct).toBe(0);
});

test("Swap2's added stones belong to the opening", () => {
  const proposed = typed(start('standard+swap2', TWO_PEOPLE), 'h8 i9 j10');
  expect(typed(proposed, 'white a1').round.openingStones).toBe(3);
  expect(infoOf(typed(proposed, 'add a1 b1', 'stay', 'c1')).openingStones).toBe(5);
});

describe('a Renju opening', () => {
  const declared = typed(start('renju+soosyrv-8', TWO_PEOPLE), 'h8 i9 j10', 'stay g9 3');
  const point = (name: string) => parsePoint(name, declared.game.size);

  test('touching an offer withdraws it, until the last is made', () => {
    const offering = typed(declared, 'stay a1 b1').touch(point('a1'));
    expect(names(offering.game, offering.round.offers)).toEqual(['b1']);
    const offered = offering.touch(point('c1')).touch(point('d1'));
    expect(offered.touch(point('c1')).game.lastMove).toEqual(point('c1'));
    expect(offered.undo().undo().undo().undo().task.kind).toBe('choose');
  });

  test('is told step by step, and recorded with its swaps and the offers that came off', () => {
    const played = typed(declared, 'swap', 'a1 b1 c1', 'b1 h9');
    expect(describeActions(declared, played)).toEqual([
      'Player 1 takes White.',
      'Player 2 offers a1 b1 c1.',
      'Player 1 keeps b1.',
      'Player 1 plays h9.',
    ]);
    expect(infoOf(played)).toMatchObject({
      players: { first: 'Player 2', second: 'Player 1' },
      swaps: [false, true],
      offerCount: 3,
      offers: [point('a1'), point('c1')],
    });
  });

  test("Taraguchi's third way says how many offers it takes", () => {
    const { round } = start('renju+taraguchi-10', {}, 'h8 i9 j10 g9');
    expect(round.task.choices.map((choice) => choiceLabel(round, choice))).toEqual([
      'Take Black',
      'Take White',
      'Offer 10 fifth stones',
    ]);
  });
});
