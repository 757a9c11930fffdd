/** IndexedDB drops a write when its page closes. `localStorage` does not, so the last changes go by way of it. */

import { allNodes } from '../../record/record.js';
import type { Parcel } from './game-store.js';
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

export function leaveParcels(recent: RecentGames, storage: StorageSource): void {
  const { store } = recent;
  const parcels = recent.unsavedWork.filter(isSmall).map((shown) => store.parcelOf(toStored(shown)));
  if (parcels.length === 0) return;
  const others = parcelsIn(storage).filter(({ writer }) => writer !== store.writer);
  unlessRefused(() => storage().setItem(KEY, JSON.stringify([...others, ...parcels])));
}

/** Call it before any game is loaded. If the store fails, the parcels stay for the next visit. */
export async function deliverParcels({ store }: RecentGames, storage: StorageSource): Promise<void> {
  const parcels = parcelsIn(storage);
  for (const parcel of parcels) await store.deliver(parcel);
  if (parcels.length > 0) storage().removeItem(KEY);
}

function parcelsIn(storage: StorageSource): Parcel<StoredState>[] {
  return unlessRefused(() => [...JSON.parse(storage().getItem(KEY) ?? '[]')]) ?? [];
}

function isSmall({ game }: Shown): boolean {
  let count = 0;
  for (const _ of allNodes(game.tree.record.root)) if (++count > MOST_NODES) return false;
  return (game.proof?.text.length ?? 0) <= LONGEST_PROOF;
}
