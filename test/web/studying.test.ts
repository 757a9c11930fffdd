import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { readRecord } from '../../src/formats/read.js';
import { writeRecord } from '../../src/formats/write.js';
import { formatMoves } from '../../src/game/notation.js';
import { seededRandom } from '../../src/game/random.js';
import { PENTE } from '../../src/game/rules.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { hint } from '../../src/play/opponent.js';
import { study } from '../../src/play/study.js';
import { allNodes, mainMoves } from '../../src/record/record.js';
import { contentOf, notedRecord } from '../formats/noted-records.js';
import { names } from '../support/diagram.js';
import { inProcessThreads } from '../support/in-process.js';
import { sharedPath, sharedTest } from '../support/shared.js';
import {
  Browser,
  lineOf,
  PEOPLE,
  QuickEngine,
  savedRecordOf,
  sgfOf,
  shownOf,
  startGame,
  withNotedGame,
} from './browser-in-process.js';

const until = (isDone) => vi.waitUntil(isDone, { timeout: 30_000, interval: 5 });

async function review(app) {
  app.state.openTab('review');
  app.review.start();
  return until(() => app.review.review);
}

describe('a review', () => {
  test("is saved with the user's own notes, and undone as one edit", async () => {
    const app = await withNotedGame();
    const before = await sgfOf(app);
    await review(app);
    const after = await sgfOf(app);
    for (const note of [
      'PB[alpha]',
      'EV[Club cup]',
      'on the game',
      'the centre',
      '[aa:Q]',
      'a side line',
      'its end',
    ])
      expect(after).toContain(note);
    expect(after).toContain('lost the game');
    await app.undo();
    expect(await sgfOf(app)).toBe(before);
  });

  test('does not lead back to moves that were deleted', async () => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    await review(app);
    app.review.goToNextFault();
    expect(app.review.adviceAt(app.state.tree.here)).not.toEqual([]);
    app.step((tree) => tree.goTo([0, 0, 0, 0, 0, 0]));
    app.state.deleteHere();
    app.review.goToNextFault();
    await app.type('o1');

    const reloaded = await browser.reload(app);
    const { root, info } = await savedRecordOf(reloaded);
    const comments = [...allNodes(root)].map(({ comment }) => comment).join('\n');
    expect([shownOf(reloaded), info.players.first]).toEqual(['h8 i9 i7 g9 j7 o1', 'alpha']);
    expect([comments.includes('a side line'), comments.includes('bad')]).toEqual([true, false]);
  });

  test.each([
    ['Stop', (app) => app.state.thinker.stop()],
    ['another tab', (app) => app.state.openTab('analyse')],
  ])('that is cut short by %s says so wherever it goes, and names no losing move', async (_, stop) => {
    const app = await withNotedGame();
    app.review.progress.subscribe((share) => share > 0.3 && queueMicrotask(() => stop(app)));
    expect((await review(app)).partial).toBe(true);
    for (const text of [await sgfOf(app), (await app.review.page()).content]) {
      expect(text).toContain('Partial review');
      expect(text).not.toContain('lost the game');
    }
  });

  test.each([
    ['Black', (live) => live.resign(0), false],
    ['Black, on time', (live) => live.spend(600_000), false],
    ['Black, later', (live) => live.actAll('o1 a3 o3 a4 o5 a5'.split(' ')), false],
    ['White', (live) => live.resign(1), true],
  ])('blames White for a lost position only if White lost the game: %s did', async (_, end, isBlamed) => {
    const app = await new Browser().open();
    startGame(app, 'freestyle', { ...PEOPLE, control: { gameMs: 600_000 } });
    await app.type('h8 h9 i8 a1 j8 a2');
    const isSaid = async () =>
      [await sgfOf(app), (await app.review.page()).content].map((text) =>
        text.includes('White lost the game'),
      );
    await review(app);
    expect(await isSaid()).toEqual([true, true]);
    app.state.advance(end(app.state.live));
    expect(await isSaid()).toEqual([isBlamed, isBlamed]);
  });

  test('of a variation is kept beside that of the main line, through a reload', async () => {
    const browser = new Browser();
    const app = await withNotedGame(browser);
    await review(app);
    app.step((tree) => tree.goTo([0, 0, 0, 0, 1]));
    app.review.start();
    await until(() => app.state.reviews.length === 2);
    const reloaded = await browser.reload(app);
    expect([reloaded.review.review.moves.length, await sgfOf(reloaded)]).toEqual([6, await sgfOf(app)]);
    reloaded.step((tree) => tree.goTo([0, 0, 0, 0, 0]));
    expect(reloaded.review.review.moves).toHaveLength(12);
  });

  test('does not grade the stones that were added in Swap2', async () => {
    const app = await new Browser().open();
    startGame(app, 'standard+swap2', PEOPLE);
    await app.type('h8 a1 i8');
    app.play.act('add');
    await app.type('a2 j8');
    app.play.act('second');
    await app.type('a3');
    expect((await review(app)).moves.map(({ loss }) => loss !== null)).toEqual([
      false,
      false,
      false,
      false,
      false,
      true,
    ]);
  });
});

