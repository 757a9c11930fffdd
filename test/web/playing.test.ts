import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../src/game/errors.js';
import { Game } from '../../src/game/game.js';
import { formatMoves } from '../../src/game/notation.js';
import { CONNECT6 } from '../../src/game/rules.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { mainMoves } from '../../src/record/record.js';
import { statusOf } from '../../src/web/state/status.js';
import {
  addressOf,
  Browser,
  lineOf,
  PEOPLE,
  QuickEngine,
  savedRecordOf,
  shownOf,
  startGame,
} from './browser-in-process.js';

const MINUTE = { gameMs: 60_000 };
const PATIENCE = { timeout: 20_000, interval: 5 };

const clocksOf = ({ state }) => [0, 1].map((player) => state.live.timeLeftMs(player));
const enginesTurnEnds = (app) => vi.waitFor(() => expect(app.state.live.isEnginesTurn).toBe(false), PATIENCE);

async function playing(rule, settings, host = {}) {
  onTestFinished(() => void vi.useRealTimers());
  const app = await new Browser().open(undefined, host);
  if (settings.control) vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  startGame(app, rule, settings);
  return app;
}

describe('the clocks', () => {
  test('charge each player exactly, and run while an earlier move is shown', async () => {
    const app = await playing('freestyle', { ...PEOPLE, control: MINUTE });
    vi.advanceTimersByTime(2500);
    await app.type('h8');
    app.step((tree) => tree.moveBy(-1));
    vi.advanceTimersByTime(4000);
    expect([clocksOf(app), statusOf(app)]).toEqual([[57_500, 56_000], 'Player 2: White to move']);
  });

  test('gain nothing by moves that are taken back', async () => {
    const app = await playing('freestyle', { ...PEOPLE, control: { ...MINUTE, incrementMs: 30_000 } });
    for (let round = 0; round < 4; round++) {
      await app.type('h8 i9');
      app.play.undo();
      app.play.undo();
    }
    expect(clocksOf(app)).toEqual([60_000, 60_000]);
  });

  test("wait for a game that was put aside, and run on while another window's link is opened", async () => {
    onTestFinished(() => void vi.useRealTimers());
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance', 'Date'] });
    const browser = new Browser();
    const app = await browser.open();
    startGame(app, 'freestyle', { ...PEOPLE, control: MINUTE });
    await app.type('h8');
    await app.recent.settled();
    const address = addressOf(app);
    await (await browser.open({ link: '#a1b2' })).close();
    vi.advanceTimersByTime(2500);
    await app.close();
    vi.advanceTimersByTime(3_600_000);
    expect(clocksOf(await browser.open(address))).toEqual([60_000, 57_500]);
  });

  test('give a result that other tabs and a saved file state', async () => {
    const app = await playing('freestyle', { ...PEOPLE, control: MINUTE });
    await app.type('h8');
    vi.advanceTimersByTime(60_000);
    expect(statusOf(app)).toBe('Player 2 ran out of time');
    app.state.openTab('review');
    expect(statusOf(app)).toBe('Black wins on time');
    expect((await savedRecordOf(app)).info.result).toEqual({ winner: 'first', by: 'T' });
  });
});

describe('an engine that does not load', () => {
  test.each([
    ['its weights', 'weights', new InputError('weights/freestyle.tnn did not load')],
    ['its worker', 'kernels', new Error('the worker died')],
  ])('for want of %s says so, loses no time, and plays after a retry', async (_, asset, fault) => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    const assets = { ...nodeAssets, [asset]: () => Promise.reject(fault) };
    const app = await playing('freestyle', { control: MINUTE }, { engine: () => new QuickEngine(assets) });
    await app.type('h8');
    await vi.advanceTimersByTimeAsync(120_000);
    const { cause, retry } = app.state.thinker.failure.value;
    expect([cause, statusOf(app)]).toEqual([
      expect.stringContaining(fault.message),
      'The game waits for Tessera',
    ]);
    expect(clocksOf(app)).toEqual([60_000, 60_000]);

    assets[asset] = nodeAssets[asset];
    retry();
    await enginesTurnEnds(app);
    expect([app.state.game.moveCount, app.state.thinker.failure.value]).toEqual([2, undefined]);
    logged.mockRestore();
  });
});

