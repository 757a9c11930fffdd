import { batch, computed, signal } from '@preact/signals';
import { Game } from '../../game/game.js';
import { type GameRecord, recordOf } from '../../record/record.js';
import { Step } from './step.js';

/** A record with its variations, and the place in it that the board shows. */
export class Study {
  readonly root: Step;
  private readonly place = signal<{ step: Step } | undefined>(undefined);

  /** From the start, through the step shown, to the end of its variation. */
  readonly line = computed((): Step[] => {
    const steps = this.here.path;
    for (let step = this.here.next; step; step = step.next) steps.push(step);
    return steps;
  });

  constructor(readonly record: GameRecord) {
    this.root = new Step(record.root, Game.start(record.rule, record.size, record.setup));
  }

  /** One line of play, shown at its end. */
  static of(game: Game): Study {
    const study = new Study(recordOf(game.position));
    study.goToEnd();
    return study;
  }

  get here(): Step {
    return this.place.value?.step ?? this.root;
  }

  /** Whoever reads `here` hears of this even when the step is the same, because the tree may have changed. */
  goTo(step: Step): void {
    for (const { parent, node } of step.path) if (parent) parent.followed = node;
    this.place.value = { step };
  }

  /** Along the line, as far as it goes. */
  moveBy(steps: number): void {
    const line = this.line.value;
    this.goTo(line[Math.max(0, Math.min(line.length - 1, line.indexOf(this.here) + steps))]);
  }

  goToEnd(): void {
    this.moveBy(Infinity);
  }

  /** To the next or the previous alternative to the last move. */
  switchVariation(way: 1 | -1): void {
    const { parent, node } = this.here;
    const sibling = parent?.node.children[parent.node.children.indexOf(node) + way];
    if (parent && sibling) this.goTo(parent.enter(sibling));
  }

  /** Makes the way to this step the record's main line. */
  promote(step: Step): void {
    for (const { parent, node } of step.path) {
      if (parent)
        (parent.node as { children: unknown }).children = [
          node,
          ...parent.node.children.filter((child) => child !== node),
        ];
    }
    this.goTo(step);
  }

  /** Deletes the last move and all that follows it. */
  deleteHere(): void {
    const { parent, node } = this.here;
    if (!parent) return;
    batch(() => {
      (parent.node as { children: unknown }).children = parent.node.children.filter(
        (child) => child !== node,
      );
      parent.followed = undefined;
      this.goTo(parent);
    });
  }
}
