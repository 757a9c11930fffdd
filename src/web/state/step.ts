import { signal } from '@preact/signals';
import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { samePoint } from '../../game/geometry.js';
import type { Coords } from '../../game/notation.js';
import type { Move } from '../../game/types.js';
import { addChild, type DraftNode } from '../../record/draft.js';
import type { RecordNode } from '../../record/record.js';
import { gameAfter } from '../../record/replay.js';

/** A node of a record with its position. Steps are made as they are visited, so a huge library opens at once. */
export class Step {
  /** The first side's chances, once the engine has looked. */
  readonly winRate = signal<number | undefined>(undefined);
  /** The variation that was entered last, which going forward follows. */
  followed: RecordNode | undefined;
  private readonly visited = new WeakMap<RecordNode, Step>();

  constructor(
    readonly node: RecordNode,
    readonly game: Game,
    readonly parent: Step | null = null,
  ) {}

  /** From the root to this step. */
  get path(): Step[] {
    const steps: Step[] = [];
    for (let step: Step | null = this; step; step = step.parent) steps.push(step);
    return steps.reverse();
  }

  /** A line ends early where its file goes on with a move that the referee refuses. */
  get next(): Step | undefined {
    const node = this.followed ?? this.node.children[0];
    try {
      return node && this.enter(node);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  enter(child: RecordNode, coords?: Coords): Step {
    const step = this.visited.get(child) ?? new Step(child, gameAfter(this.game, child, coords), this);
    this.visited.set(child, step);
    return step;
  }

  childWith(move: Move): RecordNode | undefined {
    const isSame = (other?: Move): boolean =>
      other === move || (typeof other === 'object' && move !== 'pass' && samePoint(other, move));
    return this.node.children.find((child) => isSame(child.move));
  }

  /** Follows the move if the record has it, and otherwise adds it as the last variation. */
  play(move: Move, coords?: Coords): Step {
    const known = this.childWith(move);
    const step = this.enter(known ?? { move, side: this.game.toMove, children: [] }, coords);
    if (!known) addChild(this.node as DraftNode, step.node as DraftNode);
    return step;
  }
}
