/** The last reading of each game's clock. `localStorage` takes it at once, even from a window that is closing. */

import type { ClockReading } from '../../play/timekeeping.js';
import { newId } from '../state/open-game.js';
import { type StorageSource, unlessRefused } from './web-storage.js';

const KEY_PREFIX = 'tessera-clock:';
const VERSION = 1;

export interface StoredReading extends ClockReading {
  /** This window wrote it, and so keeps the clock. */
  readonly isOwn: boolean;
}

export class ClockStore {
  private readonly writer = newId();

  constructor(private readonly storage: StorageSource) {}

  read(gameId: string): StoredReading | undefined {
    return unlessRefused(() => {
      const { version, writer, ...reading } = JSON.parse(this.storage().getItem(KEY_PREFIX + gameId) ?? '{}');
      return version === VERSION ? { ...reading, isOwn: writer === this.writer } : undefined;
    });
  }

  write(gameId: string, reading: ClockReading): void {
    const text = JSON.stringify({ version: VERSION, writer: this.writer, ...reading });
    unlessRefused(() => this.storage().setItem(KEY_PREFIX + gameId, text));
  }

  remove(gameId: string): void {
    unlessRefused(() => this.storage().removeItem(KEY_PREFIX + gameId));
  }
}
