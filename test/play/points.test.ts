import { afterAll, describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { parsePoints } from '../../src/game/notation.js';
import { nodeThreads } from '../../src/hosts/node-threads.js';
import { analyseForPoints, chooseForPoints } from '../../src/play/points.js';
import { fromDiagram, fromMoves, names } from '../support/diagram.js';

const engine = new Engine(nodeThreads);
afterAll(() => engine.close());

describe.each([chooseForPoints, analyseForPoints])('%o', (search) => {
  async function bestIn(
    diagram: string,
    { captured = { first: 0, second: 0 }, exclude = '', ...options } = {},
  ) {
    const game = fromDiagram('ninuki+points', diagram, { captured });
    engine.clear();
    const { best } = await search(engine, game, {
      nodes: 5000,
      exclude: parsePoints(exclude, game.size),
      ...options,
    });
    return names(game, best)[0];
  }

  test('of two wins it takes the richer', async () => {
    const fiveOrCapture = `
      5  X O O . .
      1  X X X X .
         a b c d e`;
    expect(await bestIn(fiveOrCapture, { captured: { first: 8, second: 0 } })).toBe('e1');
  });

  const lost = (row5: string) => `
    10  . O O O O .
     5  ${row5}
        a b c d e f`;

  test('its last move in a lost round takes a pair or makes a four', async () => {
    expect(await bestIn(lost('X O O . . .'))).toBe('d5');
    expect(await bestIn(lost('O X X . X O'))).toBe('d5');
  });

  test('it keeps to the points that the caller allows', async () => {
    expect(await bestIn(lost('X O O . . .'), { exclude: 'd5' })).not.toBe('d5');
  });

  test('it does not throw the round away for a pair', async () => {
    const stillOpen = `
      15  . . . . X X
      14  . . . . X .
      10  X O O O O .
       5  X O O . . .
          a b c d e f`;
    expect(await bestIn(stillOpen)).toBe('f10');
  });

  test('it knows the totalsBySide: on 20 it takes the pair that settles the match, and lets the five go', async () => {
    const four = lost('X O O . . .').replace('. O O O O', 'X O O O O');
    expect(await bestIn(four, { totalsBySide: { first: 20, second: 10 } })).toBe('d5');
    expect(await bestIn(four, { totalsBySide: { first: 20, second: 19 } })).toBe('f10');
  });

  test('a loss that it takes by choice is called that, and is no mate', async () => {
    const four = lost('X O O . . .').replace('. O O O O', 'X O O O O');
    const totalsBySide = { first: 20, second: 10 };
    const analysis = await search(engine, fromDiagram('ninuki+points', four), { nodes: 5000, totalsBySide });
    expect(analysis).toMatchObject({ mate: null, lossByChoice: true, lines: [{ mate: -2 }] });
  });

  test.each([
    ['j10 k11 m10 l11 m11 j11 m9 m8 m13', 20_000, 'm12'],
    ['j10 k11 m10 l11 m11 j11 m9 m8 m13', 200_000, 'm12'],
    ['j10 l7 g9 k8 g11 i10 m6 j9 h11 f11 i11 k9 h12 k11 k7 k10 k12 l9 g13 f14', 3000, 'i9'],
  ])('it holds a round that looks poor: %s', async (moves, nodes, holds) => {
    const game = fromMoves('pente+points', moves);
    engine.clear();
    const { best, mate } = await search(engine, game, { nodes });
    expect([names(game, best), mate]).toEqual([[holds], null]);
  });
});

test('a loss that is forced is a mate, whichever move takes most from it', async () => {
  const game = fromDiagram(
    'ninuki+points',
    `
    10  . O O O O .
     5  X O O . . .
        a b c d e f`,
  );
  const { mate, lossByChoice } = await analyseForPoints(engine, game, { nodes: 5000 });
  expect([mate, lossByChoice]).toEqual([-2, undefined]);
});