test('under +points the hint and the analysis play for the margin, as in the terminal', async () => {
  // White can end the round at once, or first take the pair at e1 and f1.
  const app = await new Browser().open();
  startGame(app, 'pente+points', PEOPLE);
  await app.type('j10 e1 d1 f1 k10 s19 l10 s17 m10 s15');
  const { live, game } = app.state;
  const plain = await new QuickEngine().analyse(game);
  const { best } = await study(new QuickEngine(), game, { lines: 3, totalsBySide: live.totalsBySide });
  expect(best).not.toEqual(plain.best);

  app.play.askForHint();
  expect((await until(() => app.play.hint)).actions).toEqual((await hint(new QuickEngine(), live)).actions);
  app.state.prefer({ analysis: true });
  app.state.openTab('analyse');
  expect((await until(() => app.analyse.analysis)).best).toEqual(best);
});

describe('the editor', () => {
  test('keeps the colours under Pente, on a board of its size', async () => {
    const app = await new Browser().open({ link: '#h8i9j10' });
    app.state.openTab('edit');
    app.edit.changeRule(PENTE);
    const { game } = app.state;
    expect([game.size, names(game, game.stones('second')), game.toMove]).toEqual([
      PENTE.size,
      ['j10', 'l12'],
      'first',
    ]);
  });

  test('saves a Connect6 turn that is half played', async () => {
    const app = await new Browser().open({ link: '#rule=connect6&moves=j10k10k11' });
    app.state.openTab('edit');
    app.edit.change({ stonesLeft: 1 });
    await app.open({ name: 'saved.sgf', content: await sgfOf(app) });
    expect([app.state.game.toMove, app.state.game.stonesLeft]).toEqual(['first', 1]);
  });
});

sharedTest('Solve finds a win that needs a quiet move, and its proof can be walked', async () => {
  const engine = () => new Engine(inProcessThreads(nodeAssets), { hash: 4 });
  const app = await new Browser().open(undefined, { engine });
  await app.open({ name: 'puzzle.sgf', content: readFileSync(sharedPath('cases/quiet-start.sgf')) });
  app.state.openTab('solve');
  app.solve.mode.value = 'any';
  app.solve.depth.value = 4;
  app.solve.start('win');
  await until(() => app.solve.isInProof);
  app.step((tree) => tree.toEnd());
  expect(app.mode.tree.here.game.result.winner).toBe(app.state.game.toMove);
});

test.each(['sgf', 'renlib'])(
  'a %s record with every kind of note comes out of the page as it went in',
  async (format) => {
    const browser = new Browser();
    for (let seed = 1; seed <= 15; seed++) {
      const record = notedRecord(seededRandom(seed), format);
      const app = await browser.open();
      await app.open({ name: 'noted', content: writeRecord(record, format) });
      const reloaded = await browser.reload(app);
      const { content, remark } = await reloaded.save.file(format);
      expect([contentOf(readRecord(content)), remark], `seed ${seed}`).toEqual([contentOf(record), '']);
    }
  },
);

test('in a proof, Save writes the proof', async () => {
  const app = await new Browser().open({ link: '#h8g8i8a1j8a3k9a5k10o1' });
  app.state.openTab('solve');
  app.solve.start('win');
  await until(() => app.solve.isInProof);
  const record = readRecord(await sgfOf(app));
  expect(formatMoves(mainMoves(record), record.size)).toMatch(/k8 l8 \w+ \w+ \w+$/);
  app.solve.leaveProof();
  expect(mainMoves(await savedRecordOf(app))).toHaveLength(10);
});

test.each([
  'https://www.gomocalc.com/#/h8h9i8i9j8',
  'https://www.playok.com/p/?g=gm+h8h9i8i9j8#4',
  'https://renjuportal.com/board?mvs=7776878697',
  'https://renju-note.com/#g:H8H9I8I9J8,c:5',
  'http://127.0.0.1:5151/#v=1&rule=renju&moves=h8h9i8i9j8',
])('the link %s opens when it is pasted or typed, whatever the column letters', async (link) => {
  const [pasted, typed] = [await new Browser().open(), await new Browser().open()];
  await pasted.open({ name: 'the pasted text', content: link });
  typed.state.prefer({ coords: 'go' });
  await typed.type(link);
  expect([lineOf(pasted), lineOf(typed)]).toEqual(['h8 h9 i8 i9 j8', 'h8 h9 i8 i9 j8']);
});
