/** IndexedDB drops a write when its page closes. `localStorage` does not, so the last changes go by way of it. */

import { allNodes } from '../../record/record.js';
import type { UnsavedChange } from './game-store.js';
import type { RecentGames } from './recent-games.js';
import { type Shown, type StoredState, toStored } from './stored-game.js';
import { type StorageSource, unlessRefused } from './web-storage.js';

const KEY = 'tessera-unsaved';

/** `localStorage` has room for about 5 MB. */
const MOST_NODES = 20_000;
const LONGEST_PROOF = 1_000_000;

/** False if the window should not close yet. */
export function canLeave(recent: RecentGames): boolean {
  return recent.unsavedWork.every((shown) => !recent.fault.peek() && isSmall(shown));
}

export function leaveChanges(recent: RecentGames, storage: StorageSource): void {
  const { store } = recent;
  const changes = recent.unsavedWork.filter(isSmall).map((shown) => store.unsavedChangeOf(toStored(shown)));
  if (changes.length === 0) return;
  const others = changesIn(storage).filter(({ writer }) => writer !== store.writer);
  unlessRefused(() => storage().setItem(KEY, JSON.stringify([...others, ...changes])));
}

/** Call it before any game is loaded. If the store fails, the changes stay for the next visit. */
export async function saveLeftChanges({ store }: RecentGames, storage: StorageSource): Promise<void> {
  const changes = changesIn(storage);
  for (const change of changes) await store.saveChange(change);
  if (changes.length > 0) storage().removeItem(KEY);
}

function changesIn(storage: StorageSource): UnsavedChange<StoredState>[] {
  return unlessRefused(() => [...JSON.parse(storage().getItem(KEY) ?? '[]')]) ?? [];
}

function isSmall({ game }: Shown): boolean {
  let count = 0;
  for (const _ of allNodes(game.tree.record.root)) if (++count > MOST_NODES) return false;
  return (game.proof?.text.length ?? 0) <= LONGEST_PROOF;
}
