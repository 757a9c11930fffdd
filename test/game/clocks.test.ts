import { expect, test } from 'vitest';
import { allowedMs, endTurn, formatClock, gameLeftMs, spend, startClocks } from '../../src/game/clocks.js';

test('without limits a player may take any time', () => {
  expect(allowedMs(spend(startClocks({}), 0, 1e9), 0)).toBe(Infinity);
});

test('the turn clock runs through a whole turn, and starts afresh with the next', () => {
  const clocks = spend(spend(startClocks({ turnMs: 1000 }), 0, 600), 0, 500);
  expect(allowedMs(clocks, 0)).toBe(-100);
  expect(allowedMs(endTurn(clocks, 0), 1)).toBe(1000);
});

test('each player has a game clock, which gains the increment after each of their turns', () => {
  const thinking = spend(startClocks({ gameMs: 5000, incrementMs: 300 }), 1, 2000);
  expect(gameLeftMs(thinking, 1)).toBe(3000);
  expect([0, 1].map((player) => gameLeftMs(endTurn(thinking, 1), player))).toEqual([5000, 3300]);
});

test('with both clocks the tighter one binds', () => {
  const clocks = startClocks({ turnMs: 1000, gameMs: 1500 });
  expect(allowedMs(clocks, 0)).toBe(1000);
  expect(allowedMs(endTurn(spend(clocks, 0, 900), 0), 0)).toBe(600);
});

test('a clock shows 0:00 only when the time is gone', () => {
  expect([247_000, 59_001, 1, 0, -5].map(formatClock)).toEqual(['4:07', '1:00', '0:01', '0:00', '0:00']);
});
