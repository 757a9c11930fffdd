import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium, launchChromium } from '../../scripts/chromium.js';
import { readCollection, readRecord } from '../../src/formats/read.js';
import { mainLine } from '../../src/record/record.js';
import { gameIn, movesOf } from '../formats/support.js';
import { temporaryFolder, tessera, tesseraJson } from '../support/cli.js';

const MARKUP = '</script><img src=x onerror=alert(1)><!--';

/** Black has h8, i8 and j8, and White answers in a corner. */
const GAME = `(;RU[gomoku]PB[${MARKUP}];B[hh];W[ig];B[ih];W[ii];B[jh](;W[aa]C[${MARKUP}];B[kh])(;W[bb]))`;
const QUICKLY = ['review', '-', '--nodes', '3000', '--from', '5'];

test('the table names the blunder, and the SGF adds to the notes that it had', async () => {
  const cwd = temporaryFolder();
  const { stdout } = await tessera([...QUICKLY, '--sgf', 'notes.sgf'], { cwd, input: GAME });
  expect(stdout).toMatch(
    /6 {2}White {2}a15\?\? +lost +\d+% {2}[gk]8 +blunder, allowed a forced win, lost the game/,
  );
  expect(stdout).toContain('White lost the game at move 6, a15');

  const notes = readFileSync(join(cwd, 'notes.sgf'));
  const [three, blunder] = mainLine(readRecord(notes)).slice(4);
  expect(movesOf(readRecord(notes))).toBe('h8 i9 i8 i7 j8 a15 k8');
  expect(gameIn(notes).rule.name).toBe('gomoku');
  expect(blunder).toMatchObject({
    flaw: 'blunder',
    comment: expect.stringContaining(`${MARKUP}\nBlack wins`),
  });
  expect(three.children.slice(1).map(({ comment }) => comment)).toEqual([undefined, 'Better than a15.']);
});

test('--json gives each move by name, the same on every run with a node limit', async () => {
  const review = await tesseraJson(QUICKLY, { input: GAME });
  expect(review).toMatchObject({ losingMove: 6, moves: [{ move: 'j8' }, { move: 'a15' }, { move: 'k8' }] });
  expect(await tesseraJson(QUICKLY, { input: GAME })).toEqual(review);
});

test('--all reviews a collection, and a bad game stops no other and is not lost', async () => {
  const cwd = temporaryFolder();
  const input = `${GAME}(;B[hh];W[hh])${GAME}`;
  const { code, stdout, stderr } = await tessera([...QUICKLY, '--all', '--json', '--sgf', 'all.sgf'], {
    cwd,
    input,
  });
  expect([code, stderr]).toEqual([1, 'error: standard input: game 2: move 2, h8: the point is taken\n']);
  const [first, second, third] = JSON.parse(stdout).games;
  expect(first).toMatchObject({ game: 1, losingMove: 6, partial: false });
  expect([second.error, third]).toEqual([expect.stringContaining('taken'), { ...first, game: 3 }]);
  const { games } = readCollection(readFileSync(join(cwd, 'all.sgf')));
  expect(games.map((read) => mainLine(read()).at(-2).flaw)).toEqual(['blunder', undefined, 'blunder']);
});

test.each([
  [['h8i9', '--from', '3'], 'there is no move 3: the game has 2'],
  [['(;AB[hh])'], 'there is no move to review'],
  [['a1a2b1b2c1c2d1d2e1e2'], 'move 10, e2'],
])('review %j is bad input', async (args, message) => {
  expect(await tessera(['review', ...args])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});

test('the page steps through the game, loads nothing, and keeps names as text', async ({ skip }) => {
  skip(!findChromium() && !process.env.CI, 'Chromium is not installed');
  const cwd = temporaryFolder();
  await tessera([...QUICKLY, '--html', 'review.html'], { cwd, input: GAME });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const events = [];
  for (const name of ['request', 'console', 'pageerror']) page.on(name, () => events.push(name));
  await page.goto(pathToFileURL(join(cwd, 'review.html')).href);
  const stones = () => page.locator('#stones [fill="url(#slate)"], #stones [fill="url(#shell)"]').count();

  expect(await stones()).toBe(7);
  await page.keyboard.press('ArrowLeft');
  expect(await page.textContent('#title')).toBe('6. White a15??');
  expect(await page.textContent('#text')).toContain(MARKUP);
  expect(await page.textContent('h1')).toContain(MARKUP);
  expect(await page.textContent('#text')).toContain('It ignores the open three h8 i8 j8');
  expect(await page.locator('#stones path[stroke-opacity]').count()).toBe(3);
  await page.click('#refuted');
  expect(await page.locator('#stones [opacity]').count()).toBe(3);
  await page.click('#better');
  expect(await page.locator('#stones [opacity]').count()).toBeGreaterThan(0);
  await page.click('.graph [data-step="1"]');
  expect(await stones()).toBe(5);
  expect(events).toEqual(['request']);
});
