import { Progress } from '../../coach/progress.js';
import { atPlace, InputError } from '../../game/errors.js';
import { type StorageSource, unlessRefused } from './web-storage.js';

const KEY = 'tessera-drill';

/** The tries at puzzles, in the text of the shell's progress file. All windows share them. */
export class ProgressStore {
  constructor(private readonly storage: StorageSource) {}

  /** Throws an `InputError` if what is stored is damaged. */
  read(): Progress {
    const text = unlessRefused(() => this.storage().getItem(KEY));
    return text ? atPlace(`"${KEY}" in this browser's storage`, () => Progress.read(text)) : new Progress();
  }

  /** It reads afresh, so that it neither loses another window's tries nor writes over damage. */
  update(change: (progress: Progress) => Progress): Progress {
    const progress = change(this.read());
    try {
      this.storage().setItem(KEY, progress.write());
    } catch {
      throw new InputError("the browser's storage is full or switched off");
    }
    return progress;
  }
}
