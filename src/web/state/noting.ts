import { signal } from '@preact/signals';
import type { Move } from '../../game/types.js';
import type { GameTree } from '../../record/tree.js';
import type { RecentGames } from '../storage/recent-games.js';
import type { AppState } from './app-state.js';

export interface Words {
  readonly title: string;
  readonly comment: string;
}

/** A node among its siblings. One that sets stones by hand has no move. */
interface Step {
  readonly index: number;
  readonly move?: Move;
}

/** A note that is being written, as plain data. It belongs to the position at which it was begun. */
export interface Draft {
  readonly gameId: string;
  readonly steps: readonly Step[];
  readonly before: Words;
  readonly typed: Words;
}

/** Writing a note. The board may show another game meanwhile, and another window may change this one. */
export class Noting {
  readonly draft = signal<Draft | undefined>(undefined);

  constructor(
    private readonly state: AppState,
    private readonly recent: RecentGames,
  ) {}

  get isUnsaved(): boolean {
    const { before, typed } = this.draft.value ?? {};
    return before?.title !== typed?.title || before?.comment !== typed?.comment;
  }

  get isForAnotherGame(): boolean {
    const draft = this.draft.value;
    return draft !== undefined && draft.gameId !== this.state.current.value.id;
  }

  begin(): void {
    const { id, tree } = this.state.current.value;
    const steps = tree.here.path.slice(1).map(({ index, data: { move } }) => ({ index, move }));
    const before = wordsAt(tree);
    this.draft.value = { gameId: id, steps, before, typed: before };
  }

  type(words: Partial<Words>): void {
    const draft = this.draft.value;
    this.draft.value = draft && { ...draft, typed: { ...draft.typed, ...words } };
  }

  /** Goes to the note's position, and writes it there. If it rejects, the draft stays. */
  async keep(): Promise<void> {
    const draft = this.draft.value;
    if (draft && this.isUnsaved) {
      if (this.isForAnotherGame) await this.recent.open(draft.gameId);
      const place = draft.steps.reduce(stepped, this.state.tree.goTo([]));
      this.state.show(place.withNotes(mergedNotes(draft, wordsAt(place))), 'the note');
    }
    this.discard();
  }

  discard(): void {
    this.draft.value = undefined;
  }
}

function wordsAt({ here: { data } }: GameTree): Words {
  return { title: data.title ?? '', comment: data.comment ?? '' };
}

/** A move that has been deleted is played again, if the referee still allows it. */
function stepped(tree: GameTree, { index, move }: Step): GameTree {
  const child = tree.here.child(index);
  if (child && JSON.stringify(child.data.move) === JSON.stringify(move)) return tree.goTo(child);
  return move && !tree.here.game.whyIllegal(move) ? tree.play(move) : tree;
}

/** A draft replaces only the words that it began from. Any others that stand there `now` stay before it. */
function mergedNotes({ before, typed }: Draft, now: Words): Partial<Words> {
  const merged = (field: keyof Words, separator: string): string | undefined => {
    const others = now[field] === before[field] ? '' : now[field];
    const texts = typed[field] === before[field] ? [now[field]] : [others, typed[field].trim()];
    return [...new Set(texts)].filter(Boolean).join(separator) || undefined;
  };
  return { title: merged('title', ' / '), comment: merged('comment', '\n') };
}
