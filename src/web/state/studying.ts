import type { Move } from '../../game/types.js';
import type { GameTree } from '../../record/tree.js';
import type { AppState } from './app-state.js';
import type { Mode } from './mode.js';

/** The board as most tabs have it: either side moves, and a new move starts a variation. */
export class Studying implements Mode {
  constructor(protected readonly state: AppState) {}

  get tree(): GameTree {
    return this.state.tree;
  }

  get ghost(): Mode['ghost'] {
    const { result, rule, toMove } = this.tree.here.game;
    return result ? null : rule.colours[toMove];
  }

  show(tree: GameTree): void {
    this.state.show(tree, 'the move');
  }

  take(moves: readonly Move[]): void {
    this.show(this.tree.playAll(moves, this.state.coords));
  }
}
