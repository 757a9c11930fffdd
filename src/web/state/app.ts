import { signal } from '@preact/signals';
import type { Engine } from '../../engine/engine.js';
import type { Move } from '../../game/types.js';
import { Analysing } from './analysing.js';
import { Desk } from './desk.js';
import { Editing } from './editing.js';
import { looksLikeProof, type OpenOptions, openGame, openProof, type Source } from './files.js';
import type { Mode } from './mode.js';
import { Playing } from './playing.js';
import { Reviewing } from './reviewing.js';
import { Solving } from './solving.js';

export type DialogName = 'new' | 'resume' | 'open' | 'save' | 'view';

/** The whole page but its drawing: the desk, and a mode for each tab. */
export class App {
  readonly desk: Desk;
  readonly play: Playing;
  readonly analyse: Analysing;
  readonly solve: Solving;
  readonly review: Reviewing;
  readonly edit: Editing;
  readonly dialog = signal<DialogName | undefined>(undefined);
  /** The file that was opened last, to read again with another rule or for another of its games. */
  readonly source = signal<Source | undefined>(undefined);

  constructor(engine: Engine) {
    this.desk = new Desk(engine);
    this.play = new Playing(this.desk);
    this.analyse = new Analysing(this.desk);
    this.solve = new Solving(this.desk);
    this.review = new Reviewing(this.desk);
    this.edit = new Editing(this.desk);
  }

  get mode(): Mode {
    return this[this.desk.tab.value];
  }

  /** Does what the user asked for, or shows why it cannot be done. */
  attempt(action: () => unknown): void {
    this.desk.notices.attempt(action);
  }

  take(move: Move): void {
    this.attempt(() => this.mode.take(move));
  }

  openDialog(name: DialogName | undefined): void {
    this.dialog.value = name;
  }

  /** A file that cannot be read throws, and leaves the game as it is. */
  async open(source: Source, options: OpenOptions = {}): Promise<void> {
    this.source.value = source;
    if (looksLikeProof(source)) return this.solve.open(await openProof(source));
    const { study, remarks } = openGame(source, { usualCoords: this.desk.coords, ...options });
    this.desk.sit({ study }, 'analyse');
    this.desk.notices.show({
      text: [`Opened ${source.name}.`, ...remarks].join(' '),
      offer: remarks.length > 0 ? { label: 'Change', accept: () => this.openDialog('open') } : undefined,
    });
  }
}
