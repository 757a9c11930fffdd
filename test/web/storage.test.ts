import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { linkOf } from '../../src/formats/link.js';
import { writeRecord } from '../../src/formats/write.js';
import { allPoints } from '../../src/game/geometry.js';
import { RENJU } from '../../src/game/rules.js';
import { allNodes, recordOf } from '../../src/record/record.js';
import { statusOf } from '../../src/web/state/status.js';
import { keepPreferences, migrate } from '../../src/web/storage/local.js';
import { NodeTable } from '../../src/web/storage/node-table.js';
import { canLeave, leaveChanges, saveLeftChanges } from '../../src/web/storage/unsaved-changes.js';
import { visit } from '../../src/web/storage/visit.js';
import {
  addressOf,
  Browser,
  lineOf,
  PEOPLE,
  savedRecordOf,
  sgfOf,
  shownOf,
  startGame,
  storageWith,
  titlesOf,
  withNotedGame,
} from './browser-in-process.js';

const WHITE_WINS = 'j10 a1 k10 a2 l10 a3 m10 a4 n10';

/** In the second round of a match for points, which stands 5 to 1. */
async function inPointsMatch(browser) {
  const app = await browser.open();
  startGame(app, 'pente+points', PEOPLE);
  await app.type(WHITE_WINS);
  app.play.nextRound();
  await app.type('j10 k11');
  await app.recent.settled();
  return app;
}

const matchOf = (app) => [shownOf(app), app.state.live?.standing.totals];

describe('a reload', () => {
  test('keeps a library of 25,000 nodes whole, and an edit stores only a few more', async () => {
    const points = allPoints(RENJU.size);
    const replies = (move) =>
      points.filter((other) => other !== move).map((other) => ({ move: other, children: [] }));
    const children = points.slice(0, 112).map((move) => ({ move, children: replies(move) }));
    const library = { ...recordOf({ rule: RENJU, size: RENJU.size, moves: [] }), root: { children } };
    const browser = new Browser();
    const app = await browser.open();
    await app.open({ name: 'large.lib', content: writeRecord(library, 'renlib') });
    await app.recent.settled();

    const put = vi.spyOn(IDBObjectStore.prototype, 'put');
    onTestFinished(() => put.mockRestore());
    await app.type('h8 i9');
    const reloaded = await browser.reload(app);
    expect(
      put.mock.calls
        .map(([value]) => value)
        .filter(Array.isArray)
        .flat(),
    ).toHaveLength(5);
    expect(shownOf(reloaded)).toBe('a15 b15 h8 i9');
    expect([...allNodes((await savedRecordOf(reloaded)).root)]).toHaveLength(1 + 112 * 225 + 2);
  });

  test('keeps the variation that is followed, beyond the move shown', async () => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    app.step((tree) => tree.goTo([0, 0, 0, 0, 1]).moveBy(-3));
    const reloaded = await browser.reload(app);
    expect([shownOf(reloaded), lineOf(reloaded)]).toEqual(['h8 i9', 'h8 i9 i7 g9 h9 h10']);
  });

  test('keeps a game whole through more edits than are stored page by page', async () => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    for (let edit = 1; edit <= 510; edit++) {
      app.state.current.value = { ...app.state.current.value, past: [] };
      app.state.show(app.state.tree.goTo([]).withNotes({ title: String(edit) }));
      await app.recent.settled();
    }
    const before = await sgfOf(app);
    expect([await sgfOf(await browser.reload(app)), before.includes('N[510]')]).toEqual([before, true]);
  });

  test('the table of nodes takes a line too deep for recursion', () => {
    let root = { children: [] };
    for (let depth = 0; depth < 50_000; depth++) root = { children: [root] };
    const table = new NodeTable();
    const number = table.add(root);
    const rows = [...table.takePages(1000)].flatMap(([, page]) => page);
    expect([...allNodes(NodeTable.of(rows).at(number))]).toHaveLength(50_001);
  });
});

