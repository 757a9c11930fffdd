/** The referee's bare states, on which a proof is played out. Here either side may pass, in any rule. */

import type { Game } from '../game/game.js';
import { whyIllegal } from '../game/legality.js';
import { openingMovesIn } from '../game/opening.js';
import { afterPass, afterStone, type State, stateFrom } from '../game/state.js';
import type { Move, Rule } from '../game/types.js';

export function stateOf(game: Game): State {
  const { rule, size, setup, moveCount } = game;
  const played = (setup ? openingMovesIn(setup, size) : 0) + moveCount;
  return { ...stateFrom(rule, size, game.toSetup()), played };
}

export function afterMove(rule: Rule, state: State, move: Move): State {
  return move === 'pass' ? afterPass(state, false) : afterStone(rule, state, move);
}

/** Every move that the rule lets the side to move make, those that lose by a ban included. */
export function everyMove(rule: Rule, state: State): Move[] {
  const moves: Move[] = [...state.grid.pointsWith('empty'), 'pass'];
  return moves.filter((move) => !whyIllegal(rule, state, move));
}
