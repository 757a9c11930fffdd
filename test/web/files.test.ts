import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { packagePath } from '../../src/hosts/paths.js';
import { PATIENCE, test } from './board-page.js';

const BRANCHED = '(;GM[4]SZ[15]RU[renju]PB[Ada];B[hh](;W[ig]C[the main line];B[jf])(;W[gg]C[a sideline]))';

test('variations and comments are shown, kept by a reload, and saved', async ({ visit }) => {
  const board = await visit('#h8');
  await board.openFile('game.sgf', BRANCHED);
  await board.hasMoves('h8 i9 j10');
  await board.shows('.seats', 'Ada');
  await board.press('First move');
  await board.press('Next move');
  await board.press('g9');
  await board.shows('.comment', 'a sideline');
  await board.click('a1');

  await board.page.reload();
  await board.hasMoves('h8 g9 a1');
  await board.press('Save');
  const [main, side] = readRecord(await board.downloadBy('Download')).root.children[0].children;
  expect([main.comment, side.comment, side.children[0].move]).toEqual([
    'the main line',
    'a sideline',
    { x: 0, y: 14 },
  ]);
});

test('markup in a file stays text', async ({ visit }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const board = await visit('#h8');
  await board.openFile(`${markup}.sgf`, `(;GM[4]SZ[15]PB[${markup}];B[hh]C[${markup}]LB[aa:<a>])`);
  for (const place of ['.comment', '.seats', '.toast']) await board.shows(place, markup);
  expect(await board.page.locator('.stones').textContent()).toContain('<a>');
  expect(await board.page.locator('main img, main a, .toast img').count()).toBe(0);
});

test('a bad file or address shows its cause and keeps the game', async ({ visit }) => {
  const board = await visit('#h8i9');
  await board.openFile('broken.sgf', '(;GM[4]SZ[15];B[hh];W[hh])');
  await board.shows('dialog [role=alert]', 'broken.sgf: move 2, h8: the point is taken');
  await board.press('Close');
  for (const content of [readFileSync(packagePath('docs', 'board.png')), 'thanks (; see you)']) {
    await board.openFile('no-game', content);
    await board.shows('dialog [role=alert]', 'no-game: not a game file');
    await board.press('Close');
  }
  await board.page.evaluate("location.hash = 'rule=pente&first=j10&to-move=second&captured=99,3'");
  await board.shows('.toast', '99 stones cannot have been captured');
  await board.page.evaluate("location.hash = 'rule=chess'");
  await board.shows('.toast', 'the address: unknown rule "chess"');
  await board.hasMoves('h8 i9');

  const fresh = new URL('#moves=h8z99', board.page.url()).href;
  await board.page.goto('about:blank');
  await board.page.goto(fresh);
  await board.shows('.toast', 'move 2, z99: the point is off the 15x15 board');
  await board.hasMoves('h8 i9');
  await board.gameAt(2);
});

test('a collection says which game it shows, and can be read again for another', async ({ visit }) => {
  const board = await visit('#h8');
  await board.openFile('two.sgf', '(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[aa])');
  await board.shows('.toast', 'This is game 1 of 2. It names no rule');
  await board.press('Change');
  await board.page.getByLabel('Game number').fill('2');
  await board.choose('Rule', 'caro');
  await board.press('Open');
  await board.hasMoves('a15');
  await board.shows('.rule', 'caro');
});

test('the editor sets stones, the side to move and captures, and the old game can come back', async ({
  visit,
}) => {
  const board = await visit('#rule=pente&moves=j10k10');
  await board.openTab('Edit');
  await board.press('Black');
  await board.click('l10 a1 a1');
  await board.choose('Taken by White', '8');
  await board.page.reload();
  await board.openTab('Analyse');
  await board.setEngine(true);
  await board.shows('.lines', /^Win 1\s+m10/);
  expect(board.page.url()).toContain('first=j10&second=k10l10&to-move=first&captured=8,0');

  await board.click('m10');
  await board.shows('.status', 'White wins by taking 10 stones');
  await board.openTab('Edit');
  await board.press('Clear the board');
  await board.press('Bring back the last game');
  await board.hasMoves('m10');
});

test('the theme follows the system until one is chosen, and the choice is kept', async ({ visit }) => {
  const board = await visit('#rule=pente&moves=j10', { colorScheme: 'dark' });
  const brightness = async () =>
    Number(/\d+/.exec(await board.page.evaluate('getComputedStyle(document.body).backgroundColor'))[0]);
  expect(await brightness()).toBeLessThan(50);
  await board.press('View');
  await board.press('Light');
  await board.press('Without i, as in Pente');
  await board.page.reload();
  await expect.poll(brightness, PATIENCE).toBeGreaterThan(200);
  await board.hasMoves('k10');
});

test('a dropped file and pasted moves are opened', async ({ visit }) => {
  const board = await visit('#h8');
  await board.page.evaluate((sgf) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([sgf], 'dropped.sgf'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, BRANCHED);
  await board.hasMoves('h8 i9 j10');
  await board.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', '1. A1 B2');
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await board.hasMoves('a1 b2');
});

test('a slow reload keeps a move that the address had not yet taken in', async ({ visit }) => {
  const board = await visit('#h8');
  await board.gameAt(1);
  await board.page.route('**/', (route) => void setTimeout(() => route.continue(), 600), { times: 1 });
  await board.page.getByLabel('Type a move').fill('i9');
  await Promise.all([
    board.page.waitForEvent('load'),
    board.page.evaluate("document.querySelector('nav form').requestSubmit(); location.reload()"),
  ]);
  await board.page.getByRole('application').waitFor();
  expect(await board.moves()).toBe('h8 i9');
});

test('Back, a second window and the recent games all find a game whole', async ({ visit }) => {
  const board = await visit('#h8');
  await board.press('Open');
  await board.page.getByLabel('Or paste').fill('a1 b2');
  await board.page
    .getByLabel('File:')
    .setInputFiles({ name: 'game.sgf', mimeType: 'text/plain', buffer: Buffer.from(BRANCHED) });
  await board.press('Open');
  await board.hasMoves('h8 i9 j10');
  await board.page.evaluate("location.hash = 'h8a1'");
  await board.hasMoves('h8 a1');
  await board.page.goBack();
  await board.shows('.seats', 'Ada');

  const other = await board.newWindow('#h8b2');
  await board.page.close();
  await other.hasMoves('h8 b2');
  await other.press('Recent');
  await other.page.getByRole('button', { name: /^Ada – White/ }).click();
  await other.press('Previous move');
  await other.shows('.comment', 'the main line');
  await other.press('Delete from here');
  await other.hasMoves('h8 g9');
  await other.page.keyboard.press('Control+z');
  await other.hasMoves('h8 i9 j10');
});

test('the game that version 1 stored is there after the upgrade', async ({ visit }) => {
  const session = readFileSync(new URL('../released/1.0.0/browser-storage.json', import.meta.url), 'utf8');
  const board = await visit();
  await board.page.evaluate((text) => localStorage.setItem('tessera', text), session);
  const link = new URL(JSON.parse(session).link, board.page.url()).href;
  await board.page.goto('about:blank');
  await board.page.goto(link);
  await board.setEngine(false);
  await board.page.reload();
  await board.hasMoves('h8 i9 j10 g9');
  await board.press('Previous move');
  await board.shows('.comment', 'main line');
  await board.shows('.seats', 'Black player');
});
