import { readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { formatMove } from '../../src/game/notation.js';
import { packagePath } from '../../src/hosts/paths.js';
import { imported, known, newDatabase, newPath } from '../database/support.js';
import { storeAsReleased } from '../released/browser-database.js';
import { test as inChromium, PATIENCE } from './board-page.js';
import { Browser, lineOf, shownOf } from './browser-in-process.js';

const game = (black, result, moves) => `(;GM[4]SZ[15]RU[renju]PB[${black}]PW[Lee]RE[${result}];${moves})`;

/** The second is a mirror image of the first as far as move 3, and the last is illegal. */
const COLLECTION = [
  game('Ada', 'B+R', 'B[hh];W[hg];B[ig];W[gi]'),
  game('Bo', 'W+R', 'B[hh];W[hg];B[gg];W[aa]'),
  game('Cy', '0', 'B[hh];W[ig];B[jf]'),
  game('Di', '0', 'B[hh];W[hh]'),
].join('');

const AFTER_H8 = { link: '#rule=renju&moves=h8' };

const until = (isDone) => vi.waitUntil(isDone, { timeout: 30_000, interval: 5 });
const importInto = (app, content) =>
  app.explore.import({ name: 'games', content: new Uint8Array(Buffer.from(content)) }, {}, () => undefined);

/** Each next move with its count of games, as the database now has them. */
async function movesKnown(app) {
  const before = app.explore.survey;
  app.state.openTab('solve');
  app.state.openTab('explore');
  const { exploration } = await until(() => app.explore.survey !== before && app.explore.survey);
  return exploration.moves.map(({ move, games }) => `${formatMove(move, app.state.game.size)} ${games}`);
}

test('an import reports a bad game and those that it had, and a listed game opens at the position', async () => {
  const app = await new Browser().open(AFTER_H8);
  expect(await importInto(app, COLLECTION)).toMatchObject({
    games: 3,
    bad: 1,
    faults: [expect.stringContaining('taken')],
  });
  expect(await importInto(app, COLLECTION)).toMatchObject({ games: 0, skipped: 3 });
  expect(await movesKnown(app)).toEqual(['h9 2', 'i9 1']);
  app.explore.repertoire.value = { player: 'bo' };
  expect(await movesKnown(app)).toEqual(['h9 1']);
  await app.explore.openGame(app.explore.survey.found.games[0]);
  expect([shownOf(app), lineOf(app)]).toEqual(['h8', 'h8 h9 g9 a15']);
});

test('two windows that import at once lose nothing of each other', async () => {
  const browser = new Browser();
  const windows = [await browser.open(AFTER_H8), await browser.open(AFTER_H8)];
  for (const app of windows) await movesKnown(app);
  await Promise.all([
    importInto(windows[0], COLLECTION),
    importInto(windows[1], game('Ed', '0', 'B[hh];W[aa]')),
  ]);
  for (const app of windows) expect((await movesKnown(app)).sort()).toEqual(['a15 1', 'h9 2', 'i9 1']);
});

test.each(['tessera', 'sgf'])('an export as %s brings the games to another browser', async (format) => {
  const [app, other] = [await new Browser().open(), await new Browser().open(AFTER_H8)];
  await importInto(app, COLLECTION);
  await importInto(other, (await app.explore.export(format)).content);
  expect(await movesKnown(other)).toEqual(['h9 2', 'i9 1']);
});

test("the shell's database is imported, and the shell opens the page's", async () => {
  const [theirs, ours] = [newPath(), newPath()];
  imported(newDatabase(theirs), COLLECTION);
  const app = await new Browser().open(AFTER_H8);
  await importInto(app, readFileSync(theirs));
  expect(await movesKnown(app)).toEqual(['h9 2', 'i9 1']);
  writeFileSync(ours, (await app.explore.export('tessera')).content);
  expect(known(newDatabase(ours), app.state.game).games).toBe(3);
  expect((await importInto(app, readFileSync(theirs).subarray(0, 5000))).faults).toEqual([
    'games: the database is damaged',
  ]);
});

test('an import that the storage refuses says so, and is not shown as kept', async () => {
  const app = await new Browser().open(AFTER_H8);
  await importInto(app, game('Ed', '0', 'B[hh];W[aa]'));
  await app.recent.settled();
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('no room', 'QuotaExceededError');
  });
  onTestFinished(() => put.mockRestore());
  await expect(importInto(app, COLLECTION)).rejects.toThrow('its storage failed (QuotaExceededError)');
  put.mockRestore();
  expect(await movesKnown(app)).toEqual(['a15 1']);
});

test("a solved win is kept when all tabs are asked to keep, and goes through Rapfi's format", async () => {
  const browser = new Browser();
  const address = { link: '#h8g8i8a1j8a3k9a5k10o1' };
  const app = await browser.open(address);
  app.state.prefer({ keepsAll: true });
  app.state.openTab('solve');
  app.solve.start('win');
  await until(() => app.solve.isInProof);
  const other = await new Browser().open(address);
  await importInto(other, (await app.explore.export('rapfi')).content);
  const reloaded = await browser.reload(app);
  for (const each of [reloaded, other]) await movesKnown(each);
  expect(reloaded.explore.survey.exploration).toMatchObject({ proven: 'win', mate: 5 });
  expect(other.explore.survey.exploration).toMatchObject({ claimed: 'win', claimedMate: 5 });
});

