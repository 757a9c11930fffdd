import { InputError } from '../../game/errors.js';
import { opponent } from '../../game/sides.js';
import type { Move } from '../../game/types.js';
import { BadLines } from '../../record/bad-lines.js';
import { addChild, addNotes, type DraftNode } from '../../record/draft.js';
import { checkLimit } from '../../record/limits.js';
import type { GameInfo } from '../../record/record.js';
import { takeEdit } from './edits.js';
import { readNote } from './notes.js';
import type { SgfToken } from './syntax.js';
import { isColour, type SgfValues } from './values.js';

/** Grows a record's tree from SGF's nodes, which can hold several moves or none. */
export class TreeBuilder {
  /** Little Golem writes it as a move. */
  resignation: GameInfo['result'];
  readonly badLines = new BadLines();
  private isOnMainLine = true;
  /** After a bad move its variation grows on, out of the tree. */
  private isLeftOut = false;
  private depth = 0;
  private nodeCount = 0;
  private readonly forks: { last: DraftNode; depth: number; isLeftOut: boolean }[] = [];
  /** Notes that open a variation wait here for its first move. */
  private waiting: DraftNode | undefined;

  constructor(
    private last: DraftNode,
    private readonly values: SgfValues,
  ) {}

  open(): void {
    if (this.forks.length > 0) this.waiting ??= { children: [] };
    this.forks.push({ last: this.last, depth: this.depth, isLeftOut: this.isLeftOut });
  }

  close(): void {
    if (this.waiting) addNotes(this.last, this.waiting);
    this.waiting = undefined;
    this.isOnMainLine = false;
    Object.assign(this, this.forks.pop());
  }

  node({ properties, warning }: SgfToken): void {
    const { values } = this;
    if (warning) values.warn(warning);
    const edit = takeEdit(properties, values, this.depth === 0);
    if (edit) this.extend().edit = edit;
    for (const [name, texts] of properties) {
      if (isColour(name)) for (const text of texts) this.addMoves(name, text);
    }
    for (const [name, texts] of properties) {
      if (!isColour(name)) addNotes(this.waiting ?? this.last, readNote(name, texts, values));
    }
  }

  private addMoves(colour: string, text: string): void {
    const side = this.values.sideOf(colour);
    if (text === 'resign') this.resignation ??= { winner: opponent(side), by: 'R' };
    else for (const move of this.movesIn(colour, text)) Object.assign(this.extend(), { move, side });
  }

  private movesIn(colour: string, text: string): Move[] {
    if (this.isLeftOut) {
      this.badLines.addFollower();
      return [];
    }
    try {
      return this.values.moves(colour, text);
    } catch (error) {
      if (this.isOnMainLine || !(error instanceof InputError)) throw error;
      this.badLines.add(() => error.message);
      [this.last, this.waiting, this.isLeftOut] = [{ children: [] }, undefined, true];
      return [];
    }
  }

  private extend(): DraftNode {
    checkLimit(++this.nodeCount, 'nodes in a game');
    checkLimit(++this.depth, 'moves in a line');
    this.last = addChild(this.last, this.waiting ?? { children: [] });
    this.waiting = undefined;
    return this.last;
  }
}
