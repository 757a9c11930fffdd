/**
 * How a game of Gomocup's archives ended. After the moves come Black's engine, White's, a code, and a line such as
 * `2,Renju`: 0 for a draw, and the league. Its 1 or 2 counts from whoever moved first after the opening, whose
 * length the file does not state. So it tells only that somebody won, and the winner made the last legal move.
 */

import { Game } from '../game/game.js';
import { opponent, sideOfStone } from '../game/sides.js';
import type { Point, Rule, Size } from '../game/types.js';
import type { GameInfo } from '../record/record.js';

export interface Ending {
  readonly result: GameInfo['result'];
  /** Why the last move is illegal, if it is: the judge keeps the move that forfeits a game. */
  readonly forfeit?: string;
}

export function endingOfWonGame(points: readonly Point[], rule: Rule, size: Size): Ending {
  let game = Game.start(rule, size);
  for (const [index, point] of points.entries()) {
    const fault = game.result ? null : game.whyIllegal(point);
    if (fault && index === points.length - 1)
      return { result: { winner: opponent(game.toMove), by: 'F' }, forfeit: fault };
    if (fault || game.result) break;
    game = game.play(point);
  }
  const madeForbiddenMove = game.result?.reason === 'forbidden' && game.moveCount === points.length;
  const lastMover = points.length > 0 ? sideOfStone(rule, points.length - 1) : 'second';
  return { result: { winner: madeForbiddenMove ? opponent(lastMover) : lastMover } };
}

/** `EMBRYO21.R.zip` is the archive that EMBRYO21.R came in. */
export function playersOf(fileNames: readonly string[]): GameInfo['players'] {
  const [first, second] = fileNames.map((name) => name.replace(/\.(zip|exe)$/i, ''));
  return { first, second };
}