test('a long think shows its progress, ends at Move now, and takes its notice with it', async () => {
  class SlowEngine extends QuickEngine {
    async chooseTurn(game, options) {
      const analysis = await super.chooseTurn(game, options);
      await new Promise((resolve) => options.signal.addEventListener('abort', resolve));
      return analysis;
    }
  }
  const app = await playing('freestyle', { level: 6 }, { engine: () => new SlowEngine() });
  await app.type('h8');
  await vi.waitFor(() => expect(app.play.thinking.value?.analysis?.depth).toBeGreaterThan(0), PATIENCE);
  app.take({ x: 0, y: 0 });
  expect(app.state.notices.current.value.text).toBe("it is Tessera's turn");
  app.play.thinking.value.moveNow();
  await enginesTurnEnds(app);
  expect([app.state.game.moveCount, app.state.notices.current.value]).toEqual([2, undefined]);
});

test('typed moves with a forbidden one are not played, unless the player insists', async () => {
  const app = await playing('renju', PEOPLE);
  await app.attempt(() => app.type('f8 a1 g8 a3 h6 a5 h7 a7 h8 m13 m12'));
  const { text, offer } = app.state.notices.current.value;
  expect([text, lineOf(app)]).toEqual(['h8 makes a forbidden double three, which loses', '']);
  offer.accept();
  expect(lineOf(app)).toBe('f8 a1 g8 a3 h6 a5 h7 a7 h8');
  expect(statusOf(app)).toMatch(/^White wins/);
});

test('the offer to play a forbidden move goes when the board changes', async () => {
  const app = await playing('renju', PEOPLE);
  await app.attempt(() => app.type('f8 a1 g8 a3 h6 a5 h7 a7 h8'));
  expect(app.state.notices.current.value.offer.label).toBe('Play it');
  startGame(app, 'renju', PEOPLE);
  expect(app.state.notices.current.value).toBeUndefined();
});

test('a resignation ends the main line where it was given, and keeps the moves taken back', async () => {
  const app = await playing('freestyle', PEOPLE);
  await app.type('h8 i9 j10');
  app.play.undo();
  expect([app.play.head.depth, lineOf(app)]).toEqual([2, 'h8 i9 j10']);
  app.play.resign();
  const record = await savedRecordOf(app);
  expect([statusOf(app), record.info.result]).toEqual(['Player 1 resigns', { winner: 'second', by: 'R' }]);
  expect(formatMoves(mainMoves(record), record.size)).toBe('h8 i9');
  expect(record.root.children[0].children[1].children[0].move).toEqual({ x: 9, y: 5 });

  app.play.undo();
  expect((await savedRecordOf(app)).info.result).toBeUndefined();
});

test('moves that were taken back are neither saved nor reviewed as played', async () => {
  const app = await playing('freestyle', PEOPLE);
  await app.type('h8 i9 j10');
  app.play.undo();
  expect(mainMoves(await savedRecordOf(app))).toHaveLength(2);
  app.state.openTab('review');
  app.review.start();
  expect((await vi.waitUntil(() => app.review.review, PATIENCE)).moves).toHaveLength(2);
});

test('moves tried on the first empty board are a study, and no game against Tessera', async () => {
  const app = await new Browser().open();
  app.state.openTab('analyse');
  await app.type('h8 i9');
  expect([app.state.live, (await savedRecordOf(app)).info.players?.first]).toEqual([undefined, undefined]);
  await app.undo();
  expect(app.state.live.seats).toEqual(['person', 'engine']);
});

test('a board too small for the rule is refused', async () => {
  const app = await new Browser().open();
  expect(() => app.play.start(Game.start(CONNECT6, { width: 5, height: 5 }), 0, {})).toThrow(
    'needs room for 6',
  );
});

test('offers are drawn, withdrawn, kept through a reload, and saved', async () => {
  const browser = new Browser();
  const first = await browser.open();
  startGame(first, 'renju+soosyrv-8', PEOPLE);
  await first.type('h8 h9 i8');
  first.play.act('second');
  await first.type('i9');
  for (const action of [3, 'second']) first.play.act(action);
  await first.type('g8 a1 a1 h7');
  await expect(first.type('j8')).rejects.toThrow('symmetrical');

  const app = await browser.reload(first);
  const drawn = () =>
    formatMoves(
      app.play.candidates.map(({ point }) => point),
      app.state.game.size,
    );
  expect([drawn(), statusOf(app)]).toEqual(['g8 h7', 'Player 2: Offer fifth stones (1 to offer)']);
  await app.type('g10 h7');
  const { info, size } = await savedRecordOf(app);
  expect([shownOf(app), drawn()]).toEqual(['h8 h9 i8 i9 h7', '']);
  expect([formatMoves(info.offers, size), info.swaps]).toEqual(['g8 g10', [false, true]]);
});
