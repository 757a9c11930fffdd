import { InputError } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { isOpeningOver } from '../../game/opening.js';
import { stateOf } from '../../proof/states.js';
import { requestFor } from '../request.js';
import type { SolveOptions } from './solve-types.js';

/** The position in which a win is looked for. Refuses, by its cause, what the solver cannot do. */
export function gameToSolve(given: Game, options: SolveOptions): Game {
  const { mode, only, exclude, threat, defend, stateFile } = options;
  const { rule } = given;
  if (given.result) throw new InputError('the game has ended, so there is nothing to solve', 'game-over');
  if (rule.stonesPerTurn > 1 && mode === 'any')
    throw new InputError(`the mode any does not cover ${rule.name}, which has two stones a turn`);
  if (rule.stonesPerTurn > 1 && (only || exclude))
    throw new InputError(`only and exclude do not cover ${rule.name}, which has two stones a turn`);
  if (defend && (only || exclude)) throw new InputError('only and exclude do not go with defend');
  if (stateFile && (mode !== 'any' || defend))
    throw new InputError('a state file needs the mode any, and does not go with defend');
  if (mode === 'any' && !isOpeningOver(stateOf(given).played, rule.opening, given.grid()))
    throw new InputError(`the mode any does not cover the opening of ${rule.name}; give a position after it`);

  const game = threat || defend ? given.skipTurn() : given;
  if ((only || exclude) && !game.result) requestFor(game, { only, exclude });
  return game;
}
