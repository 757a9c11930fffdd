import { effect } from '@preact/signals';
import { render } from 'preact';
import { webHost } from '../hosts/web-host.js';
import { App } from './state/app.js';
import { ClockStore } from './storage/clock-store.js';
import { GameStore } from './storage/game-store.js';
import { keepDraft, keepPreferences, migrate } from './storage/local.js';
import { ProgressStore } from './storage/progress-store.js';
import { canLeave, leaveChanges, saveLeftChanges } from './storage/unsaved-changes.js';
import { followAddress } from './view/address.js';
import { listenForFiles, listenForKeys } from './view/input.js';
import { Page } from './view/page.js';
import { ignoreRepeats } from './view/repeats.js';

const base = new URL(import.meta.url);
const app = new App({
  engines: webHost(base),
  startDatabase: async () => (await import('../hosts/web-database/client.js')).startDatabase(base),
  store: new GameStore(),
  clocks: new ClockStore(() => localStorage),
  progress: new ProgressStore(() => localStorage),
  channel: new BroadcastChannel('tessera'),
});
const { state, recent } = app;

keepPreferences(state, () => localStorage);
effect(() => {
  document.documentElement.dataset.theme = state.preferences.value.theme;
});
await app.attempt(async () => {
  await saveLeftChanges(recent, () => localStorage);
  await migrate(state, recent, [() => localStorage, () => sessionStorage]);
});
addEventListener('beforeunload', (event) => {
  if (app.note.isUnsaved || !canLeave(recent)) event.preventDefault();
});
addEventListener('storage', () => app.play.clock.follow());
addEventListener('pageshow', () => app.play.clock.setClosed(false));
addEventListener('pagehide', () => {
  app.play.clock.setClosed(true);
  leaveChanges(recent, () => localStorage);
});
await followAddress(app);
keepDraft(app.note, () => sessionStorage);
listenForKeys(app);
listenForFiles(app);
ignoreRepeats();
render(<Page app={app} />, document.body);