describe('a window that closes before its save is done', () => {
  /** Leaves a move as an unsaved change, and the store without it. */
  async function closedAfter(browser, move) {
    const [app, storage] = [await inPointsMatch(browser), storageWith()];
    app.recent.store.save = () => new Promise(() => undefined);
    app.recent.settled = async () => undefined;
    await app.type(move);
    expect(canLeave(app.recent)).toBe(true);
    leaveChanges(app.recent, () => storage);
    return { address: addressOf(app), storage };
  }

  test('has it finished by the next', async () => {
    const browser = new Browser();
    const { address, storage } = await closedAfter(browser, 'a1');
    await saveLeftChanges((await browser.open()).recent, () => storage);
    expect([matchOf(await browser.open(address)), storage.getItem('tessera-unsaved')]).toEqual([
      ['j10 k11 a1', [5, 1]],
      null,
    ]);
  });

  test('does not write over what another has done meanwhile', async () => {
    const browser = new Browser();
    const { address, storage } = await closedAfter(browser, 'a1');
    const other = await browser.open(address);
    await other.type('b2');
    await other.close();
    await saveLeftChanges((await browser.open()).recent, () => storage);
    const links = (await other.recent.list(2)).map(({ link }) => link.slice(-2));
    expect([links.sort(), shownOf(await browser.open(address))]).toEqual([['a1', 'b2'], 'j10 k11 b2']);
  });
});

describe('undo', () => {
  test.each([
    ['a new move', (app) => app.step((tree) => tree.moveBy(-3).play({ x: 14, y: 14 }))],
    ['a deletion', (app) => [app.step((tree) => tree.goTo([0, 0])), app.state.deleteHere()]],
    ['a new main line', (app) => app.step((tree) => tree.goTo([0, 0, 0, 0, 1]).promote())],
    ['a note', (app) => app.step((tree) => tree.goTo([0]).withNotes({ comment: 'other' }))],
  ])('takes back %s after a reload, and redo does it again', async (_, edit) => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    const before = await sgfOf(app);
    edit(app);
    const after = await sgfOf(app);
    expect(after).not.toBe(before);

    const reloaded = await browser.reload(app);
    await reloaded.undo();
    expect(await sgfOf(reloaded)).toBe(before);
    const again = await browser.reload(reloaded);
    again.redo();
    expect(await sgfOf(again)).toBe(after);
  });

  test('leads back through the editor to the game, after other tabs and a reload', async () => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    const before = await sgfOf(app);
    app.state.openTab('edit');
    await app.type('o1');
    for (const tab of ['analyse', 'edit']) app.state.openTab(tab);
    app.edit.clear();

    const reloaded = await browser.reload(app);
    expect(reloaded.state.game.stones('first')).toHaveLength(0);
    await reloaded.undo();
    expect(reloaded.state.game.stones('first')).toHaveLength(7);
    await reloaded.undo();
    expect(await sgfOf(reloaded)).toBe(before);
  });

  test('brings back a match that a deletion ended', async () => {
    const app = await inPointsMatch(new Browser());
    app.state.openTab('analyse');
    app.state.deleteHere();
    expect(matchOf(app)).toEqual(['j10', undefined]);
    await app.undo();
    expect(matchOf(app)).toEqual(['j10 k11', [5, 1]]);
  });

  test('of a variation keeps the moves that the match has had since', async () => {
    const app = await inPointsMatch(new Browser());
    app.state.openTab('analyse');
    await app.type('a1');
    app.state.openTab('play');
    await app.type('l12');
    app.state.openTab('analyse');
    await app.undo();
    expect([lineOf(app), app.state.tree.here.parent.children.length]).toEqual(['j10 k11 l12', 1]);
  });
});