inChromium(
  'the database loads only when asked, and has its games and analysis after a reload',
  async ({ visit }) => {
    const board = await visit(AFTER_H8.link, { isolated: false });
    const loaded = () => board.page.workers().some((worker) => worker.url().endsWith('database.js'));
    expect(loaded()).toBe(false);
    await board.openTab('Explore');
    await board.press('Import');
    await board.page
      .getByLabel('Files:')
      .setInputFiles({ name: 'club.sgf', mimeType: 'text/plain', buffer: Buffer.from(COLLECTION) });
    await board.press('Import');
    await board.shows('dialog', /Kept: games 3.*Left out: 1.*club.sgf.*the point is taken/s);
    await board.press('Close');
    await expect.poll(loaded, PATIENCE).toBe(true);
    await board.page.getByLabel('Known moves').getByRole('button', { name: /^h9/ }).click();
    await board.setEngine(true);
    await board.shows('.known', /kept: \d+% for Black, depth ([4-9]|\d\d)/);
    await board.setEngine(false);

    await board.page.reload();
    await board.shows('.known', /^2 games · kept: \d+% for Black, depth ([4-9]|\d\d)/);
    await board.page.getByRole('button', { name: /^Ada – Lee/ }).click();
    await board.hasMoves('h8 h9 i9 g7');
    await board.press('Export');
    expect(String(await board.downloadBy('Download'))).toMatch(/^SQLite format 3/);
  },
);

const CLUB = Array.from({ length: 40 }, (_, round) =>
  game(round % 4 ? 'Ada' : 'Bo', 'B+R', `B[hh];W[${round % 4 ? 'hg' : 'ig'}];B[aa]`).replace(
    'RE',
    `DT[${1990 + round}]RE`,
  ),
).join('');

async function chooseForImport(board, name, content) {
  await board.press('Import');
  await board.page
    .getByLabel('Files:')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

const closed = (board) => board.page.getByRole('dialog').waitFor({ state: 'detached' });

inChromium(
  'a repertoire is explored, with its counts and games in sight, and an import is undone',
  async ({ visit }) => {
    const board = await visit(AFTER_H8.link, { isolated: false });
    const { page } = board;
    await board.openTab('Explore');
    await chooseForImport(board, 'club.sgf', CLUB);
    await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).dblclick();
    await closed(board);
    await board.shows('body', 'Kept: games 40');
    await board.shows('.move-headings', /Move\s+Games\s+Black · draw · White\s+For White/);
    await board.shows('.next-moves .results', /^30\n10$/);
    expect(await board.isInView('.games li:first-child')).toBe(true);

    await board.press('More games');
    await expect.poll(() => page.locator('.games li').count(), PATIENCE).toBe(40);
    await page.getByLabel('Player').fill('bo');
    await board.press('Dates');
    await page.getByLabel('Since').fill('2020-01-01');
    await board.shows('.next-moves', /^i9\s+2\s+2\s*$/);
    await board.choose('Side', 'White');
    await board.shows('.known', '0 games');
    await board.choose('Side', 'Black');

    await page.locator('.games button').first().click();
    await board.hasMoves('h8 i9 a15');
    await page.goBack();
    await board.hasMoves('h8');
    await board.shows('.known', '2 games');

    await board.press('Import');
    await board.press('Undo import');
    await board.press('Remove all that it gave');
    await board.shows('.known', '0 games');
  },
);

inChromium(
  "a dropped list gets the board's rule, and its bad games are named after the dialog has closed",
  async ({ visit }) => {
    const board = await visit(AFTER_H8.link, { isolated: false });
    await board.openTab('Explore');
    await board.press('Import');
    await board.page.getByLabel('Files:').evaluate((field) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['h8h9i9\nh8h8'], 'list.txt'));
      field.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      const form = field.closest('form');
      setTimeout(() => {
        form.requestSubmit();
        form.closest('dialog').close();
      });
    });
    await board.shows('body', /Left out: 1.*list.txt.*the point is taken/s);
    await board.shows('.known', '1 game');
    await board.hasMoves('h8');
  },
);

inChromium('the database of 54f0ba9 opens whole, and gains the table of fourth stones', async ({ visit }) => {
  const board = await visit('#rule=renju%2Bsoosyrv-8&moves=h8h9h6i8', { isolated: false });
  const { page } = board;
  await page.evaluate(storeAsReleased, [
    ...readFileSync(packagePath('test/released/54f0ba9/browser-database.block')),
  ]);
  await board.openTab('Explore');
  await board.shows('.known', '1 game · kept: 75% for Black, depth 10');

  await page.keyboard.press('ArrowLeft');
  await board.hasMoves('h8 h9 h6 i8');
  await board.setEngine(true);
  await expect.poll(() => page.locator('.fourths tbody').count(), PATIENCE).toBeGreaterThan(2);
  await board.setEngine(false);
  await page.reload();
  await board.shows('.fourths thead', /^Fourth\s+1\s+2.*8\s*$/s);
  await board.shows('.games', 'One – Two');
  await page.locator('.fourths tbody button').first().click();
  await board.gameAt(4);
});
