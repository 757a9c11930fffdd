import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readRecord } from '../../src/formats/read.js';
import { allNodes } from '../../src/record/record.js';
import { keepDraft } from '../../src/web/storage/local.js';
import {
  addressOf,
  Browser,
  PEOPLE,
  QuickEngine,
  sgfOf,
  startGame,
  storageWith,
} from './browser-in-process.js';

const CONTROL = { gameMs: 3_600_000, turnMs: 600_000 };

/** Far enough apart that nobody wins. */
const POINTS = 'h8 a1 c3 o15 m4 e12 k13 b9 o7 f1 j2 d15 l10 a5 h14'.split(' ');

/** The reviews need not be good. */
class HastyEngine extends QuickEngine {
  analyse(game, options) {
    return super.analyse(game, { ...options, nodes: 30 });
  }

  solve(game, options) {
    return super.solve(game, { ...options, nodes: 10 });
  }
}

/** One for all windows, as it takes a while to start. */
const sharedEngine = new HastyEngine();
const moment = () => new Promise(setImmediate);
const commentsIn = ({ root }) => [...allNodes(root)].map(({ comment }) => comment ?? '').join('\n');

/** A timed game in two windows, beside a plain account of the time that has passed and the words that were typed. */
class Session {
  private readonly browser = new Browser();
  private readonly sessionStorages = [storageWith(), storageWith()];
  private readonly windows = [];
  private readonly gameMs = [0, 0];
  /** For each turn up to the present one. */
  private readonly turnMs = [0];
  private readonly words: string[] = [];

  async begin() {
    await this.open(0);
    startGame(this.windows[0], 'freestyle', { ...PEOPLE, control: CONTROL });
    await this.do(0, 'move', 0);
  }

  async do(window, deed, amount) {
    if (!this.windows[window]) await this.open(window);
    await this[deed](this.windows[window], amount, window);
    await this.settle();
    this.check();
  }

  wait(_app, amount) {
    this.pass(amount * 7, this.keepers.length > 0);
  }

  async move(app) {
    const point = POINTS[this.turnMs.length - 1];
    if (!point) return;
    await this.backAtTheBoard(app);
    await app.type(point);
    this.turnMs.push(0);
  }

  async takeBack(app) {
    if (this.turnMs.length <= 2) return;
    await this.backAtTheBoard(app);
    await app.undo();
    this.turnMs.pop();
  }

  tab(app, amount) {
    app.state.openTab(['play', 'play', 'analyse', 'edit'][amount % 4]);
  }

  async review(app, amount) {
    app.state.openTab('review');
    app.review.start();
    const stop = app.review.progress.subscribe((share) => {
      if (amount % 2 && share > 0) queueMicrotask(() => app.state.thinker.stop());
    });
    do await moment();
    while (app.review.progress.value !== undefined);
    stop();
  }

  /** The dialog stays open until `keep`, whatever happens meanwhile. */
  write(app, amount) {
    if (!app.note.draft.value) {
      app.state.openTab('analyse');
      app.step((tree) => tree.moveBy(-Infinity).moveBy(amount % 3));
      app.openDialog('note');
    }
    this.words.push(`<word ${this.words.length}>`);
    app.note.type({ comment: this.words.at(-1) + app.note.draft.value.typed.comment });
  }

  keep(app) {
    return app.note.keep();
  }

  async note(app, amount) {
    this.write(app, amount);
    await this.keep(app);
  }

  /** A note that is undone is done again, as its words were meant to stay. */
  async undoEdit(app) {
    app.state.openTab('analyse');
    const wasNote = app.undoable === 'the note';
    await app.undo();
    if (wasNote) app.redo();
  }

  async reload(app, amount, window) {
    const wasRunning = this.keepers.length > 0;
    const address = addressOf(app);
    await app.close();
    this.pass(amount * 3, wasRunning);
    await this.open(window, address);
  }

  async close(app, _amount, window) {
    await this.keep(app);
    await app.close();
    this.windows[window] = undefined;
    // The clock of a window that has just closed would be taken for that of a reload.
    this.pass(11_000, this.keepers.length > 0);
  }

  /** A new window finds every word, in the game and in its file, and no second copy of the game. */
  async end() {
    for (const window of [0, 1]) if (this.windows[window]) await this.do(window, 'close', 0);
    await this.do(0, 'wait', 0);
    const [app] = this.windows;
    const saved = commentsIn(readRecord(await sgfOf(app)));
    expect(this.words.filter((word) => !saved.includes(word))).toEqual([]);
    expect(await app.recent.list(2)).toHaveLength(1);
    await app.close();
  }

  private get opened() {
    return this.windows.filter(Boolean);
  }

  /** The windows in which the clock should run. */
  private get keepers() {
    return this.opened.filter(({ state }) => state.tab.value === 'play' && !state.isElsewhere.value);
  }

  private async open(window, address?) {
    this.windows[window] = await this.browser.open(address, { engine: () => sharedEngine });
    keepDraft(this.windows[window].note, () => this.sessionStorages[window]);
    await this.settle();
  }

  private async backAtTheBoard(app) {
    app.state.openTab('play');
    app.state.backToLiveGame();
    await this.settle();
  }

  private pass(ms, isCharged) {
    vi.advanceTimersByTime(ms);
    if (!isCharged) return;
    this.gameMs[(this.turnMs.length - 1) % 2] += ms;
    this.turnMs[this.turnMs.length - 1] += ms;
  }

  private async settle() {
    for (const app of [...this.opened, ...this.opened]) await app.recent.settled();
  }

  private check() {
    expect(this.keepers.length).toBeLessThan(2);
    for (const { state, play } of this.opened) {
      play.clock.charge();
      const { usedMs, turnUsedMs } = state.live.clocks;
      // A window that only watches hears of the clock once a second.
      const lagMs = state.isElsewhere.value && this.keepers.length > 0 ? 1000 : 0;
      for (const [shown, passed] of [
        [usedMs[0], this.gameMs[0]],
        [usedMs[1], this.gameMs[1]],
        [turnUsedMs, this.turnMs.at(-1)],
      ]) {
        expect(shown).toBeGreaterThanOrEqual(passed - lagMs);
        expect(shown).toBeLessThanOrEqual(passed);
      }

      const comments = commentsIn(state.tree.record);
      const drafts = this.opened.map(({ note }) => note.draft.value?.typed.comment);
      expect(this.words.filter((word) => ![comments, ...drafts].join().includes(word))).toEqual([]);
      expect(comments.replaceAll(/<word \d+>|\n/g, '')).toBe('');
    }
  }
}

const DEEDS = 'wait wait wait move move takeBack tab review write keep note undoEdit reload close'.split(' ');

test('whatever is done in two windows, no clock gains time and no typed word is lost', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const step = fc.tuple(fc.constantFrom(0, 1), fc.constantFrom(...DEEDS), fc.nat(999));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
      const session = new Session();
      await session.begin();
      for (const [window, deed, amount] of steps) await session.do(window, deed, amount);
      await session.end();
    }),
    { seed: 1, numRuns: 12 },
  );
});
