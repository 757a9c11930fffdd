/** A solution in words, for the shell and the page. */

import type { Game } from '../../game/game.js';
import { colourName, opponent } from '../../game/sides.js';
import type { Answer } from '../../solver/types.js';
import type { SolveOptions } from './solve-types.js';

interface Asked extends Pick<SolveOptions, 'mode' | 'depth' | 'threat' | 'defend'> {
  /** Only whether they were given matters. */
  readonly only?: unknown;
  readonly exclude?: unknown;
}

/** One sentence with no full stop, such as `Black wins by VCT`. `game` is the position that was asked about. */
export function describeAnswer(game: Game, asked: Asked, answer: Answer): string {
  const { mode, depth, only, exclude } = asked;
  const isThreat = asked.threat || asked.defend;
  const side = colourName(game.rule, isThreat ? opponent(game.toMove) : game.toMove);
  const means = `by ${mode === 'any' ? 'force' : game.rule.stonesPerTurn === 2 ? 'double threats' : mode.toUpperCase()}`;
  if (answer === 'win') return `${side} ${isThreat ? 'threatens to win' : 'wins'} ${means}`;

  const within = mode === 'any' && depth ? ` within ${depth} ${depth === 1 ? 'turn' : 'turns'}` : '';
  const win = `win ${means}${within}${only || exclude ? ' from the moves allowed' : ''}`;
  if (answer === 'unknown')
    return `Unknown: the search ended before it found or ruled out a ${win} for ${side}`;
  const caveat =
    mode !== 'any' ? '; a slower win, with quiet moves, may exist' : depth ? '; a longer one may exist' : '';
  return `${side} ${isThreat ? 'threatens' : 'has'} no ${win}${caveat}`;
}