describe('an address', () => {
  test('that Back returns to shows its whole game', async () => {
    const app = await withNotedGame();
    const [entry, before] = [addressOf(app), await sgfOf(app)];
    await visit(app.state, app.recent, { link: '#h8a1' });
    expect(lineOf(app)).toBe('h8 a1');
    await visit(app.state, app.recent, entry);
    expect(await sgfOf(app)).toBe(before);
  });

  test('in a new window leaves the old game among the recent ones, and its own link opens it whole', async () => {
    const browser = new Browser();
    const old = await withNotedGame(browser);
    const [{ link }, before] = [addressOf(old), await sgfOf(old)];
    await old.recent.settled();
    const app = await browser.open({ link: '#h8a1' });
    await old.close();
    expect([lineOf(app), await titlesOf(app)]).toEqual(['h8 a1', ['Analysis', 'alpha – beta']]);
    expect(await sgfOf(await browser.open({ link }))).toBe(before);
  });

  test.each(['', '#v=1&rule=freestyle'])('of the site itself, "%s", goes on with a match', async (link) => {
    const browser = new Browser();
    await (await inPointsMatch(browser)).close();
    expect(matchOf(await browser.open({ link }))).toEqual(['j10 k11', [5, 1]]);
  });

  test('of the site itself finds the latest round, though both were saved within a tick of the clock', async () => {
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now());
    onTestFinished(() => clock.mockRestore());
    const app = await inPointsMatch(new Browser());
    const [latest, earlier] = await app.recent.list(2);
    expect(latest.id).toBe(addressOf(app).id);
    expect(latest.touchedAt).toBeGreaterThan(earlier.touchedAt);
  });

  test('of a position offers the way back to a match', async () => {
    const app = await inPointsMatch(new Browser());
    await visit(app.state, app.recent, { link: '#h8i9' });
    expect(matchOf(app)).toEqual(['h8 i9', undefined]);
    await app.state.notices.current.value.offer.accept();
    expect([...matchOf(app), app.state.tab.value]).toEqual(['j10 k11', [5, 1], 'play']);
  });
});

describe('a second window', () => {
  test.each([true, false])(
    'that is idle never rolls a match back (it hears of the moves: %s)',
    async (hears) => {
      const browser = new Browser();
      browser.delivers = hears;
      const app = await inPointsMatch(browser);
      const idle = await browser.open();
      await app.type('l12 m13');
      await app.close();
      await idle.recent.settled();
      expect([shownOf(idle), idle.state.isElsewhere.value]).toEqual([
        hears ? 'j10 k11 l12 m13' : 'j10 k11',
        hears,
      ]);
      idle.step((tree) => tree.moveBy(-1));
      await idle.close();
      const later = await browser.open();
      expect([later.state.live.game.moveCount, (await titlesOf(later)).length]).toEqual([4, 2]);
    },
  );

  test('that changes the same game keeps its version beside the other', async () => {
    const browser = new Browser();
    browser.delivers = false;
    const one = await inPointsMatch(browser);
    const other = await browser.open();
    await one.type('a1');
    await one.recent.settled();
    await other.type('b2');
    await other.recent.settled();
    expect(other.state.notices.current.value.text).toContain('Both versions');
    const reloaded = [await browser.reload(one), await browser.reload(other)];
    expect(reloaded.map(shownOf)).toEqual(['j10 k11 a1', 'j10 k11 b2']);
  });
});

describe('the recent games', () => {
  test('keep a match that Play from here branches off, and the branch has its totals', async () => {
    const app = await inPointsMatch(new Browser());
    app.step((tree) => tree.moveBy(-1));
    app.play.start('from here', 1, PEOPLE);
    expect(matchOf(app)).toEqual(['j10', [5, 1]]);
    await app.bringBack();
    expect(lineOf(app)).toBe('j10 k11');
  });

  test('list no empty board, and take back a removal', async () => {
    const app = await withNotedGame();
    const [{ id }, before] = [addressOf(app), await sgfOf(app)];
    startGame(app, 'pente');
    const putBack = await app.recent.remove(id);
    expect(await titlesOf(app)).toEqual([]);
    await putBack();
    await app.recent.open(id);
    expect([await titlesOf(app), await sgfOf(app)]).toEqual([['alpha – beta'], before]);
  });

  test('say when the storage is full, and catch up when it has room', async () => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    await app.recent.settled();
    const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('no room', 'QuotaExceededError');
    });
    onTestFinished(() => put.mockRestore());
    app.step((tree) => tree.goTo([0]).play({ x: 0, y: 0 }));
    await app.recent.settled();
    expect([app.recent.fault.value, canLeave(app.recent)]).toEqual(['no room', false]);

    put.mockRestore();
    await app.type('b2');
    const before = await sgfOf(app);
    expect([await sgfOf(await browser.reload(app)), app.recent.fault.value]).toEqual([before, undefined]);
  });
});

