import { expect, test } from 'vitest';
import { atStartOfTurn, endsTurn, warningFor } from '../../src/coach/warning.js';
import { LiveGame } from '../../src/play/live-game.js';
import { fromDiagram, fromMoves } from '../support/diagram.js';
import { engine } from './support.js';

const PEOPLE = { seats: ['person', 'person'] } as const;

test('a turn of two stones is judged whole, and taken back whole', async () => {
  const start = LiveGame.start(
    fromDiagram('connect6', '9 X X X . X X . .\n8 . . O O O O . .\n a b c d e f g h'),
    PEOPLE,
  );
  const half = start.act('s1');
  expect([endsTurn(start, half), endsTurn(half, half.act('s19'))]).toEqual([false, true]);
  expect(await warningFor(engine, half.act('s19'))).toMatchObject({
    turn: { length: 2 },
    explanation: { kind: 'missed-win', isForced: true },
  });
  expect(atStartOfTurn(half).game).toBe(start.game);
  expect(atStartOfTurn(start)).toBe(start);
});

test('the only block gets no warning', async () => {
  const start = LiveGame.start(fromDiagram('freestyle', '8 X O O O O\n d e f g h'), PEOPLE);
  expect(await warningFor(engine, start.act('i8'))).toBeUndefined();
});

test("the stones of a swap opening are not the coach's business", () => {
  const start = LiveGame.start(fromMoves('standard+swap2', ''), PEOPLE);
  expect(endsTurn(start, start.actAll(['a1', 'h8', 'o15']))).toBe(false);
});
