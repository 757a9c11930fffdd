import type { Game } from '../game/game.js';
import type { Finding } from './types.js';

/** A win that was announced with the last turn, so that the next turn can keep to its count. */
export class AnnouncedWin {
  private constructor(
    private readonly afterTurn: Game,
    private readonly stonesLeft: number,
  ) {}

  static of(game: Game, { best, mate }: Finding): AnnouncedWin | undefined {
    return mate !== null && mate > best.length
      ? new AnnouncedWin(game.playAll(best), mate - best.length)
      : undefined;
  }

  /** The stones that the win has left in a game that is one reply further on. Managers send no move order. */
  stonesLeftIn(game: Game): number | undefined {
    const { afterTurn } = this;
    const { rule, size } = afterTurn;
    if (game.rule.name !== rule.name || game.size.width !== size.width || game.size.height !== size.height)
      return undefined;
    const reply = game.stones(afterTurn.toMove).filter((point) => !afterTurn.at(point));
    if (game.toMove === afterTurn.toMove || reply.length > rule.stonesPerTurn) return undefined;
    const replied = reply.reduce(
      (before, point) => (before.allows(point) ? before.play(point) : before),
      afterTurn,
    );
    return `${replied.grid().cells}` === `${game.grid().cells}`
      ? this.stonesLeft - rule.stonesPerTurn
      : undefined;
  }
}
