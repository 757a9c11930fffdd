/** The browser's address holds the position shown, and each entry of its history knows its game. */

import { effect } from '@preact/signals';
import { linkOf } from '../../formats/link.js';
import type { App } from '../state/app.js';
import { arrive, visit } from '../storage/visit.js';
import { unlessRefused } from '../storage/web-storage.js';

/** Browsers limit how often a page may change its address. */
const DELAY_MS = 150;

/** A reload asks for the address as it was when the reload began, and may lose that entry's state. */
const SHOWN_KEY = 'tessera-shown';

export async function followAddress(app: App): Promise<void> {
  const { state, recent } = app;
  const id = state.gameId;
  let visits = 0;
  const write = (): void => {
    if (visits > 0) return;
    history.replaceState({ id: id.peek() }, '', linkOf(state.game));
    unlessRefused(() => sessionStorage.setItem(SHOWN_KEY, id.peek()));
  };
  const follow = async (go: typeof visit, known?: string | null): Promise<void> => {
    visits++;
    await app.attempt(() => go(state, recent, { link: location.hash, id: known ?? history.state?.id }));
    visits--;
    write();
  };

  await follow(arrive, isReload() ? unlessRefused(() => sessionStorage.getItem(SHOWN_KEY)) : null);
  addEventListener('popstate', () => void follow(visit));
  id.subscribe(write);
  app.explore.departures.subscribe((count) => {
    if (count === 0) return;
    write();
    history.pushState(history.state, '');
  });
  effect(() => {
    void state.game;
    const timer = setTimeout(write, DELAY_MS);
    return () => clearTimeout(timer);
  });
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload';
}
