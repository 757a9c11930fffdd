import { expect } from 'vitest';
import { IGNORED_THREE } from '../coach/support.js';
import { PATIENCE, test } from './board-page.js';

const SCREENS = [
  ['a desk', { width: 1200, height: 800 }],
  ['a phone', { width: 390, height: 844 }],
] as const;

const DAY_MS = 24 * 3600 * 1000;

const marksOn = (board) => board.page.locator('.stones path[stroke-opacity]').count();

async function withIgnoredThree(visit, viewport) {
  const board = await visit('#h8', { viewport });
  await board.openFile('three.sgf', IGNORED_THREE);
  await board.hasMoves('a1');
  return board;
}

test.for(SCREENS)(
  'on %s, a mistake is explained, tried again, and back on a later day',
  async ([, viewport], { visit }) => {
    const board = await withIgnoredThree(visit, viewport);
    const { page } = board;
    await board.openTab('Review');
    await board.press('Review these moves');
    await board.press('Next fault');
    await board.shows('.remark', 'It ignores the open three h8 i8 j8');
    expect(await marksOn(board)).toBe(3);
    await board.press('Show the refutation');
    expect(await page.locator('.stones circle[opacity]').count()).toBe(3);

    await board.press('Retry');
    await board.shows('.status', 'White to move: defend');
    expect(await marksOn(board)).toBe(0);
    await page.evaluate('scrollTo(0, 0)');
    await board.click('h8');
    await board.shows('.toast', 'h8: the point is taken');
    expect(await page.evaluate("localStorage['tessera-drill']")).toBeUndefined();
    await board.click('f8');
    await board.shows('.coach', /f8 does not hold.*Refutation: k8/);
    expect(await board.isInView('.coach')).toBe(true);
    expect(await board.isInView('[role=tablist]')).toBe(true);
    await board.press('Try again');
    await board.press('Hint');
    await board.shows('.coach', 'Black threatens a win in two');
    await board.click('g8');
    await board.shows('.coach', 'Solved: g8');
    await board.press('Finish');
    await board.hasMoves('a1??');
    await board.shows('[aria-label=Progress]', /Nothing is due until.*ignoring a three \(1\)/s);

    await page.clock.setFixedTime(Date.now() + DAY_MS);
    await page.reload();
    await board.openTab('Retry');
    await board.press('Practise 1 due');
    await board.shows('.status', 'White to move: defend');
    await board.type('k8');
    await board.shows('.coach', 'Solved: k8');
    await board.shows('[aria-label=Progress]', 'Nothing is due');

    await page.evaluate("localStorage['tessera-drill'] = '{'");
    await board.press('Finish');
    await board.press('Retry this game');
    await board.press('Show');
    await board.shows('[role=tabpanel]', /not being kept: "tessera-drill".*damaged/);
    expect(await page.evaluate("localStorage['tessera-drill']")).toBe('{');
  },
);

test.for(SCREENS)(
  'on %s, the coach holds a blunder while the clock waits',
  async ([, viewport], { visit }) => {
    const board = await withIgnoredThree(visit, viewport);
    const { page } = board;
    await board.press('First move');
    await board.openTab('Play');
    await board.press('Play from here');
    await board.choose('Opponent', 'Another person');
    await board.choose('Game clock', '10 min');
    await board.press('Start');
    const coach = page.getByLabel('Coach', { exact: true });
    expect(await coach.isChecked()).toBe(false);
    await coach.check();
    await board.type('o1');
    await board.shows('.coach', 'o1 is a blunder. It ignores the open three');
    await page.evaluate('scrollTo(0, 0)');
    expect(await board.isInView('.coach')).toBe(true);
    const clocks = await board.text('[role=timer]');
    await page.waitForTimeout(1100);
    expect(await board.text('[role=timer]')).toBe(clocks);
    await board.press('Take it back');
    await board.hasMoves('');
    await expect.poll(() => board.text('[role=timer]'), PATIENCE).not.toBe(clocks);
    await board.type('o2');
    await board.press('Play it anyway');
    await board.hasMoves('o2');
    await board.type('g8');
    await board.hasMoves('o2 g8');
  },
);
