import { describe, expect, test } from 'vitest';
import { Board } from '../../src/board/board.js';
import { seededRandom } from '../../src/game/random.js';
import { loadKernels } from '../../src/hosts/assets.js';
import { FORCED, WIN } from '../../src/kernels/patterns.js';
import { fromDiagram, names } from '../support/diagram.js';
import { randomGame } from '../support/games.js';

const board = new Board(loadKernels());

/** Undefined if the side to move is not forced. */
function forcedReplies(game) {
  board.load(game.snapshot());
  board.tacticalScore();
  if (board.pressure !== FORCED) return undefined;
  return Array.from({ length: board.listLength }, (_, index) => board.pointOf(board.listed(index)));
}

function winsAtOnce(game, side) {
  if (game.result) return game.result.winner === side;
  return game.legalPoints().some((point) => game.play(point).result?.winner === side);
}

describe('forced replies', () => {
  test.each(['pente+free', 'ninuki+free', 'keryo-pente+free'])(
    'in %s, any other move loses at once',
    (name) => {
      const random = seededRandom(5);
      let capturesLeftOut = 0;
      for (let round = 0; capturesLeftOut < 15 && round < 200; round++) {
        for (const game of randomGame(name, { width: 8, height: 8 }, random)) {
          const replies = game.result ? undefined : forcedReplies(game);
          if (!replies) continue;
          for (const point of game.legalPoints()) {
            if (replies.some(({ x, y }) => x === point.x && y === point.y)) continue;
            const next = game.play(point);
            if (next.result && !next.result.winner) continue;
            expect(winsAtOnce(next, game.toMove === 'first' ? 'second' : 'first')).toBe(true);
            if (next.captured[game.toMove] > game.captured[game.toMove]) capturesLeftOut++;
          }
        }
      }
      expect(capturesLeftOut).toBeGreaterThanOrEqual(15);
    },
  );

  test('a capture is one only if it takes from the four', () => {
    const game = fromDiagram(
      'pente+free',
      `
      11  . . X . . .
      10  X O O O O .
       9  . . O . . .
       8  . . . . . .
       7  . . . . . .
       6  X O O . . .
          g h i j k l`,
    );
    expect(names(game, forcedReplies(game))).toEqual(['i8', 'l10']);
  });
});

describe('the quick VCF', () => {
  function hunt(game) {
    board.load(game.snapshot());
    board.tacticalScore();
    const score = board.kernels.findVcf(60, 24, 0);
    const [move] = score > 0 ? names(game, [board.pointOf(board.kernels.vcfMove())]) : [];
    return { move, stones: score && WIN - score, nodes: 60 - board.kernels.vcfNodesLeft() };
  }

  test('does not play a four whose two meets no other four', () => {
    const game = fromDiagram(
      'freestyle',
      `
      9  . . . . X .
      8  . . . . . .
      7  . . . . . .
      6  O X X X . .
         d e f g h i`,
    );
    expect(hunt(game)).toEqual({ move: undefined, stones: 0, nodes: 0 });
  });

  test('follows a four whose two does', () => {
    const game = fromDiagram(
      'freestyle',
      `
      9  . . . . X . . . .
      8  . . . . . . . . .
      7  . . . . . X X X O
      6  O X X X . . . . .
         d e f g h i j k l`,
    );
    expect(hunt(game).stones).toBe(7);
  });

  test('in Boat plays a five that can be broken, if breaking it does not help', () => {
    const game = fromDiagram(
      'boat-pente+free',
      `
      8  X . X . . .
      7  . . X O . .
      6  . . X . O .
      5  . X . . X O
      4  X . O O O X
      3  . O . . . .
      2  O . . . . .
      1  . . . . . X
         j k l m n o`,
      { toMove: 'second', size: 15 },
    );
    expect(hunt(game)).toMatchObject({ move: 'm5', stones: 3 });
  });

  test('in Renju plays a bare four that Black may not block', () => {
    const game = fromDiagram(
      'renju',
      `
      10  . . . . . X .
       9  . . . . . X .
       8  . . . X X . .
       7  . . . . . . .
       6  . . . O . . .
       5  . . O . . . .
       4  . O . . . . .
       3  X . . . . . .
          c d e f g h i`,
      { toMove: 'second' },
    );
    expect(hunt(game)).toEqual({ move: 'g7', stones: 3, nodes: 1 });
  });
});
