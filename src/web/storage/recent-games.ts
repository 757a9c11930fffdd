import { effect, signal, untracked } from '@preact/signals';
import { InputError } from '../../game/errors.js';
import type { AppState } from '../state/app-state.js';
import { newId } from '../state/open-game.js';
import type { RecentGame } from './game-row.js';
import type { GameStore } from './game-store.js';
import { fromStored, type Shown, type StoredState, toStored } from './stored-game.js';

/** How windows tell each other the ids of the games that they change. */
export type Channel = Pick<BroadcastChannel, 'postMessage' | 'onmessage'>;

/** Saves every change to the open game at once, and opens the games that were saved. An idle window writes nothing. */
export class RecentGames {
  /** Why work is not being kept. */
  readonly fault = signal<string | undefined>(undefined);
  /** By id, until the store has them. */
  private readonly unsaved = new Map<string, Shown>();
  /** By id, each game's count of changes when it was last loaded or saved. */
  private readonly savedChanges = new Map<string, number>();
  private asLoaded: Shown;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly state: AppState,
    readonly store: GameStore<StoredState>,
    private readonly channel: Channel,
  ) {
    this.asLoaded = this.shown;
    channel.onmessage = ({ data }: MessageEvent<string>): void =>
      void this.follow(data).catch(() => undefined);
    effect(() => {
      const { shown } = this;
      if (differs(shown, this.asLoaded)) untracked(() => this.keep(shown));
    });
  }

  /** The games whose latest change the store does not have yet. */
  get unsavedWork(): Shown[] {
    return [...this.unsaved.values()].filter((shown) => this.isChanged(shown));
  }

  /** Resolves when all that has been asked of the store so far is done. */
  async settled(): Promise<void> {
    for (let last: unknown; last !== this.queue; await last) last = this.queue;
  }

  /** The latest first, without empty boards. */
  list(limit: number): Promise<RecentGame[]> {
    return this.inTurn(() => this.store.list(limit, ({ isBlank }) => !isBlank));
  }

  /** The id of the game that was touched last, of those that show this position if a link is given. */
  async latest(link?: string): Promise<string | undefined> {
    const find = async (): Promise<RecentGame | undefined> =>
      link ? this.store.findByLink(link) : (await this.store.list(1))[0];
    return (await this.inTurn(find))?.id;
  }

  /**
   * Puts a game on the board as it was left, and writes nothing. False if it is no longer kept. With
   * `isElsewhere`, it is left to any window that is playing it.
   */
  async restore(id: string, { isElsewhere = false } = {}): Promise<boolean> {
    const shown = await this.load(id);
    if (shown) this.showLoaded(shown, isElsewhere);
    return shown !== undefined;
  }

  /** Makes a kept game the latest. */
  async open(id: string): Promise<void> {
    const shown = await this.load(id);
    if (!shown) throw new InputError('that game is no longer kept');
    this.state.open(shown.game, shown.tab);
  }

  /** Adds a game without showing it. Rejects if it is not stored. */
  async add(shown: Shown): Promise<void> {
    await this.inTurn(() => this.store.save(toStored(shown), 'change'));
  }

  /** Returns what brings the game back. */
  async remove(id: string): Promise<() => Promise<void>> {
    // A game that cannot be read can still be removed.
    const shown = await this.load(id).catch(() => undefined);
    this.unsaved.delete(id);
    await this.inTurn(() => this.store.remove(id));
    return async () => shown && this.add(shown);
  }

  private get shown(): Shown {
    return { game: this.state.current.value, tab: this.state.tab.value };
  }

  private showLoaded(shown: Shown, isElsewhere: boolean): void {
    this.asLoaded = shown;
    this.state.restore(shown.game, shown.tab, { isElsewhere });
  }

  private async load(id: string): Promise<Shown | undefined> {
    await this.settled();
    const unsaved = this.unsaved.get(id);
    if (unsaved) return unsaved;
    const stored = await this.inTurn(() => this.store.load(id));
    if (stored) this.savedChanges.set(id, 0);
    return stored && fromStored(stored);
  }

  private keep(shown: Shown): void {
    this.asLoaded = shown;
    this.unsaved.set(shown.game.id, shown);
    void this.inTurn(async () => {
      try {
        for (const each of [...this.unsaved.values()].reverse()) await this.save(each);
        this.fault.value = undefined;
      } catch (error) {
        this.fault.value = error instanceof Error ? error.message || error.name : String(error);
      }
    });
  }

  private async save(shown: Shown): Promise<void> {
    const { id, changes } = shown.game;
    const isChanged = this.isChanged(shown);
    const isSaved = await this.store.save(toStored(shown), isChanged ? 'change' : 'view');
    if (!isSaved && isChanged) return this.keepAsCopy(id);
    this.savedChanges.set(id, changes);
    if (this.unsaved.get(id) === shown) this.unsaved.delete(id);
    if (isChanged) this.channel.postMessage(id);
  }

  private isChanged({ game }: Shown): boolean {
    return this.savedChanges.get(game.id) !== game.changes;
  }

  /** Two windows changed one game, and neither's work gives way. */
  private keepAsCopy(id: string): void {
    const { state } = this;
    const shown = this.unsaved.get(id);
    if (!shown) return;
    this.unsaved.delete(id);
    const game = { ...shown.game, id: newId() };
    if (state.current.value.id === id) state.current.value = game;
    else this.keep({ ...shown, game });
    state.notices.show({ text: 'Another window changed this game too. Both versions are under Recent.' });
  }

  /** Takes up what another window did to the game shown. */
  private async follow(id: string): Promise<void> {
    const isUntouched = (): boolean => this.shown.game.id === id && !this.isChanged(this.shown);
    await this.inTurn(async () => {
      if (!isUntouched()) return;
      const stored = await this.store.load(id);
      if (!stored) return;
      if (!isUntouched()) return this.keepAsCopy(id);
      this.unsaved.delete(id);
      this.savedChanges.set(id, 0);
      this.showLoaded({ game: fromStored(stored).game, tab: this.state.tab.value }, true);
    });
  }

  /** The store is asked one thing at a time, so that each save knows the one before. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const outcome = this.queue.then(work);
    this.queue = outcome.catch(() => undefined);
    return outcome;
  }
}

/** By more than a clock's tick, which the `ClockStore` keeps. */
function differs({ game, tab }: Shown, other: Shown): boolean {
  const { id, changes, tree } = other.game;
  return tab !== other.tab || game.id !== id || game.changes !== changes || game.tree !== tree;
}
