import 'fake-indexeddb/auto';
import { onTestFinished } from 'vitest';
import { Engine } from '../../src/engine/engine.js';
import { linkOf } from '../../src/formats/link.js';
import { readRecord } from '../../src/formats/read.js';
import { Game } from '../../src/game/game.js';
import { formatMoves } from '../../src/game/notation.js';
import { parseRule } from '../../src/game/rules.js';
import { nodeAssets } from '../../src/hosts/assets.js';
import { App } from '../../src/web/state/app.js';
import { ClockStore } from '../../src/web/storage/clock-store.js';
import { GameStore } from '../../src/web/storage/game-store.js';
import { ProgressStore } from '../../src/web/storage/progress-store.js';
import { arrive } from '../../src/web/storage/visit.js';
import { inProcessThreads } from '../support/in-process.js';

/** A game with names, comments, a label and a variation. Black loses it by 7. a1. */
export const NOTED_GAME =
  '(;GM[4]SZ[15]RU[renju]PB[alpha]PW[beta]EV[Club cup]C[on the game];B[hh]C[the centre];W[ig];B[ii]LB[aa:Q];W[gg]' +
  '(;B[ji];W[gh];B[aa]C[bad];W[gi];B[ab];W[gj];B[ac];W[gf])(;B[hg]C[a side line];W[hf]C[its end]))';

export const PEOPLE = { seats: ['person', 'person'] } as const;

/** It runs on the test's own thread, so it cuts every search short. */
export class QuickEngine extends Engine {
  constructor(assets = nodeAssets) {
    super(inProcessThreads(assets), { hash: 1 });
  }

  analyse(game, options = {}) {
    return super.analyse(game, quick(options));
  }

  chooseTurn(game, options = {}) {
    return super.chooseTurn(game, quick(options));
  }

  solve(game, options) {
    return super.solve(game, quick(options));
  }
}

function quick(options) {
  return { ...options, nodes: Math.min(options.nodes ?? Infinity, 1500), timeMs: undefined };
}

export function storageWith(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

let profiles = 0;

/** One user's browser without its screen: windows that share a storage, and hear of each other's changes. */
export class Browser {
  readonly name = `profile ${++profiles}`;
  /** While this is false, no window hears of another. */
  delivers = true;
  private readonly channels = new Set<{ onmessage }>();
  private readonly windows = new Set<App>();
  private readonly localStorage = storageWith();

  async open(address = { link: '' }, { engine = () => new QuickEngine(), ...host } = {}) {
    const channel = {
      onmessage: null,
      postMessage: (data) => {
        for (const other of this.channels) if (other !== channel && this.delivers) other.onmessage({ data });
      },
    };
    this.channels.add(channel);
    const startDatabase = async () => {
      const { KeptDatabase } = await import('../../src/hosts/web-database/kept-database.js');
      return new KeptDatabase((await import('sql.js')).default, `${this.name}, database`);
    };
    const setItem = (key, value) => {
      this.localStorage.setItem(key, value);
      queueMicrotask(() => {
        for (const other of this.windows) if (other !== app && this.delivers) other.play.clock.follow();
      });
    };
    const app = new App({
      clocks: new ClockStore(() => ({ ...this.localStorage, setItem })),
      progress: new ProgressStore(() => this.localStorage),
      engines: { createEngine: engine, settingsOf: ({ threads }) => ({ threads }) },
      store: new GameStore(this.name),
      channel,
      startDatabase,
      ...host,
    });
    this.windows.add(app);
    app.state.prefer({ analysis: false, threads: 1 });
    const close = async () => {
      app.play.clock.setClosed(true);
      await app.recent.settled();
      this.channels.delete(channel);
      this.windows.delete(app);
      app.state.isElsewhere.value = true;
    };
    onTestFinished(close);
    await app.attempt(() => arrive(app.state, app.recent, address));
    return Object.assign(app, { close });
  }

  async reload(app, host = {}) {
    const address = addressOf(app);
    await app.close();
    return this.open(address, host);
  }
}

export const addressOf = ({ state }) => ({ id: state.current.value.id, link: linkOf(state.game) });

export const lineOf = ({ mode: { tree } }) => formatMoves(tree.line.at(-1).game.moves, tree.record.size);

export const shownOf = ({ mode: { tree } }) => formatMoves(tree.here.game.moves, tree.record.size);

export const sgfOf = async (app) => (await app.save.file('sgf')).content;

export const savedRecordOf = async (app) => readRecord(await sgfOf(app));

export const titlesOf = async (app) => (await app.recent.list(100)).map(({ title }) => title);

export function startGame(app, rule, settings = {}, opener = 0) {
  app.play.start(Game.start(parseRule(rule)), opener, settings);
}

export async function withNotedGame(browser = new Browser()) {
  const app = await browser.open();
  await app.open({ name: 'noted.sgf', content: NOTED_GAME });
  return app;
}
