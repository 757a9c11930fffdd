import { signal } from '@preact/signals';
import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { samePoint } from '../../game/geometry.js';
import { bySide } from '../../game/sides.js';
import { EMPTY_SETUP } from '../../game/state.js';
import type { Move, Point, Rule, Setup, Side } from '../../game/types.js';
import type { Mode } from './mode.js';
import { Study } from './study.js';
import { Studying } from './studying.js';

export type Tool = Side | 'erase';

/** The Edit tab. Each change makes the position shown the setup of a new study. */
export class Editing extends Studying {
  readonly tool = signal<Tool>('first');

  override get ghost(): Mode['ghost'] {
    const tool = this.tool.value;
    return tool === 'erase' ? null : this.desk.game.rule.colours[tool];
  }

  /** A click on a stone of the tool's own colour lifts it. */
  override take(move: Move): void {
    if (move === 'pass')
      throw new InputError('the editor places stones; set the side to move in place of a pass');
    const { game } = this.desk;
    const owner = game.at(move) === this.tool.value ? 'erase' : this.tool.value;
    const stonesOf = (side: Side): Point[] => [
      ...game.stones(side).filter((stone) => !samePoint(stone, move)),
      ...(side === owner ? [move] : []),
    ];
    this.change(bySide(stonesOf));
  }

  clear(): void {
    const { rule, size } = this.desk.game;
    this.show(Game.start(rule, size));
  }

  /** The same stones under another rule. */
  changeRule(rule: Rule): void {
    this.change(rule.captures ? {} : { captured: EMPTY_SETUP.captured }, rule);
  }

  change(changes: Partial<Setup>, rule: Rule = this.desk.game.rule): void {
    const { game, coords } = this.desk;
    this.show(Game.start(rule, game.size, { ...game.toSetup(), ...changes }, coords));
  }

  private show(game: Game): void {
    this.desk.sit({ study: Study.of(game) }, 'edit');
  }
}
