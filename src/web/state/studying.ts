import type { Move } from '../../game/types.js';
import type { Desk } from './desk.js';
import type { Mode } from './mode.js';
import type { Study } from './study.js';

/** The board as most tabs have it: either side moves, and a new move starts a variation. */
export class Studying implements Mode {
  constructor(protected readonly desk: Desk) {}

  get study(): Study {
    return this.desk.study;
  }

  get ghost(): Mode['ghost'] {
    const { result, rule, toMove } = this.study.here.game;
    return result ? null : rule.colours[toMove];
  }

  take(move: Move): void {
    this.playLine([move]);
  }

  playLine(moves: readonly Move[]): void {
    const { study } = this;
    study.goTo(moves.reduce((step, move) => step.play(move, this.desk.coords), study.here));
  }
}
