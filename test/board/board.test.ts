import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { seededRandom } from '../../src/game/random.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { NO_CELL } from '../../src/kernels/layout.js';
import { BOARD_RULES, randomGame } from '../support/games.js';

const board = new Board(loadKernels());
const fresh = new Board(loadKernels());
const SIZES = [
  { width: 9, height: 9 },
  { width: 7, height: 11 },
  { width: 12, height: 6 },
];
const sideOf = (name) => ['first', 'second'].indexOf(name);

function stateOf(some: Board) {
  const points: number[] = [];
  for (let cell = 0; cell < some.area; cell++) {
    points.push(some.cells[cell]);
    for (const side of [0, 1]) {
      points.push(some.flags(cell, side), some.patterns(cell, side), some.code(cell, side));
      if (some.rule.captures) points.push(some.patterns(cell, side, 1), some.code(cell, side, 1));
    }
  }
  const { keyLow, keyHigh, side, stonesLeft, stones } = some;
  const sides = [0, 1].map((each) => [some.threats(each), some.captured(each)]);
  return { keyLow, keyHigh, side, stonesLeft, stones, sides, points: points.join() };
}

function rebuilt(snapshot) {
  fresh.load(snapshot);
  return stateOf(fresh);
}

describe.each(BOARD_RULES)('the fast board in %s', (rule) => {
  test('agrees with the referee on stones, captures, barred points, wins in one and results', () => {
    const random = seededRandom(1);
    for (let round = 0; round < 9; round++) {
      for (const game of randomGame(rule, SIZES[round % 3], random)) {
        if (game.moveCount === 0) board.load(game.snapshot());
        else board.make(board.cellOf(game.lastMove));
        expect(board.cells.slice(0, board.area).join()).toBe(game.snapshot().cells.join());
        expect([board.captured(0), board.captured(1)]).toEqual([game.captured.first, game.captured.second]);
        expect(board.winner).toBe(sideOf(game.result?.winner));
        if (game.result) break;

        const empty = game.grid().pointsWith('empty');
        const allowed = game.legalPoints();
        expect(empty.filter((point) => board.allows(board.cellOf(point)))).toEqual(allowed);
        const wins = allowed.filter((point) => game.play(point).result?.winner === game.toMove);
        const cell = board.winningCell();
        if (wins.length === 0) expect(cell).toBe(NO_CELL);
        else expect(wins).toContainEqual(board.pointOf(cell));
      }
    }
  });

  test('matches a fresh rebuild after every make, and after every undo', () => {
    const random = seededRandom(2);
    for (const size of [...SIZES, { width: 31, height: 24 }]) {
      const games = [...randomGame(rule, size, random, size.width > 20 ? 25 : 120)];
      const states = games.map((game) => rebuilt(game.snapshot()));
      board.load(games[0].snapshot());
      for (let index = 1; index < games.length; index++) {
        board.make(board.cellOf(games[index].lastMove));
        expect(stateOf(board)).toEqual(states[index]);
      }
      for (let index = games.length - 2; index >= 0; index--) {
        board.undo();
        expect(stateOf(board)).toEqual(states[index]);
      }
    }
  });
});
