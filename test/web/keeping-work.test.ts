import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { writeRecord } from '../../src/formats/write.js';
import { PATIENCE, test } from './board-page.js';

const PEOPLE = { Opponent: 'Another person' };
const SUMMARY = '[aria-label=Summary]';

const releasedFile = (name) => readFileSync(new URL(`../released/54f0ba9/${name}`, import.meta.url), 'utf8');

async function review(board, time = '0.1 s') {
  await board.openTab('Review');
  await board.choose('Time a move', time);
  await board.press('Review these moves');
}

async function reviewed(board) {
  await review(board);
  await board.shows(SUMMARY, 'mean loss');
}

/** The seconds that each player's clock shows. */
async function secondsOf(board) {
  await board.page.getByRole('timer').first().waitFor();
  const clocks = (await board.text('[role=timer]')).split('\n');
  return clocks.map((clock) => clock.split(':').reduce((sum, part) => 60 * sum + Number(part), 0));
}

test('a note belongs to its game, and a proof to its own board', async ({ visit }) => {
  const board = await visit('#h8i9j10');
  const { page } = board;
  page.on('dialog', (question) => question.accept());
  await page.evaluate("location.hash = 'h8g8i8a1j8a3k9a5k10o1'");
  await board.hasMoves('h8 g8 i8 a1 j8 a3 k9 a5 k10 o1');

  // Neither Esc, however often, nor a reload, nor Back loses the words.
  await board.press('Note');
  await page.getByLabel('Comment').fill('A four and a three');
  for (const _ of [1, 2, 3]) await page.keyboard.press('Escape');
  await board.shows('dialog [role=alert]', 'Keep what you have typed, or discard it?');
  await page.reload();
  await page.getByLabel('Comment').waitFor();
  await page.goBack();
  await board.shows('dialog', 'the game that you left');
  await board.press('Keep');
  await board.shows('.comment', 'A four and a three');
  await board.gameAt(10);

  await board.openTab('Solve');
  await board.press('Find a win');
  const proof = await board.downloadBy('Save the proof');
  await page.keyboard.press('Control+z');
  await board.press('Leave the proof');
  await board.shows('.comment', 'A four and a three');
  await board.openFile('proof.json', proof);
  await board.shows('.verdict', 'the referee has checked this proof');
  await page.reload();
  await board.shows('.verdict', 'the referee has checked this proof');
  expect(await board.moves()).toMatch(/^k8 l8 /);

  // A link finds its game under any spelling, and wherever the game has got to.
  await page.evaluate("location.hash = 'h8i9j10'");
  await board.hasMoves('h8 i9 j10');
  expect(await board.text('.comment')).toBe('');
  await board.writeNote('Chosei');
  await board.press('Note');
  await page.getByLabel('Comment').fill('A slip');
  await page.keyboard.press('Escape');
  await board.press('Discard');
  await board.click('a1');
  await board.gameAt(4);
  const other = await board.newWindow('#H8I9J10');
  await other.shows('.comment', /^Chosei$/);
  await other.hasMoves('h8 i9 j10 a1');
});

test('a review stands beside the notes, and is true to the result', async ({ visit }) => {
  const board = await visit();
  const { page } = board;
  await board.newGame(PEOPLE);
  await board.type('h8 h9 i8 a1 j8 a2');
  await board.doubleClick('Resign');
  await board.shows('.status', 'Player 1 resigns');
  expect(await page.getByRole('tab', { selected: true }).innerText()).toBe('Play');

  await reviewed(board);
  await board.shows('.remark', 'Black wins by force');
  const html = String(await board.downloadBy('Save as a page'));
  expect(html).toContain('White wins: Black resigned');
  expect(html + (await board.text('aside'))).not.toContain('lost the game');

  await board.press('Note');
  expect(await page.getByLabel('Comment').inputValue()).toBe('');
  await page.getByLabel('Comment').fill('I saw it too late.');
  await board.press('Keep');
  await review(board, '2 s');
  await expect
    .poll(() => page.getByLabel('Reviewed').getAttribute('value').then(Number), PATIENCE)
    .toBeGreaterThan(0);
  await board.openTab('Edit');
  await board.shows('.toast', 'the earlier one stays');
  await page.reload();
  await board.openTab('Review');
  await board.shows(SUMMARY, /^Black: mean loss/);

  await reviewed(board);
  await page.getByRole('button', { name: 'Undo the review' }).click();
  const sgf = String(await board.downloadBy('Save with notes'));
  expect(sgf).toMatch(/C\[I saw it too late.\nBlack wins by force[^\n]*\(Tessera\)\]/);
  for (const edit of ['note', 'review']) await board.press(`Undo the ${edit}`);
  await page.getByRole('button', { name: 'Save with notes' }).waitFor({ state: 'detached' });
  expect(await board.text(`${SUMMARY}, .comment`)).toBe('');
});

test('a game has one clock, which neither a reload, an undo nor another window turns back', async ({
  visit,
}) => {
  const first = await visit();
  await first.newGame({ ...PEOPLE, 'Turn clock': '2 min' });
  const startedAt = Date.now();
  for (const _ of [1, 2, 3]) await first.page.reload();
  const passed = (Date.now() - startedAt) / 1000;
  expect((await secondsOf(first))[0]).toBeLessThanOrEqual(Math.ceil(120 - passed));

  const { clock } = first.page.context();
  // A false clock starts again from 0, so the game's waits meanwhile.
  await first.openTab('Edit');
  await clock.install();
  await first.page.reload();
  await first.openTab('Play');
  await secondsOf(first);
  await clock.fastForward('00:30');
  await first.type('h8');
  await first.press('Undo');
  await first.shows('.status', 'Black to move');
  expect((await secondsOf(first))[0]).toBeLessThanOrEqual(90);

  await first.type('h8');
  const second = await first.newWindow();
  await second.openTab('Edit');
  await first.shows('.trouble', 'another window');
  await clock.fastForward('05:00');
  await first.press('Go on here');
  await first.shows('.status', 'Player 2: White to move');

  await second.openTab('Play');
  await first.press('Go on here');
  await second.shows('.trouble', 'another window');
  await clock.fastForward('01:00');
  await first.page.close();
  await second.press('Go on here');
  await second.shows('[role=timer]', /\n0:[1-5]\d$/);
  await clock.fastForward('01:00');
  await second.shows('.status', 'Player 2 ran out of time');
});

