import { readFileSync } from 'node:fs';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { test as base, expect } from 'vitest';
import { findChromium, launchChromium } from '../../scripts/chromium.js';
import { gameOfLink } from '../../src/formats/link.js';
import { parsePoint } from '../../src/game/notation.js';
import { packagePath } from '../../src/hosts/paths.js';
import { serveFolder } from '../../src/hosts/static-server.js';
import { CELL, MARGIN } from '../../src/render/svg.js';

export const PATIENCE = { timeout: 20_000, interval: 30 };

/** The page as a user meets it: by labels, and by points on the screen. */
export class BoardPage {
  constructor(readonly page: Page) {}

  press(name: string) {
    return this.page.getByRole('button', { name, exact: true }).last().click();
  }

  doubleClick(name: string) {
    return this.page.getByRole('button', { name, exact: true }).last().dblclick({ delay: 60 });
  }

  async type(moves: string) {
    const field = this.page.getByLabel('Type a move');
    await field.fill(moves);
    await field.press('Enter');
  }

  async writeNote(comment: string) {
    await this.press('Note');
    await this.page.getByLabel('Comment').fill(comment);
    await this.press('Keep');
    await this.page.getByRole('dialog').waitFor({ state: 'detached' });
  }

  /** Of the same browser and site. */
  async newWindow(link = '') {
    const page = await this.page.context().newPage();
    await page.goto(new URL(`./${link}`, this.page.url()).href);
    return new BoardPage(page);
  }

  openTab(name: string) {
    return this.page.getByRole('tab', { name }).click();
  }

  choose(label: string, option: string) {
    return this.page.getByLabel(label, { exact: true }).last().selectOption({ label: option });
  }

  async newGame(choices: Record<string, string>, options: string[] = [], seat?: string) {
    await this.press('New game');
    for (const [label, option] of Object.entries(choices)) await this.choose(label, option);
    for (const option of options) await this.page.getByLabel(option, { exact: true }).check();
    if (seat) await this.press(seat);
    await this.press('Start');
    await this.page.getByRole('dialog').waitFor({ state: 'detached' });
  }

  /** Spares the processor in tests that need no analysis. */
  setEngine(isOn: boolean) {
    return this.page.getByLabel('Engine', { exact: true }).setChecked(isOn);
  }

  async openFile(name: string, content: string | Uint8Array) {
    await this.press('Open');
    await this.page
      .getByLabel('File:')
      .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
    await this.press('Open');
  }

  async downloadBy(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return readFileSync(await download.path());
  }

  /** Whether all of it is on the screen, and not cut off by its own box or covered. */
  isInView(selector: string) {
    return this.page.locator(selector).evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const corners = [
        document.elementFromPoint(left + 6, top + 4),
        document.elementFromPoint(right - 6, bottom - 4),
      ];
      return (
        corners.every((corner) => element.contains(corner)) && element.scrollWidth <= element.clientWidth + 1
      );
    });
  }

  /** Where a point is on the screen. */
  async placeOf(name: string) {
    const { box, scale, width, height } = await this.page
      .getByRole('application')
      .evaluate((svg: SVGSVGElement) => {
        const { width, height } = svg.viewBox.baseVal;
        const box = svg.getBoundingClientRect().toJSON();
        return { box, scale: box.width / width, width, height };
      });
    const lines = (length: number) => (length - 2 * MARGIN) / CELL + 1;
    const { x, y } = parsePoint(name, { width: lines(width), height: lines(height) });
    return [box.x + (MARGIN + x * CELL) * scale, box.y + (MARGIN + y * CELL) * scale] as const;
  }

  async click(points: string) {
    for (const name of points.split(' ')) await this.page.mouse.click(...(await this.placeOf(name)));
  }

  text(selector: string) {
    return this.page
      .locator(selector)
      .allInnerTexts()
      .then((texts) => texts.join('\n'));
  }

  shows(selector: string, expected: string | RegExp) {
    return expect.poll(() => this.text(selector), PATIENCE).toMatch(expected);
  }

  /** The line in the list of moves. */
  async moves() {
    const items = await this.page.getByLabel('Moves', { exact: true }).getByRole('button').allTextContents();
    return items.map((item) => item.replace(/^\d+/, '')).join(' ');
  }

  hasMoves(expected: string) {
    return expect.poll(() => this.moves(), PATIENCE).toBe(expected);
  }

  stonesDrawn() {
    return this.page.locator('.stones circle:is([fill*=slate], [fill*=shell]):not([opacity])').count();
  }

  /** The game in the address, once it has this many moves. */
  async gameAt(moveCount: number) {
    const game = () => gameOfLink(new URL(this.page.url()).hash);
    await expect.poll(() => game().moveCount, PATIENCE).toBe(moveCount);
    return game();
  }
}

interface VisitOptions extends BrowserContextOptions {
  /** False serves the page as a plain static host does, with no shared memory. */
  isolated?: boolean;
  /** A link opens under Analyse, whose engine is switched off unless this is set. */
  analysis?: boolean;
  /** Errors in the console that the test brings about. */
  expected?: RegExp;
}

/** `visit` opens the built page in Chromium. Any error in its console fails the test. CI never skips these. */
export const test = base.extend({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = findChromium() || process.env.CI ? await launchChromium() : undefined;
      await use(browser);
      await browser?.close();
    },
    { scope: 'file' },
  ],
  visit: async ({ browser, skip }, use) => {
    skip(!browser, 'Chromium is not on the PATH, and CHROMIUM is not set');
    const errors: string[] = [];
    const opened: { close(): Promise<void> }[] = [];
    await use(async (link = '', { isolated, analysis, expected, ...options }: VisitOptions = {}) => {
      const server = await serveFolder(packagePath('dist', 'web'), { port: 0, isolated });
      const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...options });
      opened.push(context, server);
      context.on('console', (message) => {
        if (message.type() === 'error' && !expected?.test(message.text())) errors.push(message.text());
      });
      context.on('weberror', (error) => errors.push(String(error.error().stack)));
      context.setDefaultTimeout(PATIENCE.timeout);
      const page = await context.newPage();
      // A text file names no icon, so the browser asks for the usual one as soon as it has loaded.
      if (link.endsWith('.txt'))
        await page.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
      await page.goto(server.url + link);
      const board = new BoardPage(page);
      if (link.startsWith('#') && !analysis) await board.setEngine(false);
      return board;
    });
    for (const each of opened) await each.close();
    expect(errors).toEqual([]);
  },
});
