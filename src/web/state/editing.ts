import { signal } from '@preact/signals';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import type { Move, Rule, Setup, Side } from '../../game/types.js';
import { withRule, withSetup, withStone } from '../../record/position-edits.js';
import { GameTree } from '../../record/tree.js';
import type { Mode } from './mode.js';
import { isBarePosition, openGame } from './open-game.js';
import { Studying } from './studying.js';

export type Tool = Side | 'erase';

/** The Edit tab. A game with moves or notes is left as it is: the changes go to a copy of its position. */
export class Editing extends Studying {
  readonly tool = signal<Tool>('first');

  override get ghost(): Mode['ghost'] {
    const tool = this.tool.value;
    return tool === 'erase' ? null : this.state.game.rule.colours[tool];
  }

  /** A click on a stone of the tool's own colour lifts it. */
  override take(moves: readonly Move[]): void {
    const tool = this.tool.value;
    const touched = (game: Game, move: Move): Game => {
      if (move === 'pass')
        throw new InputError('the editor places stones; set the side to move in place of a pass');
      const owner = tool === 'erase' || game.at(move) === tool ? null : tool;
      return owner || game.at(move) ? withStone(game, move, owner) : game;
    };
    const game = moves.reduce(touched, this.state.game);
    if (game !== this.state.game) this.become(game, 'the stone');
  }

  clear(): void {
    const { rule, size } = this.state.game;
    this.become(Game.start(rule, size), 'the clearing');
  }

  changeRule(rule: Rule): void {
    this.become(withRule(this.state.game, rule), 'the rule');
  }

  change(changes: Partial<Setup>): void {
    this.become(withSetup(this.state.game, changes), 'the change');
  }

  private become(game: Game, edit: string): void {
    const { state } = this;
    if (state.live || !isBarePosition(state.tree)) state.open(openGame(GameTree.of(game)), 'edit');
    else state.show(GameTree.of(game), edit);
  }
}