test('a double click acts once, and the scoreboard and Recent tell how a game stands', async ({ visit }) => {
  const board = await visit('', { viewport: { width: 390, height: 844 } });
  const { page } = board;
  await board.newGame({ Rule: 'renju', ...PEOPLE }, ['soosyrv-8']);
  await board.type('h8 h9 i8');
  await board.press('Take Black');
  await board.type('a1');
  await board.doubleClick('1');
  await board.shows('.status', 'Choose a colour');
  await board.press('Take Black');
  await board.type('j8 j8 a2 k8 a3 l8');
  await board.shows('.status', 'Black wins');
  expect(await board.text('.remarks')).not.toMatch(/take/i);

  await board.openTab('Edit');
  await board.doubleClick('Delete from here');
  await board.gameAt(8);
  await board.doubleClick('Previous move');
  await board.gameAt(6);
  await board.press('Undo the deletion');

  await page.clock.install();
  await board.press('New game');
  expect(await page.getByLabel('Increment').isDisabled()).toBe(true);
  await board.press('Close');
  const clocks = { 'Game clock': '10 min', 'Turn clock': '2 min', Increment: '10 s' };
  await board.newGame({ Rule: 'pente', ...PEOPLE, ...clocks }, ['points']);
  const tops = new Set();
  for (const point of ['j10', 'a1', 'k10']) {
    await page.clock.fastForward('00:05');
    tops.add(await page.locator('.board').evaluate((element: HTMLElement) => element.offsetTop));
    await board.type(point);
    await page.clock.fastForward('00:20');
  }
  expect(tops.size).toBe(1);
  await page.clock.fastForward('02:00');
  await board.shows('.seats', /Points 5 · Total 5.*Points 0 · Total 0/s);

  await board.press('Recent');
  await board.shows('.games', /Match unfinished, at 5–0 .*Player 2 wins · renju/s);
});

test('a library that is dropped on Open shows its start, and Save offers its name and format', async ({
  visit,
}) => {
  const board = await visit('#h8i9');
  const { page } = board;
  await board.press('Open');
  const library = writeRecord(readRecord('(;RU[renju];B[hh];W[hg]XS[];B[ih];W[aa])'), 'renlib');
  await page.getByLabel('File:').evaluate(
    (field, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'My openings.lib'));
      field.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...library],
  );
  await board.press('Open');
  await board.hasMoves('h8 h9 i8 a15');
  await board.gameAt(2);

  const savedName = async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), board.press('Download')]);
    return download.suggestedFilename();
  };
  await board.writeNote('Mine');
  await board.press('Save');
  expect(await savedName()).toBe('My openings.lib');
  await board.press('Save');
  await page.getByLabel('File name').fill('short.psq');
  await board.choose('Format', 'Piskvork');
  await board.shows('dialog', /no place for comments/);
  expect(await savedName()).toBe('short.psq');
  await page.reload();
  await board.press('Save');
  expect(await savedName()).toBe('short.psq');
});

test('all that version 2 of the storage held is there after the upgrade', async ({ visit }) => {
  const board = await visit('licences.txt');
  const { page } = board;
  await page.evaluate(
    async ({ version, games, nodes, localStorage: items }) => {
      Object.assign(localStorage, items);
      const request = indexedDB.open('tessera', version);
      request.onupgradeneeded = () => {
        const rows = request.result.createObjectStore('games', { keyPath: 'id' });
        for (const field of ['touchedAt', 'link']) rows.createIndex(field, field);
        for (const game of games) rows.put(game);
        const pages = request.result.createObjectStore('nodes');
        for (const [key, rows] of nodes) pages.put(rows, key);
      };
      await new Promise((resolve) => request.addEventListener('success', resolve));
      request.result.close();
    },
    JSON.parse(releasedFile('browser-storage.json')),
  );

  // The last move is in `localStorage` alone.
  await page.goto(new URL('.', page.url()).href);
  await board.hasMoves('j10 k11 l12');
  await board.shows('.seats', /60:0\d.*Total 5.*60:0\d.*Total 1/s);
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  await board.press('Undo');
  await board.gameAt(2);

  await page.evaluate("location.hash = 'h8i9j10'");
  await board.shows('.comment', 'From a link');
  await board.press('Recent');
  await expect.poll(() => page.locator('.games li').count(), PATIENCE).toBe(4);
  await page.getByRole('button', { name: /^alpha – beta/ }).click();
  await board.shows('.comment', /^far away\nI was tired. Black wins by force.* \(Tessera\)$/);
  await board.press('Redo the move');
  await board.gameAt(7);
  await board.press('Undo the move');

  // A new review takes the place of the remarks, the label and the grade that the old one wrote into the notes.
  await reviewed(board);
  await board.shows('.comment:not(.remark)', /^far away\nI was tired.$/);
  await board.press('Save');
  await page.getByLabel('With the review').uncheck();
  const sgf = String(await board.downloadBy('Download'));
  for (const words of ['on the game', 'the centre', 'a side line', 'aa:Q']) expect(sgf).toContain(words);
  expect(sgf).not.toMatch(/\(Tessera\)|Better than|:A\]|BM\[/);
});