describe('the storage of version 1', () => {
  const RELEASED = readFileSync(new URL('../released/1.0.0/browser-storage.json', import.meta.url), 'utf8');

  async function migrated(text) {
    const browser = new Browser();
    const app = await browser.open();
    const storages = [storageWith({ tessera: text }), storageWith({ tessera: text })];
    await migrate(
      app.state,
      app.recent,
      storages.map((storage) => () => storage),
    );
    return { browser, app, left: storages.map((storage) => storage.getItem('tessera')) };
  }

  const sessionWith = (changes) => {
    const session = JSON.parse(RELEASED);
    return JSON.stringify({
      ...session,
      preferences: { ...session.preferences, analysis: false },
      ...changes,
    });
  };

  test('becomes one recent game with its notes and variation, which its link opens', async () => {
    const { browser, app, left } = await migrated(RELEASED);
    await app.close();
    const { link, sgf } = JSON.parse(RELEASED);
    const later = await browser.open({ link });
    expect([linkOf(later.state.game), later.state.tab.value, left]).toEqual([link, 'analyse', [null, null]]);
    expect(await titlesOf(later)).toEqual(['Black player – White player']);
    expect(await sgfOf(later)).toBe(sgf);
  });

  const match = {
    settings: { level: null, control: { gameMs: 60_000 } },
    standing: { totals: [12, 9], roundsPlayed: 3, opener: 1 },
    clocks: { control: { gameMs: 60_000 }, usedMs: [20_000, 5000], turnUsedMs: 0 },
    moves: [
      { x: 9, y: 9 },
      { x: 10, y: 9 },
      { x: 0, y: 0 },
    ],
    choices: ['first'],
    route: [],
  };

  test('keeps a match with its swap, clocks and totals', async () => {
    const sgf = '(;GM[4]SZ[19]RU[ninuki+points];B[jj];W[kj];B[aa])';
    const { browser, app } = await migrated(sessionWith({ tab: 'play', sgf, route: [0, 0, 0], match }));
    const later = await browser.reload(app);
    expect([...matchOf(later), statusOf(later)]).toEqual(['j10 k10 a19', [12, 9], 'Player 2: White to move']);
    expect(later.state.live.timeLeftMs(0)).toBe(40_000);
  });

  test('keeps both a record and the match that began within it', async () => {
    const within = { ...match, moves: [{ x: 6, y: 6 }], choices: [], route: [0, 0, 0] };
    const { app } = await migrated(sessionWith({ tab: 'play', match: within }));
    expect((await titlesOf(app)).sort()).toEqual(['Black player – White player', 'Player 1 – Player 2']);
    expect(matchOf(app)).toEqual(['h8 i9 j10 g9', [12, 9]]);
  });

  test('stays where it is if it cannot be read', async () => {
    const { app, left } = await migrated(RELEASED.slice(0, 200));
    expect([await titlesOf(app), left[0]]).toEqual([[], RELEASED.slice(0, 200)]);
  });

  test('hands on its preferences, which are then kept', async () => {
    const storage = storageWith({
      tessera: sessionWith({ preferences: { theme: 'dark', analysis: false } }),
    });
    const [app, later] = [await new Browser().open(), await new Browser().open()];
    keepPreferences(app.state, () => storage);
    await migrate(app.state, app.recent, [() => storage]);
    keepPreferences(later.state, () => storage);
    expect(later.state.preferences.value.theme).toBe('dark');
  });
});
