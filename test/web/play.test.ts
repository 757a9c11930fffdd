import { expect } from 'vitest';
import { formatPoint } from '../../src/game/notation.js';
import { test } from './board-page.js';

const PEOPLE = { Opponent: 'Another person' };

test('a Swap2 game against the engine runs from the three stones to a five', async ({ visit }) => {
  const board = await visit();
  await board.newGame({ Rule: 'standard', Opponent: 'Tessera 4: club' }, ['swap2']);
  await board.shows('.status', 'Place a black stone (3 to place)');
  await board.click('h8 h9');
  await board.shows('.status', 'Place a black stone (1 to place)');
  await board.click('k11');
  await board.shows('.status', /Choose a colour|to move/);
  if ((await board.text('.status')).includes('Choose')) await board.press('Take White');

  // The person plays far-flung stones along the edge, and so loses.
  for (;;) {
    await board.shows('.status', /to move|wins/);
    if ((await board.text('.status')).includes('wins')) break;
    const game = await board.gameAt((await board.moves()).split(' ').length);
    const point = game.legalPoints().find(({ x, y }) => x % 2 === 0 && y % 14 === 0);
    await board.click(formatPoint(point, game.size));
  }
  const enginesColour = await board.page
    .locator('.seat', { hasText: 'Tessera' })
    .getByRole('img')
    .getAttribute('aria-label');
  expect((await board.text('.status')).toLowerCase()).toBe(`${enginesColour} wins with five in a row`);
});

test('in Swap2 the second player may add two stones, and the opener then picks', async ({ visit }) => {
  const board = await visit();
  await board.newGame({ Rule: 'freestyle', ...PEOPLE }, ['swap2']);
  await board.click('h8 a1 i8');
  await board.shows('.status', 'Player 2: Choose a colour');
  await board.click('a2');
  await board.shows('.toast', 'a colour must be chosen');
  await board.press('Add two stones');
  await board.click('a2 j8');
  await board.press('Take White');
  await board.page.reload();
  await board.shows('.status', 'Player 1: White to move');
  await board.click('a3 k8 a4 l8');
  await board.shows('.status', 'Black wins with five in a row');
});

test('the engine proposes the four stones of D-Pente', async ({ visit }) => {
  const board = await visit();
  await board.newGame({ Rule: 'd-pente' }, [], 'Pick a colour');
  await board.press('Take White');
  await board.shows('.status', 'White to move');
  expect((await board.gameAt(4)).at({ x: 9, y: 9 })).toBe('first');
});

test('a Pente capture lifts the pair, undo puts it back, and a new game clears the count', async ({
  visit,
}) => {
  const board = await visit();
  await board.newGame({ Rule: 'pente', ...PEOPLE });
  await board.click('a1');
  await board.shows('.toast', 'the first stone must be on the centre');
  await board.click('j10 k10 a1 l10 m10');
  await board.shows('.tally', 'Taken 2/10\nTaken 0/10');
  expect(await board.stonesDrawn()).toBe(3);

  await board.press('Undo');
  await board.shows('.tally', 'Taken 0/10\nTaken 0/10');
  expect(await board.stonesDrawn()).toBe(4);

  await board.click('m10');
  await board.shows('.tally', 'Taken 2/10');
  await board.newGame({});
  await board.shows('.tally', 'Taken 0/10\nTaken 0/10');
});

test('the engine answers with two stones on the largest Connect6 board, which a reload keeps', async ({
  visit,
}) => {
  const board = await visit('#rule=connect6&size=59&moves=ad30bg1bf2');
  await board.openTab('Play');
  await board.press('Play from here');
  await board.press('Play White');
  await board.press('Start');
  await board.gameAt(5);
  await board.page.reload();
  await board.shows('.status', 'White to move, two stones');
  await board.shows('.seats', 'Tessera');
  expect(await board.stonesDrawn()).toBe(5);
});

test('points carry over to the next round, which the other player opens', async ({ visit }) => {
  const board = await visit();
  await board.newGame({ Rule: 'pente', ...PEOPLE }, ['points']);
  await board.click('j10 a1 k10 a2 l10 a3 m10 a4 n10');
  await board.shows('[role=tabpanel]', '5–1 after round 1');
  await board.press('Next round');
  await board.shows('.status', 'Player 2: White to move');
  await board.shows('.seats', /Total 5.*Total 1/s);
});

