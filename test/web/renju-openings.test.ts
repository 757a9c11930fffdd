import { expect } from 'vitest';
import { gameOfLink } from '../../src/formats/link.js';
import { readRecord } from '../../src/formats/read.js';
import { centreOf, distance } from '../../src/game/geometry.js';
import { formatPoint } from '../../src/game/notation.js';
import { distinctPoints } from '../../src/game/offers.js';
import { test } from './board-page.js';

const ASKS_THE_PERSON = /^(Place|Choose|Declare|Offer|Keep|Black to|White to)/;

/** Does whatever the page asks until the opening is over, and returns what it asked. */
async function playOpening(board, choose) {
  const asked = [];
  for (;;) {
    await board.shows('.status', ASKS_THE_PERSON);
    const status = await board.text('.status');
    const stones = await board.stonesDrawn();
    if (status.includes('to move')) return asked;
    const game = stones > 0 ? await board.gameAt(stones) : gameOfLink('#rule=renju');
    const fromCentre = (point) => distance(point, centreOf(game.size));
    const click = (points, count) =>
      board.click(
        points
          .sort((a, b) => fromCentre(a) - fromCentre(b))
          .slice(0, count)
          .map((point) => formatPoint(point, game.size))
          .join(' '),
      );
    const [step] = status.split(' ');
    asked.push(`${step} at ${stones}`);
    if (step === 'Place') await click(game.legalPoints(), 1);
    if (step === 'Choose') await board.press(choose(stones));
    if (step === 'Declare') await board.press('3');
    if (step === 'Offer') await click(distinctPoints(game, []), Number(/\d+/.exec(status)[0]));
    if (step === 'Keep') await board.click(/Offered: (\w+)/.exec(await board.text('.remarks'))[1]);
  }
}

async function start(visit, option, seat) {
  const board = await visit();
  await board.newGame({ Rule: 'renju' }, [option], seat);
  return board;
}

async function savedInfo(board) {
  await board.shows('.remarks', /Opening: \w+ \([DI]\d+\)/);
  await board.press('Save');
  return readRecord(await board.downloadBy('Download')).info;
}

test('Soosyrv-8 is played as the opener', async ({ visit }) => {
  const board = await start(visit, 'soosyrv-8', 'Place the opening');
  const asked = await playOpening(board, () => 'Take Black');
  expect(asked.slice(0, 3)).toEqual(['Place at 0', 'Place at 1', 'Place at 2']);
  expect(asked.at(-1)).toMatch(/^(Offer|Keep) at 4$/);
  const { swaps, offers = [], offerCount } = await savedInfo(board);
  expect([swaps.length, offers.length]).toEqual([2, offerCount - 1]);
});

test('Soosyrv-8 is played from the other seat', async ({ visit }) => {
  const board = await start(visit, 'soosyrv-8', 'Pick a colour');
  const asked = await playOpening(board, () => 'Take White');
  expect(asked).toEqual([
    'Choose at 3',
    'Place at 3',
    'Declare at 4',
    expect.stringMatching(/^(Offer|Keep) at 4$/),
  ]);
  const { swaps, offers } = await savedInfo(board);
  expect([swaps[0], offers.length]).toEqual([false, 2]);
});

test.for([
  ['as the opener', 'Place the opening', 'Place at 0'],
  ['from the other seat', 'Pick a colour', 'Choose at 1'],
])('Taraguchi-10 is played %s', async ([, seat, firstStep], { visit }) => {
  const board = await start(visit, 'taraguchi-10', seat);
  const asked = await playOpening(board, (stones) => (stones === 4 ? 'Offer 10 fifth stones' : 'Take Black'));
  expect(asked[0]).toBe(firstStep);
  const { swaps, offers } = await savedInfo(board);
  // The engine's swaps decide who holds Black at the fourth stone, and so whether there are offers.
  expect([swaps.length, offers?.length]).toEqual(
    asked.some((step) => /Offer|Keep/.test(step)) ? [4, 9] : [5, undefined],
  );
});
