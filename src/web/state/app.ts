import { computed, signal } from '@preact/signals';
import { parseMoves } from '../../game/notation.js';
import type { Move } from '../../game/types.js';
import type { DatabaseClient } from '../../hosts/web-database/client.js';
import type { Host as EngineHost } from '../../library/job-runner.js';
import type { GameTree } from '../../record/tree.js';
import type { ClockStore } from '../storage/clock-store.js';
import type { GameStore } from '../storage/game-store.js';
import type { ProgressStore } from '../storage/progress-store.js';
import { type Channel, RecentGames } from '../storage/recent-games.js';
import type { StoredState } from '../storage/stored-game.js';
import { Analysing } from './analysing.js';
import { AppState } from './app-state.js';
import { Editing } from './editing.js';
import { Exploring } from './exploring.js';
import type { PageFile } from './files.js';
import type { Mode } from './mode.js';
import { Noting } from './noting.js';
import { openGame } from './open-game.js';
import { Playing } from './playing.js';
import type { ReadingChoices } from './reading.js';
import { Retrying } from './retrying.js';
import { Reviewing } from './reviewing.js';
import { fileChoiceOf, Saving } from './saving.js';
import { Solving } from './solving.js';

export type DialogName =
  'new' | 'resume' | 'recent' | 'open' | 'save' | 'note' | 'import' | 'export' | 'view';

/** These speak of the game on the board, and close when another takes its place. */
const DIALOGS_OF_A_GAME: readonly (DialogName | undefined)[] = ['resume', 'save'];

/** What the page is given by the browser, or by a test. */
export interface Host {
  readonly engines: EngineHost;
  readonly store: GameStore<StoredState>;
  readonly clocks: ClockStore;
  readonly progress: ProgressStore;
  readonly channel: Channel;
  startDatabase(): Promise<DatabaseClient>;
}

/** The whole page but its drawing: the shared state, its storage, and a mode for each tab. */
export class App {
  readonly state: AppState;
  readonly recent: RecentGames;
  readonly play: Playing;
  readonly analyse: Analysing;
  readonly explore: Exploring;
  readonly solve: Solving;
  readonly review: Reviewing;
  readonly retry: Retrying;
  readonly edit: Editing;
  readonly note: Noting;
  readonly save: Saving;
  /** The dialog that is open. Nothing displaces a note that is being written. */
  readonly dialog = computed((): DialogName | undefined =>
    this.note.draft.value ? 'note' : this.asked.value,
  );
  /** The file that was opened last, to read again with another rule or for another of its games. */
  readonly source = signal<PageFile | undefined>(undefined);
  private readonly asked = signal<DialogName | undefined>(undefined);

  constructor({ engines, store, clocks, progress, channel, startDatabase }: Host) {
    this.state = new AppState(engines);
    this.recent = new RecentGames(this.state, store, channel);
    this.play = new Playing(this.state, clocks);
    this.review = new Reviewing(this.state);
    this.retry = new Retrying(this.state, this.review, progress);
    this.analyse = new Analysing(this.state, this.review);
    this.solve = new Solving(this.state);
    this.explore = new Exploring(this.state, this.analyse, this.solve, startDatabase);
    this.edit = new Editing(this.state);
    this.note = new Noting(this.state, this.recent);
    this.save = new Saving(this.state, this.solve, this.review);
    this.state.gameId.subscribe(() => {
      if (DIALOGS_OF_A_GAME.includes(this.asked.value)) this.asked.value = undefined;
    });
  }

  get mode(): Mode {
    return this[this.state.tab.value];
  }

  /** The board shows a proof or a puzzle, behind which the game must not change. */
  get isInProof(): boolean {
    return this.mode.tree !== this.state.tree;
  }

  /** Does what the user asked for, or shows why it cannot be done. */
  attempt(action: () => unknown): Promise<void> {
    return this.state.notices.attempt(action);
  }

  take(...moves: Move[]): void {
    void this.attempt(() => this.mode.take(moves));
  }

  /** Plays moves, or opens a link. It rejects if any of the moves is refused. */
  async type(text: string): Promise<void> {
    if (/[#/]/.test(text)) await this.open({ name: 'the link', content: text });
    else this.mode.take(parseMoves(text, this.mode.tree.here.game.size, this.state.coords));
  }

  /** Goes to another place in the tree that the board shows. */
  step(move: (tree: GameTree) => GameTree): void {
    void this.attempt(() => this.mode.show(move(this.mode.tree)));
  }

  /** What `undo` would take back. The first change in the editor is undone by going back to its game. */
  get undoable(): string | undefined {
    const { past, replaced } = this.state.current.value;
    return past.at(-1)?.edit ?? (this.state.tab.value === 'edit' && replaced ? 'the change' : undefined);
  }

  async undo(): Promise<void> {
    const { state } = this;
    if (this.isInProof) return;
    if (state.tab.value === 'play' && state.live) this.play.undo();
    else if (state.current.value.past.length > 0) state.undo();
    else if (this.undoable) await this.bringBack();
  }

  redo(): void {
    if (this.state.tab.value !== 'play' && !this.isInProof) this.state.redo();
  }

  /** The game that the one shown took the place of. */
  async bringBack(): Promise<void> {
    const { replaced } = this.state.current.value;
    if (replaced) await this.recent.open(replaced);
  }

  openDialog(name: DialogName | undefined): void {
    if (name === 'note') this.note.begin();
    else this.asked.value = name;
  }

  /** A file that cannot be read throws, and leaves the game as it is. */
  async open(source: PageFile, options: ReadingChoices = {}): Promise<void> {
    this.source.value = source;
    const { readSource } = await import('./reading.js');
    const opened = readSource(source, { usualCoords: this.state.coords, ...options });
    if ('proof' in opened) return this.solve.open(opened.proof, source.name);
    const { tree, format, number, remarks } = opened;
    const file = fileChoiceOf(source.name, format, number);
    this.state.open(openGame(tree, { name: source.name, file }), 'analyse');
    this.state.notices.show({
      text: [`Opened ${source.name}.`, ...remarks].join(' '),
      offer: remarks.length > 0 ? { label: 'Change', accept: () => this.openDialog('open') } : undefined,
    });
  }
}