test('a clock runs only under Play, and a player who runs out loses', async ({ visit }) => {
  const board = await visit();
  await board.page.clock.install();
  await board.newGame({ ...PEOPLE, 'Game clock': '1 min', Increment: '30 s' });
  await board.click('h8');
  await board.shows('[role=timer]', /^1:[23]\d\n/);
  await board.press('Previous move');
  await board.shows('[role=tabpanel]', 'The clock runs on');
  await board.shows('[role=timer]', /^1:[23]\d\n/);
  await board.openTab('Edit');
  await board.page.clock.fastForward('02:00');
  await board.openTab('Play');
  await board.shows('.status', 'Player 2: White to move');
  await board.page.clock.fastForward('01:01');
  await board.shows('.status', 'Player 2 ran out of time');
  await board.click('i9');
  await board.shows('.toast', 'the game has ended');
});

test('a forbidden point is marked, and is played only on a second word', async ({ visit }) => {
  const board = await visit();
  await board.newGame({ Rule: 'renju', ...PEOPLE });
  await board.click('f8 a1 g8 a3 h6 a5 h7');
  await board.press('Pass');
  await expect.poll(() => board.page.locator('.stones path[d*="l16 16"]').count()).toBe(1);
  await board.click('h8');
  await board.shows('.toast', 'h8 makes a forbidden double three');
  await board.press('Play it');
  await board.shows('.status', 'White wins');
});

test('a hint is drawn on the board, and undo takes back the reply too', async ({ visit }) => {
  const board = await visit();
  await board.click('h8');
  await board.gameAt(2);
  await board.press('Hint');
  await board.page.locator('.candidate').waitFor();
  await board.press('Undo');
  await board.gameAt(0);
  expect(await board.page.locator('.moves .unplayed').count()).toBe(2);
});

test('a phone plays by touch, with nothing wider than its screen', async ({ visit }) => {
  const board = await visit('#rule=pente', {
    viewport: { width: 340, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  await board.page.evaluate('scrollTo(0, 0)');
  const tap = async (point) => board.page.touchscreen.tap(...(await board.placeOf(point)));
  await tap('j10');
  await board.hasMoves('j10');
  await board.press('View');
  await board.page.getByLabel('tap twice').check();
  await board.press('Done');
  for (const point of ['a1', 's19', 's19']) await tap(point);
  await board.hasMoves('j10 s19');
  await board.openFile('long.sgf', '(;SZ[15]RU[renju]AB[fh][gh][hi][hj]PL[B];B[hh]C[A note])');
  await board.press('Dismiss');
  await board.page.evaluate('scrollTo(0, 0)');
  await board.shows('.status', 'White wins: Black made a forbidden double three');
  for (const part of ['.board', '.status', '.comment']) expect(await board.isInView(part), part).toBe(true);
  for (const tab of ['Play', 'Analyse', 'Solve', 'Review', 'Edit']) {
    await board.openTab(tab);
    expect(await board.page.evaluate('document.documentElement.scrollWidth')).toBe(340);
  }
});

test('the keyboard aims, plays, types moves and steps through them', async ({ visit }) => {
  const board = await visit();
  await board.newGame(PEOPLE);
  await board.page.getByRole('application').focus();
  for (const key of ['Enter', 'ArrowRight', 'ArrowUp', 'Space']) await board.page.keyboard.press(key);
  await board.page.getByLabel('Type a move').fill('J10');
  await board.page.keyboard.press('Enter');
  await board.hasMoves('h8 i9 j10');
  await board.page.getByLabel('Type a move').blur();
  await board.page.keyboard.press('ArrowLeft');
  await board.gameAt(2);
  await board.page.keyboard.press('Home');
  await board.gameAt(0);
});

test('a double click on Start plays no stone, and weights that fail to load can be tried again', async ({
  visit,
}) => {
  const board = await visit('', { expected: /Failed to load resource/ });
  const weights = [];
  await board.page.context().route('**/weights/*', (route) => {
    const isFirst = weights.push(route.request().url().split('/').at(-1)) === 1;
    return isFirst ? route.fulfill({ status: 503 }) : route.continue();
  });
  await board.press('New game');
  await board.page.getByRole('button', { name: 'Start' }).dblclick({ delay: 60 });
  await board.click('h8');
  await board.shows('.trouble', /The engine stopped: .*freestyle.tnn did not load: status 503/);
  await board.hasMoves('h8');
  await board.press('Try again');
  await board.gameAt(2);
  await board.press('Resign');
  await board.shows('.status', 'You resign');
  expect(weights).toEqual(['freestyle.tnn', 'freestyle.tnn']);
});
