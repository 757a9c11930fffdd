import { expect, test } from 'vitest';
import { GameClock } from '../../src/protocol/clock.js';

/** What is left after a game that fills the board, if each turn takes its target and `overheadMs` more. */
function leftAfterFullBoard(settings, overheadMs) {
  const clock = new GameClock();
  let leftMs = settings.matchMs;
  for (let stones = 0; stones < 225; stones += 2) {
    clock.tell(leftMs);
    leftMs -= clock.budget(settings, stones, 0).targetMs + overheadMs;
  }
  return leftMs;
}

test.each([
  [false, 4],
  [true, 7],
])(
  'with a database %s, a clock of 5 s outlasts turns that each take %i ms more',
  (hasLoadedDatabase, overheadMs) => {
    expect(leftAfterFullBoard({ matchMs: 5000, hasLoadedDatabase }, overheadMs)).toBeGreaterThan(0);
  },
);

test('the database is left out sooner as the game grows long', () => {
  const clock = new GameClock();
  const settings = { matchMs: 5000, hasLoadedDatabase: true };
  clock.tell(700);
  expect([10, 100].map((stones) => clock.isLow(settings, stones))).toEqual([false, true]);
});
