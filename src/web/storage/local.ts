/** What is kept in the browser's `Storage`: the preferences, a note being written, and the game that version 1 left there. */

import { effect } from '@preact/signals';
import type { AppState } from '../state/app-state.js';
import type { Noting } from '../state/noting.js';
import type { RecentGames } from './recent-games.js';
import { type StorageSource, unlessRefused } from './web-storage.js';

const PREFERENCES_KEY = 'tessera-preferences';
const PREFERENCES_VERSION = 2;
const DRAFT_KEY = 'tessera-draft';
const DRAFT_VERSION = 1;
const SESSION_KEY = 'tessera';

export function keepPreferences(state: AppState, storage: StorageSource): void {
  unlessRefused(() => {
    const { version, ...preferences } = JSON.parse(storage().getItem(PREFERENCES_KEY) ?? '{}');
    if (version === PREFERENCES_VERSION) state.prefer(preferences);
  });
  const asLoaded = state.preferences.value;
  effect(() => {
    const preferences = state.preferences.value;
    const text = JSON.stringify({ version: PREFERENCES_VERSION, ...preferences });
    if (preferences !== asLoaded) unlessRefused(() => storage().setItem(PREFERENCES_KEY, text));
  });
}

/** A reload opens the note again, as far as it had been typed. */
export function keepDraft(note: Noting, storage: StorageSource): void {
  unlessRefused(() => {
    const { version, ...draft } = JSON.parse(storage().getItem(DRAFT_KEY) ?? '{}');
    if (version === DRAFT_VERSION) note.draft.value = draft;
  });
  effect(() => {
    const text = note.isUnsaved && JSON.stringify({ version: DRAFT_VERSION, ...note.draft.value });
    unlessRefused(() => (text ? storage().setItem(DRAFT_KEY, text) : storage().removeItem(DRAFT_KEY)));
  });
}

/** Moves the game of each storage to the recent games, the last on top. One that is not stored stays where it is. */
export async function migrate(
  state: AppState,
  recent: RecentGames,
  storages: StorageSource[],
): Promise<void> {
  const moved = new Set<string>();
  for (const storage of storages) {
    const text = unlessRefused(() => storage().getItem(SESSION_KEY));
    if (!text) continue;
    if (!moved.has(text)) {
      const { readSession } = await import('./released.js');
      const session = unlessRefused(() => readSession(text));
      if (!session) continue;
      state.prefer(session.preferences);
      for (const { game, tab } of session.games) {
        state.restore(game, tab);
        await recent.settled();
      }
      if (recent.unsavedWork.length > 0) return;
      moved.add(text);
    }
    storage().removeItem(SESSION_KEY);
  }
}
