import { effect } from '@preact/signals';
import { render } from 'preact';
import { Engine } from '../engine/engine.js';
import { startMatch } from '../game/scoring.js';
import { webThreads } from '../hosts/web-threads.js';
import { DEFAULT_LEVEL } from '../play/levels.js';
import { App } from './state/app.js';
import { YOU } from './state/match.js';
import { keepSession } from './state/session.js';
import { listenForFiles, listenForKeys } from './view/input.js';
import { Page } from './view/page.js';

const app = new App(new Engine(webThreads(new URL(import.meta.url))));
const { desk } = app;

desk.startMatch({ level: DEFAULT_LEVEL, control: {} }, startMatch(YOU));
keepSession(desk);
listenForKeys(app);
listenForFiles(app);
effect(() => {
  document.documentElement.dataset.theme = desk.preferences.value.theme;
});
render(<Page app={app} />, document.body);
